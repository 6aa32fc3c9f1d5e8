# Installs the header and both libraries, with a CMake package and a pkg-config file.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(shared_destination "${CMAKE_INSTALL_LIBDIR}")
if(import_name)
    set(shared_destination "${CMAKE_INSTALL_BINDIR}")
endif()
set(package "${CMAKE_INSTALL_LIBDIR}/cmake/lockball")
configure_package_config_file(cmake/lockball-config.cmake.in lockball-config.cmake INSTALL_DESTINATION "${package}"
    PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR shared_destination)
write_basic_package_version_file(lockball-config-version.cmake COMPATIBILITY AnyNewerVersion)

# The pkg-config file finds the prefix from its own place, so that the package can move, unless that place is absolute.
if(IS_ABSOLUTE "${CMAKE_INSTALL_LIBDIR}")
    set(pc_prefix "${CMAKE_INSTALL_PREFIX}")
else()
    file(RELATIVE_PATH up_to_prefix "/${CMAKE_INSTALL_LIBDIR}/pkgconfig" /)
    set(pc_prefix "\${pcfiledir}/${up_to_prefix}")
endif()
set(pc_include "\${prefix}")
set(pc_lib "\${prefix}")
# An absolute folder replaces what it is appended to.
cmake_path(APPEND pc_include "${CMAKE_INSTALL_INCLUDEDIR}")
cmake_path(APPEND pc_lib "${CMAKE_INSTALL_LIBDIR}")
foreach(folder IN ITEMS pc_prefix pc_include pc_lib)
    string(REPLACE " " "\\ " ${folder} "${${folder}}")
endforeach()
list(TRANSFORM definitions PREPEND -D OUTPUT_VARIABLE pc_definitions)
list(JOIN pc_definitions " " pc_definitions)
configure_file(cmake/lockball.pc.in lockball.pc @ONLY)

set(made "${CMAKE_CURRENT_BINARY_DIR}/lockball")
install(FILES include/lockball.h TYPE INCLUDE)
install(FILES ${libraries} TYPE LIB)
install(PROGRAMS "${built}/${shared_name}" DESTINATION "${shared_destination}")
install(FILES "${made}-config.cmake" "${made}-config-version.cmake" "${made}-targets.cmake" DESTINATION "${package}")
install(FILES "${made}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
