//! What a guest needs to get in: a link and a ticket, an arena, and a file that can be written.

use std::fs::{self, File};

use crate::run::Scratch;
use crate::sockets::{BRISK, Process, assert_agree};

/// For a command that never comes to connect.
pub(crate) fn unused_link() -> String {
    format!("lockball://127.0.0.1:9/{}/{}", "ab".repeat(32), "cd".repeat(16))
}

/// `small.obj` is a room in which the standard spots do not fit, and those of `small.toml` do.
pub(crate) fn with_small_field() -> Scratch {
    let scratch = Scratch::new();
    let corners =
        [0, 1000].map(|z| format!("v -2000 -3000 {z}\nv 2000 -3000 {z}\nv 2000 3000 {z}\nv -2000 3000 {z}\n"));
    scratch.write("small.obj", corners.concat() + "f 1 2 3 4\nf 8 7 6 5\nf 1 5 6 2\nf 2 6 7 3\nf 3 7 8 4\nf 4 8 5 1\n");
    let spots = "[{x = 0, y = -2000, heading = 1.57}, {x = 800, y = -2000, heading = 1.57}]";
    scratch
        .write("small.toml", format!("goal-line = 2700\npads = []\nkickoff-spots = {spots}\nrespawn-spots = {spots}"));
    scratch
}

#[test]
fn a_guest_gets_into_an_arena_that_only_the_hosts_rules_fit() {
    let scratch = with_small_field();
    scratch.assert_refused("match --arena small.obj", &["outside"]);
    for (hosting, joining) in [("serve --wait-for 1", "join"), ("peer", "peer")] {
        let options = format!("--arena small.obj --rules small.toml --team-size 1 --seconds 1 --json {BRISK}");
        let mut host = Process::start(&scratch, &format!("{hosting} {options}"));
        let guest = Process::start(&scratch, &format!("{joining} {} --arena small.obj --json", host.link()));
        let [guest, host] = [guest, host].map(|process| process.finish().0);
        assert_agree(&host, &[&guest]);
    }
}

#[test]
fn a_client_that_could_not_play_or_record_takes_no_seat_and_harms_no_file() {
    let scratch = with_small_field();
    let mut server = Process::start(&scratch, &format!("serve --wait-for 1 --team-size 1 --seconds 1 --json {BRISK}"));
    let link = server.link();
    scratch.write("old.lockball", "old");
    fs::create_dir(scratch.path("folder.html")).unwrap();
    for (options, word) in [
        ("--arena small.obj -o new.lockball", "arena"),
        ("--arena small.obj -o old.lockball --force", "arena"),
        ("-o missing/new.lockball", "cannot write missing"),
        ("-o folder.lockball --force", "cannot write folder.html"),
    ] {
        scratch.assert_refused(&format!("join {link} {options}"), &[word]);
    }
    assert_eq!(fs::read(scratch.path("old.lockball")).unwrap(), b"old");
    assert!(["new.lockball", "new.html", "folder.lockball"].iter().all(|name| !scratch.path(name).exists()));

    Process::start(&scratch, &format!("join {link} --json")).finish();
    let (_, logged) = server.finish();
    assert_eq!(logged.matches("joined").count(), 1, "{logged}");
}

#[test]
fn a_link_and_a_ticket_come_from_standard_input_or_the_environment() {
    let (scratch, tickets) = (Scratch::new(), ["a1", "b2", "c3"].map(|digits| digits.repeat(16)));
    let reserved = format!("--reserve 3={} --reserve 2={} --reserve 1={}", tickets[0], tickets[1], tickets[2]);
    for (hosting, joining) in [("serve --wait-for 3", "join"), ("peer --players 4", "peer")] {
        let mut host =
            Process::start(&scratch, &format!("{hosting} --team-size 2 --seconds 1 {reserved} --json {BRISK}"));
        let link = host.link();
        scratch.write("notepad", format!("\u{feff}\r\n {link} \r\n\r\n{}", tickets[0]));
        let utf16 = format!("\u{feff}\"{link}\"\r\n{}\r\n", tickets[1]);
        scratch.write("powershell", utf16.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
        let [first, second] = ["notepad", "powershell"].map(|name| {
            let mut command = scratch.command(&format!("{joining} - --ticket - --json"));
            Process::spawn(command.env("LOCKBALL_LINK", "stale").stdin(File::open(scratch.path(name)).unwrap()))
        });
        let mut command = scratch.command(&format!("{joining} env --json"));
        let third = Process::spawn(command.env("LOCKBALL_LINK", link + "\r").env("LOCKBALL_TICKET", &tickets[2]));
        assert_eq!([first, second, third].map(|guest| guest.finish().0["machines"][0]["slot"].clone()), [3, 2, 1]);
        let (_, said) = host.finish();
        assert!(said.contains(&format!("`lockball {joining} -`")), "{said}");
    }
}

#[test]
fn a_missing_link_is_named_and_a_stray_one_is_neither_used_nor_shown() {
    let scratch = Scratch::new();
    scratch.assert_refused("join", &["no link in LOCKBALL_LINK"]);
    scratch.assert_refused("peer -", &["no link in standard input"]);
    let with_link = |arguments: &str| Process::spawn(scratch.command(arguments).env("LOCKBALL_LINK", unused_link()));
    for command in ["join", "peer", "play"] {
        let help = with_link(&format!("{command} --help")).end(0).0.concat();
        assert!(help.contains("LOCKBALL_LINK") && !help.contains("cdcd"), "{help}");
    }
    for command in ["peer --json", "play"] {
        let mut host = with_link(command);
        host.await_words("This starts a new match");
        assert!(!host.link().contains(&unused_link()));
    }
}
