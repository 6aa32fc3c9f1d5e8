//! A server's series: what a closed pipe, a failed recording, an absence and a stop do to it.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::Value;

use crate::run::Scratch;
use crate::sockets::{BRISK, Process};

fn serve(options: &str) -> String {
    format!("serve --team-size 1 --seconds 1 --json {options} {BRISK}")
}

fn finished(results: &[String]) -> Vec<bool> {
    results.iter().map(|line| serde_json::from_str::<Value>(line).unwrap()["finished"] == true).collect()
}

#[test]
fn a_series_is_played_out_when_nobody_reads_the_results() {
    let scratch = Scratch::new();
    let mut command = scratch.command(&serve("--matches 3 --interval 0 -o cup.lockball"));
    let mut server = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    BufReader::new(server.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    assert!(server.wait().unwrap().success());
    scratch.run("replay verify cup-3.lockball", 0);
}

#[test]
fn a_file_in_the_way_of_a_later_match_is_found_at_the_start() {
    let scratch = Scratch::new();
    scratch.write("cup-3.lockball", "old");
    let (output, said) = Process::start(&scratch, &serve("--matches 3 --interval 0 -o cup.lockball")).end(2);
    assert!(output.is_empty() && said.contains("cup-3.lockball exists"), "{said}");
    assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 1);
}

#[cfg(target_os = "linux")]
#[test]
fn a_failed_recording_costs_its_replay_and_not_the_series() {
    let scratch = Scratch::new();
    std::os::unix::fs::symlink("/dev/full", scratch.path("cup.lockball")).unwrap();
    scratch.write("seen-2.lockball", "old");
    let mut server = Process::start(&scratch, &serve("--matches 2 --interval 0 --wait-for 2 -o cup.lockball --force"));
    let link = server.link();
    server.await_words("is not recorded: cannot write cup.lockball");
    let mut hindered = Process::start(&scratch, &format!("join {link} --json -o seen.lockball"));
    hindered.await_words("match 2 will have no replay: seen-2.lockball exists");
    let other = Process::start(&scratch, &format!("join {link} --json"));

    for (process, status) in [(other, 0), (hindered, 2), (server, 2)] {
        let (results, said) = process.end(status);
        assert!(finished(&results) == [true; 2] && said.contains("the series is over"), "{said}");
    }
    scratch.run("replay verify cup-2.lockball", 0);
    scratch.run("replay verify seen.lockball", 0);
    assert_eq!(fs::read(scratch.path("seen-2.lockball")).unwrap(), b"old");
}

#[cfg(unix)]
#[test]
fn a_stopped_series_is_an_error_and_one_who_came_between_matches_has_no_result() {
    let scratch = Scratch::new();
    let mut server = Process::start(&scratch, &serve("--matches 3 --interval 600 --wait-for 1"));
    let link = server.link();
    let mut player = Process::start(&scratch, &format!("join {link} --json"));
    assert_eq!([server.result(), player.result()].map(|result| result["finished"].clone()), [true; 2]);
    scratch.write("late.lockball", "old");
    let mut late = Process::start(&scratch, &format!("join {link} --json -o late.lockball --force"));
    late.await_words("match 1 is already over");
    server.signal("INT");

    for (results, said) in [player, late].map(|client| client.end(2)) {
        assert!(results.is_empty() && said.contains("the server stopped the series after match 1 of 3"), "{said}");
    }
    assert!(server.end(0).0.is_empty());
    assert_eq!(fs::read(scratch.path("late.lockball")).unwrap(), b"old");
}

#[cfg(unix)]
#[test]
fn a_match_that_never_began_has_no_result_and_no_replay() {
    let scratch = Scratch::new();
    let mut server = Process::start(&scratch, &serve("--wait-for 2 -o all.lockball"));
    let mut client = Process::start(&scratch, &format!("join {} -o seen.lockball", server.link()));
    client.await_words("joined as");
    server.signal("INT");
    let (results, said) = client.end(2);
    assert!(results.is_empty() && said.contains("there is no result"), "{said}");
    assert!(server.end(0).0.is_empty());
    assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 0);
}

#[cfg(unix)]
#[test]
fn clients_that_miss_a_match_number_their_files_as_the_server_does() {
    let scratch = Scratch::new();
    // A match outlasts the server's patience, or the sleeper would find all its ticks waiting in its socket.
    let options = "--team-size 1 --seconds 6 --matches 2 --interval 0 --wait-for 2 --json -o cup.lockball";
    let mut server = Process::start(&scratch, &format!("serve {options} {BRISK}"));
    let link = server.link();
    let mut sleeper = Process::start(&scratch, &format!("join {link} --json -o sleeper.lockball"));
    sleeper.await_words("joined as");
    sleeper.signal("STOP");
    let steady = Process::start(&scratch, &format!("join {link} --json"));
    // The second match then waits for the sleeper, whom the server has given up.
    server.await_words("match 2 begins");
    let mut late = Process::start(&scratch, &format!("join {link} --spectate --json -o late.lockball"));
    late.await_words("joined as");
    sleeper.signal("CONT");

    let (results, said) = sleeper.end(1);
    assert!(finished(&results) == [true] && said.contains("there is no result for match 1"), "{said}");
    assert_eq!([late, steady, server].map(|process| process.end(0).0.len()), [1, 2, 2]);
    for client in ["sleeper", "late"] {
        scratch.run(&format!("replay diff cup-2.lockball {client}-2.lockball"), 0);
    }
    assert!(!scratch.path("late.lockball").exists());
}
