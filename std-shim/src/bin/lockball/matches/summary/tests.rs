//! Results and replays of machines that are frozen for a while, under the virtual clock.

use std::ops::Range;
use std::time::Duration;

use clap::{Args, FromArgMatches};
use lockball::net::{Client, ClientSettings, Conditions, Peer, PeerSettings, Server, ServerSettings, SimulatedNetwork};
use lockball::replay::{Loss, Replay};
use lockball::{Arena, Roster, Rules, World};
use serde_json::{Value, json};

use super::*;
use crate::matches::recording::ReportArgs;

const KEY: [u8; 16] = [1; 16];
const TIMEOUT: Duration = Duration::from_secs(1);

type Sessions = Vec<Box<dyn Session<Game<'static>>>>;

/// What one machine says of a match.
struct Report {
    json: Value,
    text: String,
    failed: bool,
    losses: Vec<Loss>,
}

/// With the goal line this near, nearly every hit scores.
fn short_match(team_size: usize) -> (Game<'static>, World) {
    let mut rules = Rules::default();
    let changes =
        ["match-seconds=10", "overtime-seconds=0", "goal-line=100", "countdown-seconds=0", "goal-pause-seconds=0"];
    lockball::rules_file::apply_all(&mut rules, &changes.map(String::from)).unwrap();
    let game = Game::new(rules, Arena::built_in()).unwrap();
    (game.clone(), game.kickoff(Roster::teams_of(team_size), 1))
}

fn served() -> Sessions {
    let ((game, start), settings) = (short_match(1), ServerSettings::new(KEY).wait_for(1).timeout(TIMEOUT));
    let client = Client::new(game.clone(), ClientSettings::player(KEY, KEY).names(&["Ada".parse().unwrap()]));
    vec![Box::new(Server::new(game, start, settings, &mut []).unwrap()), Box::new(client)]
}

fn peers(count: usize) -> Sessions {
    let ((game, start), settings) = (short_match(2), PeerSettings::rollback(count).timeout(TIMEOUT));
    (0..count)
        .map(|index| Box::new(Peer::new(game.clone(), start.clone(), index, settings, &mut []).unwrap()) as _)
        .collect()
}

/// Plays to the end, while the last machine is cut off for these `seconds`, and may be frozen too. Each machine's replay
/// must agree with its result.
fn play(mut sessions: Sessions, seconds: Range<u64>, is_frozen: bool) -> Vec<Report> {
    let (folder, count) = (tempfile::tempdir().unwrap(), sessions.len());
    let options = ReportArgs::augment_args(clap::Command::new("lockball")).get_matches_from(["lockball"]);
    let recording = |index: usize| {
        ReportArgs::from_arg_matches(&options).unwrap().extra_recording(folder.path().join(index.to_string())).ok()
    };
    let mut machines = Vec::from_iter((0..count).map(|index| Machine::new("here", 1, recording(index))));
    let mut storage = vec![0; count * SimulatedNetwork::STORAGE_PER_MACHINE];
    let link = Conditions::perfect().latency(Duration::from_millis(40));
    let mut network = SimulatedNetwork::new(count, link, 1, &mut storage).unwrap();
    while sessions.iter().any(|session| session.ending().is_none()) {
        assert!(network.elapsed().as_secs() < 200, "the match does not end");
        let (index, is_away) = (network.next_machine(), seconds.contains(&network.elapsed().as_secs()));
        for other in 0..count - 1 {
            network.set_cut(other, count - 1, is_away);
            network.set_cut(count - 1, other, is_away);
        }
        if !(is_away && is_frozen && index == count - 1) {
            network.run_frame(&mut *sessions[index], |session, notice| machines[index].handle_notice(session, notice));
        }
    }
    machines.into_iter().zip(&sessions).map(|(machine, session)| report(machine, &**session)).collect()
}

