# Has cargo build for LOCKBALL_RUST_TARGET with CMake's C toolchain, which links the shared library and compiles the C
# of the sockets' encryption.
list(APPEND cargo_options --target "${LOCKBALL_RUST_TARGET}")
if(LOCKBALL_RUST_TARGET MATCHES "msvc")
    # Rust finds Microsoft's tools by itself, and does not link through the compiler.
    return()
endif()

# What CMake puts on each of its own command lines. One Clang serves every system, and only these tell it which.
separate_arguments(compiler_flags NATIVE_COMMAND "${CMAKE_C_COMPILER_ARG1} ${CMAKE_C_FLAGS}")
if(CMAKE_C_COMPILER_TARGET AND CMAKE_C_COMPILE_OPTIONS_TARGET)
    list(APPEND compiler_flags "${CMAKE_C_COMPILE_OPTIONS_TARGET}${CMAKE_C_COMPILER_TARGET}")
endif()
if(CMAKE_C_COMPILER_EXTERNAL_TOOLCHAIN AND CMAKE_C_COMPILE_OPTIONS_EXTERNAL_TOOLCHAIN)
    list(APPEND compiler_flags "${CMAKE_C_COMPILE_OPTIONS_EXTERNAL_TOOLCHAIN}${CMAKE_C_COMPILER_EXTERNAL_TOOLCHAIN}")
endif()
if(CMAKE_SYSROOT AND CMAKE_C_COMPILE_OPTIONS_SYSROOT)
    list(APPEND compiler_flags "${CMAKE_C_COMPILE_OPTIONS_SYSROOT}${CMAKE_SYSROOT}")
endif()

separate_arguments(linker_flags NATIVE_COMMAND "${CMAKE_SHARED_LINKER_FLAGS}")
list(APPEND cargo_options --config "target.${LOCKBALL_RUST_TARGET}.linker='${CMAKE_C_COMPILER}'")
foreach(flag IN LISTS compiler_flags linker_flags)
    list(APPEND rustc_options "-Clink-arg=${flag}")
endforeach()

# The `cc` crate reads these.
string(MAKE_C_IDENTIFIER "${LOCKBALL_RUST_TARGET}" system)
list(TRANSFORM compiler_flags REPLACE "^.+$" "'\\0'" OUTPUT_VARIABLE quoted_flags)
list(JOIN quoted_flags " " quoted_flags)
list(APPEND cargo_environment
    "CC_${system}=${CMAKE_C_COMPILER}" "AR_${system}=${CMAKE_AR}" "CFLAGS_${system}=${quoted_flags}"
    CC_SHELL_ESCAPED_FLAGS=1)
