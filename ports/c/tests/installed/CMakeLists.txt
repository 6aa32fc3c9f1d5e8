# A project that uses the installed package.
cmake_minimum_required(VERSION 3.21)
project(installed C)

find_package(lockball 0.3 REQUIRED)
foreach(kind IN ITEMS static shared)
    add_executable(rollback_${kind} ../../example/rollback.c)
    target_link_libraries(rollback_${kind} lockball::${kind})
endforeach()
