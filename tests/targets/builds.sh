# shellcheck shell=bash
# The table of builds, and how to make and start each one. Sourced by the scripts beside it.

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
tools=${LOCKBALL_TOOLS:-$HOME/.cache/lockball-tools}
programs=$here/target/programs
features=modes
time_limit=0 # seconds that a probe may run, or 0 for no limit
host=x86_64-unknown-linux-gnu
oldest_rust=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' "$here/../../Cargo.toml")
PATH=$PATH:$tools/qemu/usr/bin

names=()
declare -A triple emulator package
while read -r name its_triple its_emulator its_packages; do
  names+=("$name")
  triple[$name]=$its_triple emulator[$name]=$its_emulator package[$name]=$its_packages
done <<TABLE
x86-64         $host                          -                    -
x86-64-debug   $host                          -                    -
x86-64-native  $host                          -                    -
x86-64-oldest  $host                          -                    -
i686           i686-unknown-linux-musl        qemu-i386            qemu-user
aarch64        aarch64-unknown-linux-musl     qemu-aarch64         qemu-user
armv7          armv7-unknown-linux-musleabihf qemu-arm             qemu-user
riscv64        riscv64gc-unknown-linux-musl   qemu-riscv64         qemu-user
powerpc        powerpc-unknown-linux-musl     qemu-ppc             qemu-user
s390x          s390x-unknown-linux-musl       qemu-s390x           qemu-user
wasm32         wasm32-unknown-unknown         node                 nodejs
cortex-m4      thumbv7em-none-eabi            qemu-system-arm      qemu-system-arm
cortex-m0      thumbv6m-none-eabi             qemu-system-arm      qemu-system-arm
riscv32        riscv32imac-unknown-none-elf   qemu-system-riscv32  qemu-system-misc
windows        x86_64-pc-windows-gnu          wine                 wine wine64
gcc            wasm32-unknown-unknown         -                    -
tinycc         wasm32-unknown-unknown         -                    -
gcc-mips       wasm32-unknown-unknown         qemu-mipsel          qemu-user
gcc-m68k       wasm32-unknown-unknown         qemu-m68k            qemu-user
TABLE

# These builds turn the wasm32 probe into C, and compile that with this command, which these packages provide.
declare -A c_compiler=(
  [gcc]='gcc -O1'
  [tinycc]=tcc
  [gcc-mips]='mipsel-linux-gnu-gcc -O1 -static'
  [gcc-m68k]='m68k-linux-gnu-gcc -O0 -static' # docs/determinism.md says why
)
declare -A c_packages=(
  [gcc]=gcc
  [tinycc]=tcc
  [gcc-mips]='gcc-mipsel-linux-gnu libc6-dev-mipsel-cross'
  [gcc-m68k]='gcc-m68k-linux-gnu libc6-dev-m68k-cross'
)
wabt=$tools/wabt

fail() {
  echo "error: $*" >&2
  exit 2
}

missing() { # BUILD WHAT
  fail "$1 needs $2. On Debian, \`tests/targets/install $1\` installs it."
}

have() { command -v "$1" >/dev/null; }

# Sets `chosen` to the builds named, or to all of them.
choose() {
  local name
  for name; do
    [[ -n $name && -v triple[$name] ]] || fail "no build is called '$name'. There are: ${names[*]}"
  done
  chosen=()
  for name in "${names[@]}"; do
    if (($# == 0)) || [[ " $* " == *" $name "* ]]; then chosen+=("$name"); fi
  done
}

has_std() { # TRIPLE
  [[ $1 == "$host" ]] && return
  [[ -z ${LOCKBALL_FROM_SOURCE:-} ]] || return
  [[ -d $(rustc --print target-libdir --target "$1") ]] || rustup target add "$1" &>/dev/null
}

# Prints the folder that holds the source of `core` for the compiler in use.
rust_source() {
  local root
  for root in "$(rustc --print sysroot)" "$tools/rust-src"; do
    if [[ -d $root/lib/rustlib/src/rust/library ]]; then
      echo "$root/lib/rustlib/src/rust/library"
      return
    fi
  done
  return 1
}

# Prints the folder that holds the oldest supported cargo and rustc.
oldest_compiler() {
  local cargo=$tools/rust-$oldest_rust/bin/cargo
  [[ -x $cargo ]] || cargo=$(RUSTUP_AUTO_INSTALL=0 rustup which --toolchain "$oldest_rust" cargo 2>/dev/null) || return 1
  dirname "$cargo"
}

check_tools() { # BUILD
  have cargo || fail "cargo is not on PATH. Install Rust $oldest_rust or later."
  [[ $(rustc --print host-tuple) == "$host" ]] || fail "these scripts run on $host. Elsewhere, use \`lockball selfcheck\`."
  [[ ${emulator[$1]} == - ]] || have "${emulator[$1]}" || missing "$1" "${emulator[$1]} (packages: ${package[$1]})"
  if [[ -v c_compiler[$1] ]]; then
    have "${c_compiler[$1]%% *}" || missing "$1" "a C compiler (packages: ${c_packages[$1]})"
    [[ -x $wabt/bin/wasm2c ]] || missing "$1" "wasm2c (conda-forge's wabt)"
  fi
  case $1 in
    x86-64-oldest) oldest_compiler >/dev/null || missing "$1" "Rust $oldest_rust (rustup toolchain install $oldest_rust)" ;;
    windows) have x86_64-w64-mingw32-gcc || missing "$1" "a linker (package: gcc-mingw-w64-x86-64-win32)" ;;
  esac
}

