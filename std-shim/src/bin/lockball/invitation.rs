//! The link and the ticket with which `join`, `peer` and `play` get in. A command line is shown to the machine's other
//! users, so either can come from standard input or the environment.

use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::str::FromStr;

use anyhow::{Context, bail};
use lockball::files;
use lockball::transport::{Link, random_secret};

use crate::output::log;

const LINK_VARIABLE: &str = "LOCKBALL_LINK";
const TICKET_VARIABLE: &str = "LOCKBALL_TICKET";
/// Far more than a link and a ticket take.
const MAX_INPUT_BYTES: u64 = 1 << 16;

/// A secret as an argument gives it: `-`, `env`, or the secret itself.
#[derive(Clone)]
pub(crate) enum Given<T> {
    StandardInput,
    Environment,
    Argument(T),
}

impl<T: FromStr> FromStr for Given<T> {
    type Err = T::Err;

    fn from_str(text: &str) -> Result<Self, T::Err> {
        match text {
            "-" => Ok(Self::StandardInput),
            "env" => Ok(Self::Environment),
            _ => text.parse().map(Self::Argument),
        }
    }
}

impl<T: Clone + FromStr<Err: std::error::Error + Send + Sync + 'static>> Given<T> {
    fn read(&self, what: &str, variable: &str, input: &mut impl BufRead) -> anyhow::Result<T> {
        let (text, source) = match self {
            Self::Argument(secret) => return Ok(secret.clone()),
            Self::Environment => (environment(variable), variable),
            Self::StandardInput => (pasted(what, input).context("standard input")?, "standard input"),
        };
        let Some(text) = text else {
            bail!("there is no {what} in {source}: give `-` and paste it, or give `env` and set {variable}")
        };
        text.parse().with_context(|| format!("the {what} in {source}"))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Ticket(pub(crate) [u8; 16]);

#[derive(Debug, thiserror::Error)]
#[error("a ticket is 32 hexadecimal digits")]
pub(crate) struct TicketError;

impl FromStr for Ticket {
    type Err = TicketError;

    fn from_str(text: &str) -> Result<Self, TicketError> {
        hex::FromHex::from_hex(text.trim()).map(Self).map_err(|_| TicketError)
    }
}

pub(crate) struct Invitation {
    pub(crate) link: Link,
    pub(crate) ticket: Option<[u8; 16]>,
}

impl Invitation {
    /// With no `--ticket`, it has the environment's, if there is one. Standard input has the link before the ticket.
    pub(crate) fn read(link: &Given<Link>, ticket: Option<&Given<Ticket>>) -> anyhow::Result<Self> {
        let mut input = BufReader::new(files::as_utf8(io::stdin().take(MAX_INPUT_BYTES)));
        let link = link.read("link", LINK_VARIABLE, &mut input)?;
        let ticket = ticket.or(environment(TICKET_VARIABLE).and(Some(&Given::Environment)));
        let ticket = ticket.map(|ticket| ticket.read("ticket", TICKET_VARIABLE, &mut input)).transpose()?;
        Ok(Self { link, ticket: ticket.map(|ticket| ticket.0) })
    }

    /// For a command that starts a match of its own when it has no link, which a forgotten variable must not change.
    pub(crate) fn read_optional(
        link: Option<&Given<Link>>,
        ticket: Option<&Given<Ticket>>,
    ) -> anyhow::Result<Option<Self>> {
        if link.is_none() && environment(LINK_VARIABLE).is_some() {
            log(format_args!("This starts a new match. To join the one in {LINK_VARIABLE}, give `env` as the link."));
        }
        link.map(|link| Self::read(link, ticket)).transpose()
    }

    /// The ticket that was given, or else a new one, which the user is told.
    pub(crate) fn ticket_or_new(&self) -> io::Result<[u8; 16]> {
        let Some(ticket) = self.ticket else {
            let ticket = random_secret()?;
            log(format_args!("To come back later, add `--ticket -` and paste this ticket: {}", hex::encode(ticket)));
            return Ok(ticket);
        };
        Ok(ticket)
    }
}

fn environment(variable: &str) -> Option<String> {
    unpadded(&std::env::var_os(variable)?.to_string_lossy())
}

/// The next line that is not blank. It does not wait for the input to end.
fn pasted(what: &str, input: &mut impl BufRead) -> io::Result<Option<String>> {
    if io::stdin().is_terminal() {
        log(format_args!("Paste the {what}, and press Enter:"));
    }
    input.lines().find_map(|line| line.map(|line| unpadded(&line)).transpose()).transpose()
}

/// Without the spaces, quotes and byte-order marks that editors and shells leave around it. `None` if that was all.
fn unpadded(text: &str) -> Option<String> {
    let text = text.trim_matches(|letter: char| letter.is_whitespace() || "\u{feff}\"'".contains(letter));
    (!text.is_empty()).then(|| text.to_owned())
}
