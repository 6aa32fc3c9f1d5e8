//! `serve`, `join` and `peer`, as separate processes on loopback. They wait for what a process says, never for a time.

use std::io::{BufRead, BufReader, Lines, Read};
use std::process::{Child, ChildStderr, ChildStdout, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use lockball::Team;
use lockball::replay::default_names;
use serde_json::Value;

use crate::run::Scratch;

pub(crate) const BRISK: &str = "--rule overtime-seconds=1 --rule countdown-seconds=0 --rule goal-pause-seconds=1";

/// No process needs this long. One that takes it is killed, so that a test fails instead of hanging.
const PATIENCE: Duration = Duration::from_secs(300);

/// A running `lockball`, killed when this is dropped.
pub(crate) struct Process {
    child: Arc<Mutex<Child>>,
    output: Lines<BufReader<ChildStdout>>,
    commentary: BufReader<ChildStderr>,
}

impl Process {
    pub(crate) fn start(scratch: &Scratch, arguments: &str) -> Self {
        Self::spawn(&mut scratch.command(arguments))
    }

    pub(crate) fn spawn(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap()).lines();
        let (commentary, child) = (BufReader::new(child.stderr.take().unwrap()), Arc::new(Mutex::new(child)));
        let watched = Arc::clone(&child);
        std::thread::spawn(move || {
            std::thread::sleep(PATIENCE);
            kill(&watched);
        });
        Self { child, output, commentary }
    }

    pub(crate) fn link(&mut self) -> String {
        self.output.next().unwrap().unwrap()
    }

    /// What follows `words` in the next line that has them.
    pub(crate) fn await_words(&mut self, words: &str) -> String {
        let mut lines = self.commentary.by_ref().lines().map(Result::unwrap).inspect(|line| println!("{line}"));
        lines.find_map(|line| Some(line.split_once(words)?.1.to_owned())).unwrap_or_else(|| panic!("no {words:?}"))
    }

    #[cfg(unix)]
    pub(crate) fn id(&self) -> u32 {
        self.child.lock().unwrap().id()
    }

    #[cfg(unix)]
    pub(crate) fn signal(&self, name: &str) {
        let command = format!("kill -{name} {}", self.id());
        assert!(Command::new("sh").args(["-c", &command]).status().unwrap().success());
    }

    /// Waits for a clean end, and gives the JSON result and the rest of the commentary.
    pub(crate) fn finish(self) -> (Value, String) {
        let (output, commentary) = self.end(0);
        (serde_json::from_str(&output[0]).unwrap(), commentary)
    }

    /// Waits for an end with `status`, and gives the rest of the output's lines and of the commentary.
    pub(crate) fn end(mut self, status: i32) -> (Vec<String>, String) {
        let commentary = std::io::read_to_string(&mut self.commentary).unwrap();
        let exit = self.child.lock().unwrap().wait().unwrap();
        assert_eq!(exit.code(), Some(status), "{commentary}");
        (self.output.by_ref().map(Result::unwrap).collect(), commentary)
    }

    /// Waits for the JSON result of the next match.
    pub(crate) fn result(&mut self) -> Value {
        serde_json::from_str(&self.output.next().unwrap().unwrap()).unwrap()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        kill(&self.child);
    }
}

fn kill(child: &Mutex<Child>) {
    let mut child = child.lock().unwrap();
    child.kill().and_then(|()| child.wait()).ok();
}

pub(crate) fn assert_agree(first: &Value, others: &[&Value]) {
    for other in others {
        assert!(other["agreed_ticks"].as_u64().unwrap() > 0, "{other}");
        for field in ["ticks", "hash", "score", "finished"] {
            assert_eq!(first[field], other[field], "{first}\n{other}");
        }
    }
}

/// Waits until a recording has grown past its header, which shows that the match is under way.
pub(crate) fn await_play(scratch: &Scratch, replay: &str) {
    let length = || scratch.path(replay).metadata().map_or(0, |file| file.len());
    let mut lengths = std::collections::BTreeSet::from([0]);
    for _ in 0..600 {
        lengths.insert(length());
        if lengths.len() > 2 {
            return;
        }
        std::thread::sleep(Duration::from_millis(100));
    }
    panic!("{replay} does not grow");
}

