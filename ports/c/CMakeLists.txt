# Gives the targets lockball::static and lockball::shared to a project that adds this folder, and installs them as a
# package. Built by itself, it also makes the example and the tests.
cmake_minimum_required(VERSION 3.21)
project(lockball VERSION 0.3.0 LANGUAGES C)

find_program(CARGO cargo REQUIRED NO_CMAKE_FIND_ROOT_PATH)
find_program(RUSTC rustc REQUIRED NO_CMAKE_FIND_ROOT_PATH)
option(LOCKBALL_TESTS "Build the example and the tests" ${PROJECT_IS_TOP_LEVEL})
option(LOCKBALL_SOCKETS "Add encrypted sockets, and the lobby for peers" OFF)
option(LOCKBALL_RELAY "Add sockets, and links through a relay for machines behind home routers" OFF)
option(LOCKBALL_REPLAYS "Add replay files and pages" ON)
option(LOCKBALL_SOCCER_ONLY "Leave out the other game modes and replays, for a smaller library" OFF)
set(LOCKBALL_CARGO_DIR "${CMAKE_CURRENT_SOURCE_DIR}/target" CACHE PATH "Where cargo builds")
set(LOCKBALL_RUST_TARGET "" CACHE STRING "Rust's name of the system to build for, if that is not its own host")

set(built "${LOCKBALL_CARGO_DIR}/release")
set(cargo_environment "")
set(cargo_options "")
set(rustc_options "")
if(LOCKBALL_RUST_TARGET)
    set(built "${LOCKBALL_CARGO_DIR}/${LOCKBALL_RUST_TARGET}/release")
    include(cmake/toolchain.cmake)
elseif(CMAKE_CROSSCOMPILING)
    message(FATAL_ERROR "For a cross build, set LOCKBALL_RUST_TARGET to one of `rustc --print target-list`.")
else()
    execute_process(COMMAND "${RUSTC}" --print host-tuple
        OUTPUT_VARIABLE LOCKBALL_RUST_TARGET OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
endif()
include(cmake/features.cmake)
include(cmake/files.cmake)
set(libraries ${static_name} ${import_name})
list(TRANSFORM libraries PREPEND "${built}/")

# Every configuration gets the optimised library, as an unoptimised one is too slow to play.
add_custom_target(lockball_cargo ALL
    COMMAND "${CMAKE_COMMAND}" -E env ${cargo_environment}
            "${CARGO}" rustc --lib --release --locked --target-dir "${LOCKBALL_CARGO_DIR}" ${cargo_options}
            -- ${rustc_options}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    BYPRODUCTS ${libraries} "${built}/${shared_name}"
    USES_TERMINAL VERBATIM)

set(lockball_scope GLOBAL)
set(lockball_include "${CMAKE_CURRENT_SOURCE_DIR}/include")
set(lockball_lib "${built}")
set(lockball_bin "${built}")
configure_file(cmake/targets.cmake.in lockball-targets.cmake @ONLY)
include("${CMAKE_CURRENT_BINARY_DIR}/lockball-targets.cmake")
add_dependencies(lockball::static lockball_cargo)
add_dependencies(lockball::shared lockball_cargo)
include(cmake/install.cmake)

if(LOCKBALL_TESTS)
    enable_language(CXX)
    set(CMAKE_C_STANDARD 99)
    set(CMAKE_CXX_STANDARD 11)
    # Only CI makes these errors, since another compiler may warn of more.
    if(MSVC)
        add_compile_options(/W3 /utf-8 /D_CRT_SECURE_NO_WARNINGS)
    elseif(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
        add_compile_options(-Wall -Wextra -Wpedantic -Wconversion)
    endif()

    add_executable(rollback example/rollback.c)
    target_link_libraries(rollback lockball::static)

    configure_file(example/rollback.c rollback.cpp COPYONLY)
    add_executable(rollback_cpp "${CMAKE_CURRENT_BINARY_DIR}/rollback.cpp")
    target_link_libraries(rollback_cpp lockball::shared)

    add_executable(own_game example/own_game.c)
    target_link_libraries(own_game lockball::static)

    # The C blocks on each of these pages of the manual make one program.
    set(pages c rigid-bodies world)
    if(LOCKBALL_SOCKETS)
        list(APPEND pages own-game-c)
    endif()
    foreach(page IN LISTS pages)
        set(guide "${CMAKE_CURRENT_SOURCE_DIR}/../../docs/${page}.md")
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${guide}")
        file(READ "${guide}" rest)
        set(source "")
        while(rest MATCHES "```c\n([^`]*)```(.*)")
            string(APPEND source "${CMAKE_MATCH_1}")
            set(rest "${CMAKE_MATCH_2}")
        endwhile()
        file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/guide_${page}.c" "${source}")
        add_executable(guide_${page} "${CMAKE_CURRENT_BINARY_DIR}/guide_${page}.c")
        target_link_libraries(guide_${page} lockball::shared)
    endforeach()

    add_executable(macros_cpp tests/macros.cpp)
    target_link_libraries(macros_cpp lockball::shared)

    file(GLOB api_tests CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" tests/*.c)
    list(REMOVE_ITEM api_tests tests/bare_metal.c tests/stack.c)
    add_executable(api_test ${api_tests})
    target_link_libraries(api_test lockball::shared)
endif()