fn report(machine: Machine, session: &dyn Session<Game<'static>>) -> Report {
    let summary = Summary::new(vec![(machine, session)], SessionKind::Peer);
    let (json, mut replay) = (json!(summary), Replay::open(&summary.replays[0]).unwrap());
    let events = Vec::from_iter(replay.ticks().flat_map(|tick| replay.events_at(tick).unwrap()));
    assert_eq!(json!(Vec::from_iter(events.into_iter().filter_map(Goal::of))), json["goals"]);
    assert_eq!(replay.statistics(Arena::built_in()).unwrap().cars(), summary.statistics);
    assert_eq!(json!(Caveats::new(replay.witness(), replay.is_partial())), json!(summary.caveats));
    Report { json, text: summary.to_string(), failed: summary.has_failed(), losses: replay.losses().to_vec() }
}

/// Asserts that a machine which came back has the others' result, and just their goals from outside its one gap.
fn assert_partial(whole: &Report, partial: &Report) {
    let [Loss::Missing(gap)] = partial.losses[..] else { panic!("{:?}", partial.losses) };
    let (all, seen) = (whole.json["goals"].as_array().unwrap(), partial.json["goals"].as_array().unwrap());
    let is_outside = |goal: &&Value| !(gap.first..=gap.last).any(|tick| goal["tick"] == tick);
    assert!(all.iter().filter(is_outside).eq(seen) && seen.len() < all.len(), "{all:?}, {seen:?}, {gap}");
    assert!(partial.text.contains(&format!("missing  {gap}\npartial")), "{}", partial.text);
    for report in [whole, partial] {
        assert_eq!(report.json["partial"], !report.losses.is_empty());
        assert_eq!((&report.json["hash"], &report.json["left"]), (&whole.json["hash"], &whole.json["left"]));
        assert!(report.json["finished"] == true && !report.failed && report.json["left"][0]["back_at"].is_u64());
    }
    assert_eq!(whole.losses, []);
}

fn assert_alone(report: &Report) {
    assert!(matches!(report.losses[..], [Loss::Alone { after }] if report.json["alone_after"] == after));
    assert!(report.json["alone"] == true && report.json["finished"] == false && report.failed);
    assert!(report.text.contains("played alone") && report.text.contains("ALONE"), "{}", report.text);
}

#[test]
fn a_client_that_was_frozen_names_what_it_missed() {
    let reports = play(served(), 1..6, true);
    assert_partial(&reports[0], &reports[1]);
    assert!(reports[0].text.contains(r#"left     "Ada" left after tick"#), "{}", reports[0].text);
}

#[test]
fn a_server_that_loses_its_only_client_ends_alone() {
    let reports = play(served(), 1..100, false);
    assert_alone(&reports[0]);
    assert_eq!(reports[0].json["left"][0]["back_at"], Value::Null);
    assert_eq!((&reports[1].json["finished"], &reports[1].losses[..]), (&json!(false), &[][..]));
}

#[test]
fn a_peer_that_is_back_forgets_what_it_played_while_cut_off() {
    for is_frozen in [false, true] {
        let reports = play(peers(3), 1..7, is_frozen);
        assert_partial(&reports[0], &reports[2]);
    }
}

#[test]
fn a_peer_that_never_gets_back_ends_alone_and_the_others_name_it() {
    let reports = play(peers(3), 1..100, false);
    assert_alone(&reports[2]);
    assert!(reports[0].json["left"][0]["slot"] == 2 && reports[0].losses.is_empty() && !reports[0].failed);
}

#[test]
fn a_result_says_that_notices_were_dropped_and_is_partial() {
    let mut server = served().remove(0);
    for address in 0..100 {
        let mut client = Client::new(short_match(1).0, ClientSettings::player(KEY, KEY));
        let buffer = &mut [0; lockball::net::MAX_MESSAGE];
        server.handle_message(Duration::ZERO, address, client.poll_transmit(Duration::ZERO, buffer).unwrap().bytes);
    }
    let summary = Summary::new(vec![(Machine::new("here", 1, None), &*server)], SessionKind::Server);
    let (json, dropped) = (json!(summary), server.stats().dropped_notices);
    assert!(json["partial"] == true && json["machines"][0]["dropped_notices"] == dropped, "{json}");
    assert!(summary.to_string().contains(&format!("dropped  0 events and {dropped} notices")), "{summary}");
}