#[test]
fn a_killed_client_rejoins_its_car_and_name_and_all_agree() {
    let scratch = Scratch::new();
    let mut server =
        Process::start(&scratch, &format!("serve --seconds 12 --wait-for 2 --json -o all.lockball {BRISK}"));
    let link = server.link();
    assert!(link.starts_with("lockball://127.0.0.1:"));
    let [steady, mut doomed] =
        ["Bo", "Ada"].map(|name| Process::start(&scratch, &format!("join {link} --name {name} --json")));
    let (ticket, seat) = (doomed.await_words("this ticket: "), doomed.await_words("joined as "));
    await_play(&scratch, "all.lockball");
    drop(doomed);
    let back = Process::start(&scratch, &format!("join {link} --ticket {ticket} --json -o back.lockball"));
    let watcher = Process::start(&scratch, &format!("join {link} --spectate --json"));

    let [(server, logged), (steady, told), (back, _), (watcher, _)] =
        [server, steady, back, watcher].map(Process::finish);
    assert!(told.contains(&format!("{seat} is back")), "{told}");
    let lines: Vec<_> = logged.lines().collect();
    assert!((1..lines.len()).all(|at| !lines[..at].contains(&lines[at])) && !logged.contains("is back"), "{logged}");
    let info: Value = serde_json::from_str(&scratch.output("replay info --json all.lockball")).unwrap();
    let car = default_names([Team::Blue, Team::Orange].repeat(3)).position(|name| name == seat).unwrap();
    assert_eq!(info["players"][car]["name"], "Ada");
    assert_agree(&server, &[&steady, &back, &watcher]);
    assert_eq!((&back["machines"][0]["slot"], &server["finished"]), (&car.into(), &true.into()));
    assert!(back["machines"][0]["inputs"].as_u64().unwrap() > 0);
    scratch.run("replay verify all.lockball", 0);
    scratch.run("replay verify back.lockball", 0);
}

#[test]
fn whoever_joins_takes_the_hosts_mode_with_its_arena() {
    let scratch = Scratch::new();
    for (hosting, joining) in [("serve --wait-for 1", "join"), ("peer --players 2", "peer")] {
        let mut host = Process::start(&scratch, &format!("{hosting} --seconds 1 --rule mode=hoops --json {BRISK}"));
        let guest = Process::start(&scratch, &format!("{joining} {} --json", host.link()));
        let [guest, host] = [guest, host].map(|process| process.finish().0);
        assert_agree(&host, &[&guest]);
    }
}

