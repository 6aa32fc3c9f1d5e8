# What cargo calls the libraries on each system. `LOCKBALL_RUST_TARGET` is the system's name in Rust.
set(static_name liblockball.a)
set(shared_name liblockball.so)
set(import_name "")
if(LOCKBALL_RUST_TARGET MATCHES "windows-msvc")
    set(static_name lockball.lib)
    set(shared_name lockball.dll)
    set(import_name lockball.dll.lib)
elseif(LOCKBALL_RUST_TARGET MATCHES "windows")
    set(shared_name lockball.dll)
    set(import_name liblockball.dll.a)
elseif(LOCKBALL_RUST_TARGET MATCHES "apple")
    set(shared_name liblockball.dylib)
endif()

# The compiler says which system libraries its standard library needs, if it is made to build an empty crate.
set(empty "${CMAKE_CURRENT_BINARY_DIR}/empty")
file(WRITE "${empty}.rs" "")
execute_process(
    COMMAND "${RUSTC}" --target "${LOCKBALL_RUST_TARGET}" --crate-type staticlib -C panic=abort
            "--print=native-static-libs=${empty}.txt" -o "${empty}.a" "${empty}.rs"
    COMMAND_ERROR_IS_FATAL ANY)
file(READ "${empty}.txt" system_flags)
# MSVC's C runtime is for the program to choose.
string(REGEX REPLACE " ?/defaultlib:[^ \n]+|\n" "" system_flags "${system_flags}")
separate_arguments(system_libraries NATIVE_COMMAND "${system_flags}")
