# What cargo calls the libraries on each system. `LOCKBALL_RUST_TARGET` is the system's name in Rust.
set(static_name liblockball.a)
set(shared_name liblockball.so)
set(import_name "")
# As build.rs sets it.
set(soname liblockball.so)
if(LOCKBALL_RUST_TARGET MATCHES "windows-msvc")
    set(static_name lockball.lib)
    set(shared_name lockball.dll)
    set(import_name lockball.dll.lib)
elseif(LOCKBALL_RUST_TARGET MATCHES "windows")
    set(shared_name lockball.dll)
    set(import_name liblockball.dll.a)
elseif(LOCKBALL_RUST_TARGET MATCHES "apple")
    set(shared_name liblockball.dylib)
    set(soname @rpath/liblockball.dylib)
endif()

# The compiler says which system libraries a static library needs, if it is made to build one.
set(probe "${CMAKE_CURRENT_BINARY_DIR}/system_libraries")
list(TRANSFORM definitions PREPEND --cfg= OUTPUT_VARIABLE probe_options)
execute_process(
    COMMAND "${RUSTC}" --target "${LOCKBALL_RUST_TARGET}" --crate-type staticlib -C panic=abort ${probe_options}
            "--print=native-static-libs=${probe}.txt" -o "${probe}.a" "${CMAKE_CURRENT_LIST_DIR}/system_libraries.rs"
    COMMAND_ERROR_IS_FATAL ANY)
file(READ "${probe}.txt" system_flags)
# MSVC's C runtime is for the program to choose.
string(REGEX REPLACE " ?/defaultlib:[^ \n]+|\n" "" system_flags "${system_flags}")
# CMake would take a framework's name by itself for a library's.
string(REGEX MATCHALL "(-framework )?[^ ]+" system_libraries "${system_flags}")
