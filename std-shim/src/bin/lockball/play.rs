//! `lockball play`: serves the browser game on loopback. The match itself runs in the page.

use std::ffi::OsStr;
use std::io::{self, IsTerminal, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, anyhow, ensure};
use lockball::transport::Link;
use lockball::{Arena, Game, arena, files};
use serde_json::json;
use tempfile::TempPath;
use tiny_http::{Header, Response, Server};

use crate::game_args::{ArenaArgs, ClockArgs, PresetArgs, RulesArgs};
use crate::invitation::{Given, Invitation, Ticket};

const EMBEDDED_PAGE: &[u8] = include_bytes!("../../../assets/game.html");
const MAX_PAGE_BYTES: u64 = 64 << 20;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A link from `lockball serve` to join, in place of a match against bots. `-` reads it from standard input and
    /// `env` from LOCKBALL_LINK, which hides it from this machine's other users
    #[arg(conflicts_with_all = ["team_size", "presets", "seed", "seconds", "RulesArgs"])]
    link: Option<Given<Link>>,
    /// The ticket for which a car is reserved. `-` reads it from standard input, after the link
    /// [default: LOCKBALL_TICKET]
    #[arg(long, value_name = "HEX", requires = "link")]
    ticket: Option<Given<Ticket>>,
    /// Cars in each team, yours among them
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=4))]
    team_size: u8,
    #[command(flatten)]
    presets: PresetArgs,
    #[command(flatten)]
    clock: ClockArgs,
    /// Fixes the kickoffs and the bots' choices [default: another each match]
    #[arg(long)]
    seed: Option<u32>,
    /// The port on 127.0.0.1 to serve the page on; 0 takes any free one
    #[arg(long, default_value_t = 0)]
    port: u16,
    /// A folder with the game's index.html, in place of the one built in
    #[arg(long, value_name = "DIR")]
    web_dir: Option<PathBuf>,
    /// Only print the address, without opening a browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    arena: ArenaArgs,
    #[command(flatten)]
    rules: RulesArgs,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let page = match args.web_dir.as_ref().map(|folder| folder.join("index.html")) {
        Some(path) => files::read(&path, MAX_PAGE_BYTES).with_context(|| path.display().to_string())?,
        None => EMBEDDED_PAGE.to_vec(),
    };
    let baked = args.arena.baked()?;
    let arena = baked.map_or(Ok(Arena::built_in()), Arena::from_baked)?;
    let game = match args.link {
        Some(_) => Game::for_joining(arena),
        None => Game::new(args.clock.apply(args.rules.load()?)?, arena)?,
    };
    let setup = setup_json(&args, &game, baked)?;
    let invitation = Invitation::read_optional(args.link.as_ref(), args.ticket.as_ref())?;
    let is_relayed = invitation.as_ref().is_some_and(|invitation| invitation.link.relay().is_some());
    ensure!(!is_relayed, "a browser cannot join through a relay; the server needs a port of its own, with --listen");
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, args.port))
        .with_context(|| format!("cannot listen on port {}", args.port))?;
    let fragment = invitation.as_ref().map(fragment).unwrap_or_default();
    let address = format!("http://{}/{fragment}", listener.local_addr()?);
    let server = Server::from_listener(listener, None).map_err(|error| anyhow!(error))?;

    writeln!(io::stdout(), "{address}")?;
    writeln!(io::stderr(), "Open that address to play. Ctrl-C stops serving it.")?;
    let mut redirect = None;
    if !args.no_open && io::stdout().is_terminal() {
        // With no browser to open, the printed address still serves.
        redirect = open_browser(&address, |target| open::that_detached(target)).ok().flatten();
    }
    for request in server.incoming_requests() {
        drop(redirect.take());
        let path = request.url().split('?').next().unwrap_or_default();
        let scenery = path.strip_prefix("/scenery/").and_then(|mode| scenery_json(&game, mode));
        let (status, kind, body) = match (path, &scenery) {
            ("/", _) => (200, "text/html; charset=utf-8", &page[..]),
            ("/setup.json", _) => (200, "application/json", setup.as_bytes()),
            (_, Some(scenery)) => (200, "application/json", scenery.as_bytes()),
            _ => (404, "text/plain", &b"not found"[..]),
        };
        let headers = [("Content-Type", kind), ("Cache-Control", "no-store")];
        let headers = headers.into_iter().filter_map(|(name, value)| Header::from_bytes(name, value).ok()).collect();
        // A browser that hangs up is no reason to stop.
        request.respond(Response::new(status.into(), headers, body, Some(body.len()), None)).ok();
    }
    Ok(ExitCode::SUCCESS)
}

/// What ports/web/src/connect/link.ts reads. A browser keeps what follows the `#` to itself, so it is never served to anyone.
fn fragment(Invitation { link, ticket }: &Invitation) -> String {
    format!("#{link}{}", ticket.map(|ticket| format!("?ticket={}", hex::encode(ticket))).unwrap_or_default())
}

/// Other users see a browser's command line, so an address with secrets is reached through a file that only this user
/// can read. Keep that until the browser has come.
fn open_browser(address: &str, open: impl FnOnce(&OsStr) -> io::Result<()>) -> io::Result<Option<TempPath>> {
    if !address.contains('#') {
        return open(address.as_ref()).map(|()| None);
    }
    let mut file = tempfile::Builder::new().prefix("lockball-").suffix(".html").tempfile()?;
    write!(file, r#"<!doctype html><meta http-equiv="refresh" content="0;url={address}">"#)?;
    let path = file.into_temp_path();
    open(path.as_os_str()).map(|()| Some(path))
}

#[test]
fn a_browser_gets_the_key_from_a_private_file() {
    let (address, mut opened) = ("http://127.0.0.1:1/#key", PathBuf::new());
    let redirect = open_browser(address, |target| {
        opened.push(target);
        Ok(())
    });
    assert!(std::fs::read_to_string(&opened).unwrap().contains(address));
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&opened.metadata().unwrap()) & 0o077, 0);
    drop(redirect);
    assert!(!opened.exists());
}

/// What `Setup` in ports/web/src/game/setup.ts reads.
fn setup_json(args: &Args, game: &Game, baked: Option<&[u8]>) -> anyhow::Result<String> {
    let rules = game.rules().encode().as_ref().to_vec();
    let roster = args.presets.roster(game.rules(), args.team_size)?;
    let presets: Vec<&str> = roster.seats().iter().map(|seat| game.rules().preset(seat.preset).name()).collect();
    Ok(json!({ "teamSize": args.team_size, "presets": presets, "seed": args.seed, "rules": rules, "arena": baked })
        .to_string())
}

/// A server may play another mode than the options name, and a built-in arena changes with it.
fn scenery_json(game: &Game, mode: &str) -> Option<String> {
    let mut rules = game.rules().clone();
    rules.set("mode", mode).ok()?;
    serde_json::to_string(&arena::Scenery::new(&rules, game.arena())).ok()
}
