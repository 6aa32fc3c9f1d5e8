//! The builds that a game can be compared on: how each is made and started, and the tools that it takes.

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::ensure;

pub(super) struct Build {
    pub(super) name: &'static str,
    /// `None` is this machine's.
    pub(super) triple: Option<&'static str>,
    pub(super) pointer_bits: u32,
    pub(super) is_big_endian: bool,
    /// About how many times as long as the native build it takes to play.
    pub(super) slowness: u64,
    pub(super) kind: Kind,
    linker: Option<Tool>,
    runner: Option<Tool>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// A release build, which all the others are compared with.
    Native,
    /// With overflow checks, debug assertions and coverage. The search runs on it.
    Checked,
    /// With a standard library that is built for size, and so has other algorithms, such as for `sort_unstable`.
    SmallStd,
    /// With `sin` and its kin one step off, as another platform's may be.
    OtherMaths,
    Linux,
    Wasm,
    /// With its linker script, and its emulator's arguments.
    Board(&'static str, &'static str),
}

/// A program, and Debian's packages for it.
#[derive(Clone, Copy)]
struct Tool(&'static str, &'static str);

pub(super) static NATIVE: Build = here("native", Kind::Native, 1);
pub(super) static CHECKED: Build = here("checked", Kind::Checked, 4);
pub(super) static OTHER_MATHS: Build = here("other-maths", Kind::OtherMaths, 1);

const ARM_BOARD: Kind = Kind::Board("cortex-m4.ld", "-machine mps2-an386 -nic user,restrict=on");
const RISCV_BOARD: Kind = Kind::Board("riscv32.ld", "-machine virt -bios none");

/// What `--targets` chooses from. Rust brings its own linker and C library for musl.
pub(super) static TARGETS: [Build; 11] = [
    here("small-std", Kind::SmallStd, 1),
    linux("i686", "i686-unknown-linux-musl", 32, "qemu-i386"),
    linux("aarch64", "aarch64-unknown-linux-musl", 64, "qemu-aarch64"),
    Build {
        linker: Some(Tool("arm-linux-gnueabihf-gcc", "gcc-arm-linux-gnueabihf libc6-dev-armhf-cross")),
        ..linux("armv7", "armv7-unknown-linux-gnueabihf", 32, "qemu-arm")
    },
    Build {
        linker: Some(Tool("riscv64-linux-gnu-gcc", "gcc-riscv64-linux-gnu libc6-dev-riscv64-cross")),
        ..linux("riscv64", "riscv64gc-unknown-linux-gnu", 64, "qemu-riscv64")
    },
    Build {
        is_big_endian: true,
        linker: Some(Tool("powerpc-linux-gnu-gcc", "gcc-powerpc-linux-gnu libc6-dev-powerpc-cross")),
        ..linux("powerpc", "powerpc-unknown-linux-gnu", 32, "qemu-ppc")
    },
    Build {
        is_big_endian: true,
        linker: Some(Tool("s390x-linux-gnu-gcc", "gcc-s390x-linux-gnu libc6-dev-s390x-cross")),
        ..linux("s390x", "s390x-unknown-linux-gnu", 64, "qemu-s390x")
    },
    foreign("wasm32", "wasm32-unknown-unknown", Kind::Wasm, 3, Tool("node", "nodejs")),
    foreign("cortex-m4", "thumbv7em-none-eabi", ARM_BOARD, 60, Tool("qemu-system-arm", "qemu-system-arm")),
    foreign("cortex-m0", "thumbv6m-none-eabi", ARM_BOARD, 120, Tool("qemu-system-arm", "qemu-system-arm")),
    foreign(
        "riscv32",
        "riscv32imac-unknown-none-elf",
        RISCV_BOARD,
        40,
        Tool("qemu-system-riscv32", "qemu-system-misc"),
    ),
];

const fn here(name: &'static str, kind: Kind, slowness: u64) -> Build {
    let (pointer_bits, is_big_endian) = (usize::BITS, cfg!(target_endian = "big"));
    Build { name, triple: None, pointer_bits, is_big_endian, slowness, kind, linker: None, runner: None }
}