#[test]
fn peers_outlive_their_killed_host_and_agree() {
    let scratch = Scratch::new();
    let options = format!("--players 3 --spectators 1 --team-size 2 --seconds 8 -o host.lockball {BRISK}");
    let mut host = Process::start(&scratch, &format!("peer {options} --json"));
    let link = host.link();
    let others =
        ["", "--mode lockstep", "--spectate"].map(|how| Process::start(&scratch, &format!("peer {link} --json {how}")));
    await_play(&scratch, "host.lockball");
    drop(host);

    let results = others.map(Process::finish);
    assert_agree(&results[0].0, &[&results[1].0, &results[2].0]);
    let farewells =
        results.each_ref().map(|(_, said)| said.lines().find(|line| line.ends_with("Blue 1 left")).unwrap());
    assert_eq!(farewells, [farewells[0]; 3]);
    assert_eq!(results[0].0["agreed_ticks"], results[0].0["ticks"]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_finishes_the_replay_and_tells_the_clients() {
    let scratch = Scratch::new();
    let mut server = Process::start(&scratch, &format!("serve --wait-for 1 --json -o cut.lockball {BRISK}"));
    let client = Process::start(&scratch, &format!("join {} --json", server.link()));
    await_play(&scratch, "cut.lockball");
    server.signal("INT");

    let [server, client] = [server, client].map(|process| process.finish().0);
    assert_agree(&server, &[&client]);
    assert_eq!(server["finished"], false);
    scratch.run("replay verify cut.lockball", 0);
}

/// A connection that is not closed lingers for 30 s, and the host would then start the match with a ghost in it.
#[cfg(unix)]
#[test]
fn ctrl_c_in_a_lobby_frees_the_place_or_tells_those_who_wait() {
    let scratch = Scratch::new();
    let mut host = Process::start(&scratch, "peer --players 3 --json");
    let link = host.link();
    let mut leaver = Process::start(&scratch, &format!("peer {link}"));
    leaver.await_words("Waiting for the host");
    host.await_words("Waiting for 1 more");
    leaver.signal("INT");
    leaver.await_words("interrupted in the lobby");
    host.await_words("Waiting for 2 more");

    let mut stayer = Process::start(&scratch, &format!("peer {link}"));
    host.await_words("Waiting for 1 more");
    host.signal("INT");
    host.await_words("interrupted in the lobby");
    stayer.await_words("the host closed the lobby");
}

#[cfg(unix)]
#[test]
fn a_server_that_is_not_on_a_terminal_outlives_a_hang_up() {
    let scratch = Scratch::new();
    let mut server = Process::start(&scratch, &format!("serve --wait-for 1 --seconds 1 --json {BRISK}"));
    let link = server.link();
    server.signal("HUP");
    let client = Process::start(&scratch, &format!("join {link} --json"));
    assert_eq!([server, client].map(|process| process.finish().0["finished"].clone()), [true, true]);
}

/// The link with the digit that is `from_end` places before its end changed.
fn mistyped(link: &str, from_end: usize) -> String {
    let (head, tail) = link.split_at(link.len() - from_end);
    format!("{head}{}{}", if tail.starts_with('0') { 1 } else { 0 }, &tail[1..])
}

#[test]
fn only_the_right_link_and_command_get_in() {
    let scratch = Scratch::new();
    let mut hosts = ["serve --wait-for 6 --json", "peer --json"].map(|command| Process::start(&scratch, command));
    let [server, lobby] = hosts.each_mut().map(Process::link);
    for (command, link) in [("join", &server), ("peer", &lobby)] {
        scratch.assert_refused(&format!("{command} {} -o none.lockball", mistyped(link, 1)), &["the key is wrong"]);
        let present_hash = link.split('/').nth(3).unwrap().len() + "/".len() + 32;
        scratch.assert_refused(&format!("{command} {}", mistyped(link, present_hash)), &["certificate"]);
        scratch.assert_refused(&format!("{command} {}", &link[..link.len() - 1]), &["32 hexadecimal digits"]);
    }
    scratch.assert_refused(&format!("join {lobby}"), &["between peers"]);
    scratch.assert_refused(&format!("peer {server}"), &["server's link"]);
    scratch.assert_refused(&format!("peer {lobby} --spectate"), &["full"]);
    assert!(!scratch.path("none.lockball").exists());
}

#[test]
fn options_that_cannot_work_are_refused() {
    let scratch = Scratch::new();
    scratch.assert_refused("serve --listen 0.0.0.0:0", &["--host"]);
    scratch.assert_refused("serve --team-size 1 --wait-for 3", &["--wait-for", "2 cars"]);
    scratch.assert_refused("peer --team-size 1 --players 3", &["--players", "2 cars"]);
    let taken = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
    scratch.assert_refused(&format!("serve --listen {}", taken.local_addr().unwrap()), &["cannot listen"]);
}

#[test]
fn one_server_plays_three_matches_with_the_same_players_in_the_same_cars() {
    let (scratch, [first, second]) = (Scratch::new(), ["ab", "cd"].map(|digits| digits.repeat(16)));
    let series = format!("--matches 3 --interval 0 --wait-for 2 --reserve 1={first} --reserve 0={second}");
    let mut server =
        Process::start(&scratch, &format!("serve --team-size 1 --seconds 1 {series} --json -o cup.lockball {BRISK}"));
    let link = server.link();
    let mut early = Process::start(&scratch, &format!("join {link} --ticket {first} --name <Ada> --json -o ada"));
    early.await_words("joined as");
    let late = Process::start(&scratch, &format!("join {link} --ticket {second} --name Zoë --json"));

    let mut processes = [server, early, late];
    for [replay, seen] in [["cup.lockball", "ada"], ["cup-2.lockball", "ada-2"], ["cup-3.lockball", "ada-3"]] {
        let [server, early, late] = processes.each_mut().map(Process::result);
        assert_agree(&server, &[&early, &late]);
        assert_eq!([&early["machines"][0]["slot"], &late["machines"][0]["slot"]], [1, 0]);
        assert_eq!([&server["finished"], &early["final_hash_agreed"], &late["final_hash_agreed"]], [true; 3]);
        scratch.run(&format!("replay diff {replay} {seen}"), 0);
        for replay in [replay, seen] {
            scratch.run(&format!("replay verify {replay}"), 0);
            let info = scratch.command(&format!("replay info --json {replay}")).output().unwrap();
            let info: Value = serde_json::from_slice(&info.stdout).unwrap();
            assert_eq!([&info["players"][0]["name"], &info["players"][1]["name"]], ["Zoë", "<Ada>"]);
        }
    }
    for process in processes {
        assert!(process.end(0).0.is_empty());
    }
}

#[test]
fn a_lobby_keeps_a_car_for_its_ticket() {
    let (scratch, ticket) = (Scratch::new(), "ab".repeat(16));
    let options = format!("--players 3 --team-size 2 --seconds 1 --reserve 1={ticket} --json {BRISK}");
    let mut host = Process::start(&scratch, &format!("peer {options}"));
    let link = host.link();
    let early = Process::start(&scratch, &format!("peer {link} --json"));
    host.await_words("Waiting for 1 more");
    let late = Process::start(&scratch, &format!("peer {link} --ticket {ticket} --name Ada --json"));
    host.await_words("Orange 1 is \"Ada\"");
    assert_eq!([early, late].map(|process| process.finish().0["machines"][0]["slot"].clone()), [2, 1]);
}
