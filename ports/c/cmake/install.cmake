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
file(RELATIVE_PATH up_to_prefix "/${CMAKE_INSTALL_LIBDIR}/pkgconfig" /)
configure_file(cmake/lockball.pc.in lockball.pc @ONLY)

set(made "${CMAKE_CURRENT_BINARY_DIR}/lockball")
install(FILES include/lockball.h TYPE INCLUDE)
install(FILES ${libraries} TYPE LIB)
install(PROGRAMS "${built}/${shared_name}" DESTINATION "${shared_destination}")
install(FILES "${made}-config.cmake" "${made}-config-version.cmake" "${made}-targets.cmake" DESTINATION "${package}")
install(FILES "${made}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
