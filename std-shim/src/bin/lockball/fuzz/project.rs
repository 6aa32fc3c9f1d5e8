//! Writes the harness as a crate beside the game's build products, and has cargo build it.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, anyhow, bail, ensure};
use lockball::files;
use serde::Deserialize;
use serde::de::IgnoredAny;
use toml::{Table, Value, toml};

use super::builds::{Build, Kind};

macro_rules! sources {
    ($($path:literal),*) => { [$(($path, include_str!(concat!("../../../../", $path)))),*] };
}

const SOURCES: [(&str, &str); 17] = sources!(
    "harness/coverage.rs",
    "harness/improvise.rs",
    "harness/main.rs",
    "harness/maths.rs",
    "harness/messages.rs",
    "harness/platform/board.rs",
    "harness/platform/cortex-m4.ld",
    "harness/platform/hosted.rs",
    "harness/platform/riscv32.ld",
    "harness/platform/wasm.mjs",
    "harness/platform/wasm.rs",
    "harness/play.rs",
    "harness/replay.rs",
    "harness/start.rs",
    "src/replay/shape/mod.rs",
    "src/replay/shape/read.rs",
    "src/replay/shape/trace.rs"
);
/// One mistake can give thousands of errors, and the first says what it is.
const MOST_ERROR_LINES: usize = 30;

#[derive(clap::Args)]
pub(super) struct CrateArgs {
    /// The folder of your game's library crate, which exports `lockball_core` and `start(seed)`
    #[arg(value_name = "CRATE")]
    folder: PathBuf,
    /// Features of that crate to turn on, separated by commas or spaces
    #[arg(long, short = 'F')]
    features: Vec<String>,
    /// Turn off its default features
    #[arg(long)]
    no_default_features: bool,
}

pub(super) struct Project {
    /// The game's. Cargo runs there, and so finds its toolchain and settings.
    folder: PathBuf,
    /// For all that is kept of this game between runs.
    pub(super) home: PathBuf,
    /// Within that, for this choice of features.
    harness: PathBuf,
    /// Cargo's, which the games of one workspace share.
    builds: PathBuf,
    manifest: Table,
    lock_file: PathBuf,
    host: String,
    pub(super) sysroot: PathBuf,
}

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
    target_directory: PathBuf,
    workspace_root: PathBuf,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    manifest_path: PathBuf,
    features: BTreeMap<String, IgnoredAny>,
}

impl CrateArgs {
    fn features(&self) -> Vec<&str> {
        self.features.iter().flat_map(|list| list.split([',', ' '])).filter(|name| !name.is_empty()).collect()
    }

    /// As they would be typed again.
    pub(super) fn words(&self) -> Vec<String> {
        let features = Some(self.features()).filter(|features| !features.is_empty());
        let features = features.into_iter().flat_map(|features| ["--features".to_owned(), features.join(",")]);
        let defaults = self.no_default_features.then(|| "--no-default-features".to_owned());
        [self.folder.display().to_string()].into_iter().chain(features).chain(defaults).collect()
    }
}

