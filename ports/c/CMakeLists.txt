# Gives the targets lockball::static and lockball::shared to a project that adds this folder.
# Built by itself, it also makes the example and the tests.
cmake_minimum_required(VERSION 3.21)
project(lockball C)

find_program(CARGO cargo REQUIRED)
set(LOCKBALL_CARGO_DIR "${CMAKE_CURRENT_SOURCE_DIR}/target" CACHE PATH "Where cargo builds")
set(built "${LOCKBALL_CARGO_DIR}/release")
set(static_file "${built}/${CMAKE_STATIC_LIBRARY_PREFIX}lockball${CMAKE_STATIC_LIBRARY_SUFFIX}")
set(shared_file "${built}/${CMAKE_SHARED_LIBRARY_PREFIX}lockball${CMAKE_SHARED_LIBRARY_SUFFIX}")

add_custom_target(lockball_cargo
    COMMAND "${CARGO}" build --release --locked --target-dir "${LOCKBALL_CARGO_DIR}"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    BYPRODUCTS "${static_file}" "${shared_file}"
    USES_TERMINAL VERBATIM)

foreach(kind IN ITEMS static shared)
    string(TOUPPER ${kind} type)
    add_library(lockball::${kind} ${type} IMPORTED GLOBAL)
    add_dependencies(lockball::${kind} lockball_cargo)
    set_target_properties(lockball::${kind} PROPERTIES
        IMPORTED_LOCATION "${${kind}_file}"
        IMPORTED_NO_SONAME TRUE
        INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_SOURCE_DIR}/include")
endforeach()

if(PROJECT_IS_TOP_LEVEL)
    enable_language(CXX)
    set(CMAKE_C_STANDARD 99)
    set(CMAKE_CXX_STANDARD 11)
    add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Werror)

    add_executable(rollback example/rollback.c)
    target_link_libraries(rollback lockball::static)

    configure_file(example/rollback.c rollback.cpp COPYONLY)
    add_executable(rollback_cpp "${CMAKE_CURRENT_BINARY_DIR}/rollback.cpp")
    target_link_libraries(rollback_cpp lockball::shared)

    # As release 1 shipped it, with the header beside it. Never edit either.
    add_executable(rollback_release_1 tests/release-1/rollback.c)
    target_link_libraries(rollback_release_1 lockball::shared)

    # The C example of docs/world.md.
    set(guide "${CMAKE_CURRENT_SOURCE_DIR}/../../docs/world.md")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${guide}")
    file(READ "${guide}" guide_text)
    string(REGEX MATCH "```c\n([^`]*)```" guide_block "${guide_text}")
    file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/guide.c" "${CMAKE_MATCH_1}")
    add_executable(guide "${CMAKE_CURRENT_BINARY_DIR}/guide.c")
    target_link_libraries(guide lockball::shared)

    add_executable(api_test tests/main.c tests/game.c tests/world.c tests/state.c tests/session.c)
    target_link_libraries(api_test lockball::shared)
endif()