const fn foreign(name: &'static str, triple: &'static str, kind: Kind, slowness: u64, runner: Tool) -> Build {
    let (triple, runner) = (Some(triple), Some(runner));
    Build { name, triple, pointer_bits: 32, is_big_endian: false, slowness, kind, linker: None, runner }
}

const fn linux(name: &'static str, triple: &'static str, pointer_bits: u32, qemu: &'static str) -> Build {
    Build { pointer_bits, ..foreign(name, triple, Kind::Linux, 16, Tool(qemu, "qemu-user")) }
}

impl PartialEq for Build {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Build {
    /// For rustc. `platform` is the harness's folder of that name.
    pub(super) fn flags(&self, platform: &Path) -> Vec<String> {
        let flags = match self.kind {
            Kind::Native | Kind::OtherMaths => "--cfg=lockball_fuzz",
            // With more units, the counters would keep functions from being inlined across them.
            Kind::Checked => {
                "--cfg=lockball_fuzz -Coverflow-checks -Cdebug-assertions -Ccodegen-units=1 -Cpasses=sancov-module \
                 -Cllvm-args=-sanitizer-coverage-level=3 -Cllvm-args=-sanitizer-coverage-inline-8bit-counters \
                 -Cllvm-args=-sanitizer-coverage-trace-compares"
            }
            Kind::Linux if self.linker.is_none() => {
                "-Ctarget-feature=+crt-static -Clinker=rust-lld -Clink-self-contained=yes -Crelocation-model=static"
            }
            Kind::Linux => "-Ctarget-feature=+crt-static",
            Kind::Wasm => "-Clink-arg=-zstack-size=16777216",
            Kind::Board(script, _) => return vec![format!("-Clink-arg=-T{}", platform.join(script).display())],
            Kind::SmallStd => "",
        };
        let linker = self.linker.map(|Tool(linker, _)| format!("-Clinker={linker}"));
        flags.split_whitespace().map(str::to_owned).chain(linker).collect()
    }

    pub(super) fn command(&self, program: &Path, platform: &Path) -> Command {
        let Some(Tool(runner, _)) = self.runner else { return Command::new(program) };
        let mut command = Command::new(runner);
        match self.kind {
            Kind::Wasm => command.arg(platform.join("wasm.mjs")),
            Kind::Board(_, machine) => {
                command.args(machine.split(' ')).args(["-nodefaults", "-display", "none", "-semihosting", "-kernel"])
            }
            _ => &mut command,
        }
        .arg(program);
        command
    }
}

/// Names all that is missing at once, with the commands that install it. `sysroot` is that of the game's compiler.
pub(super) fn check_tools(builds: &[&Build], sysroot: &Path) -> anyhow::Result<()> {
    let (mut lacks, mut packages, mut triples, mut commands) = (String::new(), Vec::new(), Vec::new(), Vec::new());
    let has = |folder: &str| sysroot.join("lib/rustlib").join(folder).is_dir();
    for Build { name, triple, kind, linker, runner, .. } in builds {
        ensure!(
            *kind != Kind::Linux || cfg!(target_os = "linux"),
            "{name} runs only on Linux. Here, pass `--targets small-std,wasm32`"
        );
        for Tool(program, its_packages) in linker.iter().chain(runner) {
            if Command::new(program).arg("--version").stdin(Stdio::null()).output().is_err() {
                lacks += &format!("\n  {name} needs {program}");
                packages.extend(its_packages.split(' '));
            }
        }
        if let Some(triple) = triple.filter(|triple| !has(triple)) {
            lacks += &format!("\n  {name} needs Rust's standard library for {triple}");
            triples.push(triple);
        }
        if *kind == Kind::SmallStd && !has("src/rust/library") {
            lacks += &format!("\n  {name} needs the source of Rust's standard library");
            commands.push("rustup component add rust-src".to_owned());
        }
    }
    packages.sort();
    packages.dedup();
    for (command, words) in [("rustup target add", triples), ("sudo apt-get install", packages)] {
        commands.extend((!words.is_empty()).then(|| format!("{command} {}", words.join(" "))));
    }
    ensure!(
        lacks.is_empty(),
        "tools are missing:{lacks}\nChoose other --targets, or install them. On Debian and Ubuntu:\n  {}",
        commands.join("\n  ")
    );
    Ok(())
}