impl Project {
    pub(super) fn find(args: &CrateArgs, targets: &[&Build]) -> anyhow::Result<Self> {
        let (folder, own) = (std::path::absolute(&args.folder)?, args.folder.join("Cargo.toml"));
        ensure!(own.is_file(), "{} is not a crate's folder: it has no Cargo.toml", args.folder.display());
        let ask =
            |program, arguments: &str| output(Command::new(program).args(arguments.split(' ')).current_dir(&folder));
        let Metadata { packages, target_directory, workspace_root } =
            serde_json::from_str(&ask("cargo", "metadata --format-version 1 --no-deps")?)?;
        let is_ours = |package: &&Package| same_file::is_same_file(&package.manifest_path, &own).unwrap_or(false);
        let Some(Package { name, manifest_path, features: known }) = packages.iter().find(is_ours) else {
            bail!("{} is a workspace: name the folder of the game's own crate", args.folder.display());
        };
        let compiler = ask("rustc", "--print host-tuple --print sysroot")?;
        let (host, sysroot) = compiler.trim().split_once('\n').context("rustc did not name its target")?;

        let folder = manifest_path.parent().unwrap_or(&folder).to_owned();
        let (features, has_defaults) = (args.features(), !args.no_default_features);
        if let Some(feature) = features.iter().find(|&&feature| !known.contains_key(feature)) {
            bail!("{name} has no feature {feature:?}. It has {:?}", known.keys());
        }
        let has_board = targets.iter().any(|build| matches!(build.kind, Kind::Board(..)));
        let (path, package) = (folder.display().to_string(), name.clone());
        let choice = lockball::simulation::hash(&(&path, &features, has_defaults, has_board));
        let mut manifest = toml! {
            package = { name = "lockball-harness", edition = "2024" }
            bin = [{ name = "lockball-harness", path = "harness/main.rs" }]
            features = { native = [], search = ["native"], other-maths = ["dep:libm"] }
            workspace = { resolver = "3" }

            [dependencies]
            game = { package = package, path = path, features = features, default-features = has_defaults }
            libm = { version = "0.2", optional = true }
            postcard = { version = "1", default-features = false }
            serde = { version = "1", default-features = false, features = ["alloc", "derive"] }

            [target."cfg(any(unix, windows))".dependencies]
            serde = { version = "1", features = ["std"] }

            [profile.release]
            panic = "abort"
        };
        // Any other run needs no crate that the game has not fetched already.
        if let Some(Value::Table(by_target)) = manifest.get_mut("target").filter(|_| has_board) {
            by_target.extend(toml! {
                ["cfg(target_os = \"none\")".dependencies]
                critical-section = "1"
                embedded-alloc = { version = "0.7", default-features = false, features = ["llff"] }
                semihosting = { version = "0.1", features = ["stdio"] }
            });
        }
        manifest.extend(patches(&workspace_root)?.map(|patches| ("patch".to_owned(), patches)));
        let root = target_directory.join("lockball-fuzz");
        let (home, builds) = (root.join("games").join(name), root.join("builds"));
        let (harness, lock_file) = (home.join(format!("{:08x}", choice as u32)), workspace_root.join("Cargo.lock"));
        Ok(Self {
            folder,
            home,
            harness,
            builds,
            manifest,
            lock_file,
            host: host.trim().into(),
            sysroot: sysroot.into(),
        })
    }

    /// Other runs wait to build until the file that this gives is closed.
    pub(super) fn write_harness(&self) -> anyhow::Result<File> {
        let cannot_write = || format!("cannot write to {}", self.harness.display());
        fs::create_dir_all(&self.builds).with_context(cannot_write)?;
        let turn = File::create(self.builds.join("turn")).with_context(cannot_write)?;
        turn.lock()?;
        for (path, text) in SOURCES.into_iter().chain([("Cargo.toml", &self.manifest.to_string()[..])]) {
            self.update(path, text).with_context(cannot_write)?;
        }
        // The versions that the game has locked are the ones to test. Cargo changes the copy that it is given.
        if let Ok(locked) = fs::read_to_string(&self.lock_file)
            && self.update("game.lock", &locked).with_context(cannot_write)?
        {
            self.update("Cargo.lock", &locked).with_context(cannot_write)?;
        }
        Ok(turn)
    }

    /// Says whether the file has changed. Cargo would build one again for its date alone.
    fn update(&self, path: &str, text: &str) -> io::Result<bool> {
        let path = self.harness.join(path);
        if files::holds(&path, text.as_bytes()) {
            return Ok(false);
        }
        fs::create_dir_all(path.parent().unwrap_or(&path))?;
        files::write(&path, text.as_bytes()).map(|()| true)
    }

    /// The commonest reason for a game not to build, which would otherwise show only after minutes.
    pub(super) fn check_dependencies(&self, targets: &[&Build]) -> anyhow::Result<()> {
        let Some(build) = targets.iter().find(|build| matches!(build.kind, Kind::Wasm | Kind::Board(..))) else {
            return Ok(());
        };
        let mut cargo = self.cargo("tree");
        let tree = output(cargo.args(["--edges=normal", "--prefix=none", "--target"]).args(build.triple))?;
        ensure!(
            !tree.lines().any(|line| line.starts_with("lockball v")),
            "the game depends on `lockball`, whose files and sockets do not build for {}. Depend on `lockball-core` \
             instead, and leave `lockball` to another crate, or to a feature that --no-default-features turns off",
            build.name
        );
        Ok(())
    }

