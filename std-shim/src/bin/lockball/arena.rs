//! `lockball arena`: converts arenas.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use lockball::Arena;
use lockball::arena::{Mesh, bake_with, export, load, pieces};

use crate::game_args::RulesArgs;
use crate::output::OutputArgs;

#[derive(clap::Subcommand)]
pub(crate) enum Args {
    /// Write an arena in the integer form that the core reads in place
    Bake(Conversion),
    /// Write an arena as a Wavefront .obj file, for renderers
    Export(Conversion),
}

#[derive(clap::Args)]
pub(crate) struct Conversion {
    /// A folder of .cmf files, an .obj file or a baked arena [default: the mode's built-in arena, as triangles]
    path: Option<PathBuf>,
    /// The same as PATH
    #[arg(long, value_name = "PATH", conflicts_with = "path")]
    arena: Option<PathBuf>,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl Conversion {
    fn source(&self) -> Option<&Path> {
        self.path.as_deref().or(self.arena.as_deref()).map(crate::sources::note)
    }

    fn built_in(&self) -> anyhow::Result<Arena<'static>> {
        Ok(Arena::built_in().for_mode(self.rules.load()?.mode()))
    }
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    match args {
        Args::Bake(conversion) => write_baked(&conversion)?,
        Args::Export(conversion) => write_obj(&conversion)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn write_baked(conversion: &Conversion) -> anyhow::Result<()> {
    let bytes = match conversion.source() {
        Some(path) => load(path)?,
        None => {
            let arena = conversion.built_in()?;
            bake_with(&Mesh::default(), &pieces(arena))?
        }
    };
    conversion.output.write_binary(&bytes)?;
    let arena = Arena::from_baked(&bytes)?;
    let (triangles, fingerprint) = (arena.triangles_by_piece().count(), arena.fingerprint());
    Ok(writeln!(io::stderr(), "{triangles} triangles, {} bytes, fingerprint {fingerprint:016x}", bytes.len())?)
}

fn write_obj(conversion: &Conversion) -> anyhow::Result<()> {
    let baked = conversion.source().map(load).transpose()?;
    let arena = baked.as_deref().map_or(Ok(conversion.built_in()?), Arena::from_baked)?;
    conversion.output.write(export(arena))
}