# Runs cargo on the probe, untouched by the caller's own flags.
cargo_build() { # TARGET-FOLDER ARGUMENT...
  (
    cd "$here" && unset RUSTFLAGS CARGO_ENCODED_RUSTFLAGS
    cargo build --locked --quiet --no-default-features --features "$features" --target-dir "target/$1" "${@:2}" </dev/null
  ) || fail "the probe did not build"
}

keep() { # BUILD TARGET-FOLDER [PROFILE]
  local program=$here/target/$2/${triple[$1]}/${3:-release}/lockball-probe
  case $1 in
    wasm32) program+=.wasm ;;
    windows) program+=.exe ;;
  esac
  install -D "$program" "$programs/$1"
}

# One cargo run builds them all, because each alone can use only one core.
build_together() { # TARGET-FOLDER CARGO-ARGUMENT BUILD...
  local name targets=()
  for name in "${@:3}"; do targets+=(--target "${triple[$name]}"); done
  cargo_build "$1" "$2" --release "${targets[@]}"
  for name in "${@:3}"; do keep "$name" "$1"; done
}

build_from_source() { # BUILD...
  local source
  source=$(rust_source) || missing "$1" "the source of Rust's core library (rustup component add rust-src)"
  # The second variable is cargo's only way to take that source from outside the toolchain's folder.
  RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$source build_together from-source --config=from-source.toml "$@"
}

build_host_variant() { # BUILD
  case $1 in
    x86-64-debug) cargo_build installed --features=std --target "$host" && keep "$1" installed debug ;;
    x86-64-native) CARGO_BUILD_RUSTFLAGS=-Ctarget-cpu=native build_together installed --features=std "$1" ;;
    x86-64-oldest) PATH=$(oldest_compiler):$PATH build_together oldest --features=std "$1" ;;
  esac
}

# The runtime checks every address and the depth of the stack itself, so it needs no signal handler and no `mmap`.
build_through_c() { # BUILD
  local source=$programs/$1-source runtime=$wabt/share/wabt/wasm2c compiler
  read -ra compiler <<<"${c_compiler[$1]}"
  case $1 in
    tinycc) compiler+=(-include "$here/wasm2c/tinycc.h") ;;
    gcc-m68k) compiler+=(-DWABT_BIG_ENDIAN=1) ;;
  esac
  mkdir -p "$source"
  "$wabt/bin/wasm2c" "$programs/wasm32" --module-name probe --output "$source/probe.c"
  "${compiler[@]}" -w -DWASM_RT_USE_MMAP=0 -DWASM_RT_MEMCHECK_BOUNDS_CHECK=1 -DWASM_RT_STACK_DEPTH_COUNT=1 \
    -I "$source" -I "$wabt/include" "$source/probe.c" "$here/wasm2c/main.c" "$runtime"/wasm-rt-{,mem-}impl.c -lm -o "$programs/$1" ||
    fail "the probe's C did not compile for $1"
}

build() { # BUILD...
  local name variants=() installed=() from_source=() through_c=() direct=()
  for name; do
    check_tools "$name"
    if [[ -v c_compiler[$name] ]]; then through_c+=("$name"); else direct+=("$name"); fi
  done
  if ((${#through_c[@]})) && [[ " $* " != *" wasm32 "* ]]; then direct+=(wasm32); fi
  for name in "${direct[@]}"; do
    if [[ $name == x86-64-* ]]; then
      variants+=("$name")
    elif has_std "${triple[$name]}"; then
      installed+=("$name")
    else
      from_source+=("$name")
    fi
  done
  if ((${#from_source[@]})); then build_from_source "${from_source[@]}"; fi
  if ((${#installed[@]})); then build_together installed --features=std "${installed[@]}"; fi
  for name in "${variants[@]}"; do build_host_variant "$name"; done
  for name in "${through_c[@]}"; do build_through_c "$name"; done
}

# Becomes the probe that `build` made, on this shell's standard streams.
start() { # BUILD [QEMU-ARGUMENT...]
  local program=$programs/$1 run=${emulator[$1]} limit=(timeout --foreground --verbose "$time_limit")
  local board=(-nodefaults -display none -semihosting -kernel "$program" "${@:2}")
  if [[ $(command -v "$run") == "$tools"/* ]]; then
    export LD_LIBRARY_PATH=$tools/qemu/usr/lib/x86_64-linux-gnu:$tools/qemu/lib/x86_64-linux-gnu
  fi
  case $1 in
    x86-64* | gcc | tinycc) exec "${limit[@]}" "$program" ;;
    wasm32) exec "${limit[@]}" "$run" "$here/../../std-shim/harness/platform/wasm.mjs" "$program" ;;
    # The board warns about its network card unless that is plugged into something.
    # No Cortex-M0 board has the memory, so its code runs on the M4, whose instructions include its own.
    cortex-m?) exec "${limit[@]}" "$run" -machine mps2-an386 -nic user,restrict=on "${board[@]}" ;;
    riscv32) exec "${limit[@]}" "$run" -machine virt -bios none "${board[@]}" ;;
    windows) WINEPREFIX=$tools/wine WINEDEBUG=-all exec "${limit[@]}" "$run" "$program" ;;
    *) exec "${limit[@]}" "$run" "$program" ;;
  esac
}