    fn cargo(&self, subcommand: &str) -> Command {
        let mut cargo = Command::new("cargo");
        cargo.current_dir(&self.folder);
        cargo.args([subcommand, "--quiet", "--manifest-path"]).arg(self.harness.join("Cargo.toml"));
        cargo
    }

    /// Builds the harness, and copies the program into `programs`, where no later build replaces it.
    pub(super) fn build(&self, build: &Build, programs: &Path) -> anyhow::Result<()> {
        let (triple, flags) = (build.triple.unwrap_or(&self.host), build.flags(&self.platform()).join("\x1f"));
        let mut cargo = self.cargo("build");
        // These replace the game's own flags, which may name its board's linker script.
        cargo.args(["--release", "--target", triple]).env("CARGO_ENCODED_RUSTFLAGS", flags);
        let mut builds = self.builds.clone();
        match build.kind {
            Kind::Native => _ = cargo.arg("--features=native"),
            Kind::Checked => _ = cargo.arg("--features=search"),
            Kind::OtherMaths => _ = cargo.arg("--features=other-maths"),
            Kind::SmallStd => {
                cargo.args(["-Zbuild-std=std,panic_abort", "-Zbuild-std-features=optimize_for_size"]);
                // Some build scripts act on this variable, so a shared folder would be built anew each time.
                cargo.env("RUSTC_BOOTSTRAP", "1").env_remove("CARGO_BUILD_BUILD_DIR");
                builds.push(build.name);
            }
            _ => {}
        }
        output(cargo.arg("--target-dir").arg(&builds)).map_err(|error| explain(build, &error.to_string()))?;
        let program = builds.join(triple).join("release/lockball-harness").with_extension(extension(build));
        fs::copy(program, programs.join(build.name).with_extension(extension(build)))?;
        Ok(())
    }

    /// What starts a program that was built into `programs`. It runs in the game's folder, as the game's tests do.
    pub(super) fn command(&self, build: &Build, programs: &Path) -> Command {
        let mut command = build.command(&programs.join(build.name).with_extension(extension(build)), &self.platform());
        command.current_dir(&self.folder);
        command
    }

    fn platform(&self) -> PathBuf {
        self.harness.join("harness/platform")
    }
}

fn extension(build: &Build) -> &'static str {
    if build.kind == Kind::Wasm { "wasm" } else { std::env::consts::EXE_EXTENSION }
}

/// Cargo reads `[patch]` only in the workspace that it builds, which is the harness's.
fn patches(workspace: &Path) -> anyhow::Result<Option<Value>> {
    let mut patches = fs::read_to_string(workspace.join("Cargo.toml"))?.parse::<Table>()?.remove("patch");
    let registries = patches.iter_mut().filter_map(Value::as_table_mut).flat_map(Table::iter_mut);
    for (_, patch) in registries.filter_map(|(_, registry)| registry.as_table_mut()).flat_map(Table::iter_mut) {
        if let Some(Value::String(path)) = patch.get_mut("path") {
            *path = workspace.join(&path).display().to_string();
        }
    }
    Ok(patches)
}

/// What a program prints, or else its complaints.
fn output(command: &mut Command) -> anyhow::Result<String> {
    let name = command.get_program().display().to_string();
    let output =
        command.output().with_context(|| format!("cannot run {name}, which comes with Rust: see rustup.rs"))?;
    ensure!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr).trim().trim_start_matches("error: ")
    );
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

fn explain(build: &Build, errors: &str) -> anyhow::Error {
    let hint = match build.kind {
        Kind::Board(..) if errors.contains("can't find crate for `std`") => {
            "This target has no standard library, so the game must be #![no_std], perhaps with --no-default-features."
        }
        Kind::Native if errors.contains("(bin \"lockball-harness\")") => {
            "The crate must be a library with `pub use lockball_core;` (version 0.3 or later) and \
             `pub fn start(seed: u64) -> (YourGame, YourState)`."
        }
        Kind::Native | Kind::Checked | Kind::OtherMaths => "",
        _ => "Turn off the dependency that does not build there, or leave this build out of --targets.",
    };
    let lines =
        Vec::from_iter(errors.lines().skip_while(|line| !line.starts_with("error") && errors.starts_with("warning")));
    let shown = lines[..lines.len().min(MOST_ERROR_LINES)].join("\n");
    anyhow!("the game does not build for {}:\n\n{shown}\n\n{hint}", build.name)
}
