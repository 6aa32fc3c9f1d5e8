//! `lockball replay`, and `sim --view`.

use base64::prelude::{BASE64_STANDARD, Engine};
use lockball::replay::{Labels, Recorder};
use lockball::{Arena, Bot, Game, Roster, Rules};
use miniz_oxide::inflate::decompress_to_vec_zlib;
use serde_json::Value;

use crate::run::Scratch;

/// Four seconds between two bots with awkward names.
fn short_match() -> Vec<u8> {
    let mut rules = Rules::default();
    rules.set("countdown-seconds", "1").unwrap();
    let game = Game::new(rules, Arena::built_in()).unwrap();
    let (mut world, mut bots) = (game.kickoff(Roster::teams_of(1), 1), [Bot::new(0, 1), Bot::new(1, 1)]);
    let labels = Labels::new().title("Sample \u{1b}[2J").machine("höst").names(["</script><b>", "=1+1"]);
    let mut recorder = Recorder::new(Vec::new(), &game, &world, &labels).unwrap();
    for _ in 0..480 {
        let inputs = bots.each_mut().map(|bot| bot.play(&game, &world));
        let events = game.step(&mut world, &inputs);
        recorder.record(&inputs, &world, &events).unwrap();
    }
    recorder.record_desync(480, Some(&world)).unwrap();
    recorder.finish().unwrap()
}

fn with_short_match() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("a.lockball", short_match());
    scratch
}

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn info_describes_the_match_and_keeps_names_harmless() {
    let scratch = with_short_match();
    let text = scratch.output("replay info a.lockball");
    for words in ["0 to 480 (0:04)", "countdown-seconds=1", "höst", "desync   tick 480", "intact"] {
        assert!(text.contains(words), "no {words} in {text}");
    }
    assert!(!text.contains('\u{1b}'));
    assert_eq!(json(&scratch.output("replay info a.lockball --json"))["players"][0]["name"], "</script><b>");
}

#[test]
fn verify_gives_status_0_only_for_an_intact_file() {
    let (scratch, mut bytes) = (with_short_match(), short_match());
    assert!(scratch.output("replay verify a.lockball").contains("480 ticks agree"));
    scratch.write("cut.lockball", &bytes[..bytes.len() - 1]);
    assert!(String::from_utf8(scratch.run("replay verify cut.lockball", 1).stdout).unwrap().contains("cut short"));
    assert!(String::from_utf8(scratch.run("replay export cut.lockball", 0).stderr).unwrap().contains("cut short"));

    bytes[8] = 9;
    scratch.write("later.lockball", &bytes);
    scratch.write("empty.lockball", "");
    scratch.assert_refused("replay verify later.lockball", &["later.lockball", "format 9"]);
    scratch.assert_refused("replay verify empty.lockball", &["empty.lockball", "not a lockball replay"]);
    scratch.assert_refused("replay verify missing.lockball", &["missing.lockball"]);
}

#[test]
fn every_command_names_the_ticks_that_a_replay_lacks() {
    let (scratch, game) = (Scratch::new(), Game::standard());
    let mut world = game.free_play(Roster::teams_of(1));
    let mut recorder = Recorder::new(Vec::new(), &game, &world, &Labels::new()).unwrap();
    for tick in 1..=60 {
        let events = game.step(&mut world, &[]);
        match tick {
            11..50 => {}
            50 => recorder.restart(&world).unwrap(),
            _ => recorder.record(&[], &world, &events).unwrap(),
        }
    }
    let mut bytes = recorder.finish().unwrap();
    // It has only the blocks of version 2, whose files get the same.
    bytes[8] = 2;
    scratch.write("a.lockball", bytes);

    let info = scratch.output("replay info a.lockball");
    assert!(info.contains("missing  ticks 11 to 50\npartial") && !info.contains("intact"), "{info}");
    let info = json(&scratch.output("replay info a.lockball --json"));
    assert_eq!(info["losses"], json(r#"[{"kind": "missing", "first": 11, "last": 50}]"#));
    assert_eq!((&info["missing"], &info["partial"]), (&json(r#"[{"first": 11, "last": 50}]"#), &true.into()));
    for (command, status) in [("verify", 1), ("export", 0), ("view", 0)] {
        let output = scratch.run(&format!("replay {command} a.lockball"), status);
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(said.contains("lacks ticks 11 to 50"), "{command}");
    }
    assert!(notes_of(&scratch, "a.html").contains("partial, as the recording lacks ticks 11 to 50"));
}

/// The notes that a page shows over the picture.
pub(crate) fn notes_of(scratch: &Scratch, page: &str) -> String {
    let (before, after) = include_str!("../../assets/viewer.html").split_once("@MATCH@").unwrap();
    let page = std::fs::read_to_string(scratch.path(page)).unwrap();
    let packed = BASE64_STANDARD.decode(&page[before.len()..page.len() - after.len()]).unwrap();
    json(str::from_utf8(&decompress_to_vec_zlib(&packed).unwrap()).unwrap())["notes"].to_string()
}

#[test]
fn a_name_is_no_formula_in_csv_and_is_unchanged_in_json() {
    let scratch = with_short_match();
    for table in ["poses", "inputs", "events"] {
        scratch.output(&format!("replay export a.lockball --table {table} --out {table}.CSV"));
        let csv = std::fs::read_to_string(scratch.path(&format!("{table}.CSV"))).unwrap();
        assert!(csv.starts_with("tick,") && csv.contains(",'=1+1,") && !csv.contains(",=1+1"), "{table}");
        let rows = scratch.output(&format!("replay export a.lockball --table {table}"));
        assert_eq!(rows.lines().count(), csv.lines().count() - 1);
        assert!(rows.lines().any(|row| json(row)["name"] == "=1+1"), "{table}");
    }
    assert_eq!(scratch.output("replay export a.lockball --every 1").lines().count(), 481 * 3);
}

#[test]
fn no_command_replaces_a_file_unasked() {
    let scratch = with_short_match();
    assert_eq!(scratch.output("replay view a.lockball").trim(), "a.html");
    assert!(!std::fs::read_to_string(scratch.path("a.html")).unwrap().contains("</script><b>"));
    for command in ["view", "export"] {
        scratch.write("mine", "precious");
        scratch.assert_refused(&format!("replay {command} a.lockball --out mine"), &["mine", "--force"]);
        assert_eq!(std::fs::read(scratch.path("mine")).unwrap(), b"precious");
        scratch.output(&format!("replay {command} a.lockball --out mine --force"));
    }
}

#[test]
fn no_command_destroys_its_own_input() {
    let scratch = with_short_match();
    scratch.output("rules -o mine.toml");
    scratch.output("arena bake -o mine.arena");
    scratch.output("arena export -o mine.obj");
    scratch.write("shot.html", r#"{"name": "shot", "ticks": 1, "ball": {"pos": [0, 0, 500]}}"#);
    scratch.write("b.html", short_match());
    scratch.run("match --team-size 1 --seconds 1 --corrupt-at 9 --json --out-each .", 1);
    std::fs::create_dir(scratch.path("hall")).unwrap();
    let corners = [0.0_f32, 0.0, 0.0, 9.0, 0.0, 0.0, 0.0, 9.0, 0.0].map(f32::to_bits);
    let triangle = [1, 3, 0, 1, 2].into_iter().chain(corners).flat_map(u32::to_le_bytes);
    scratch.write("hall/0.cmf", Vec::from_iter(triangle));
    std::fs::hard_link(scratch.path("a.lockball"), scratch.path("hard")).unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink("a.lockball", scratch.path("soft")).unwrap();
    for (command, input) in [
        ("replay export a.lockball -o a.lockball", "a.lockball"),
        ("replay export a.lockball -o hall/../a.lockball", "a.lockball"),
        ("replay export a.lockball -o hard", "a.lockball"),
        #[cfg(unix)]
        ("replay view a.lockball -o soft", "a.lockball"),
        ("replay view b.html", "b.html"),
        ("replay view a.lockball --arena mine.arena -o mine.arena", "mine.arena"),
        ("replay diff player-0.lockball player-1.lockball -o player-1.lockball", "player-1.lockball"),
        ("arena bake mine.obj -o mine.obj", "mine.obj"),
        ("arena export hall -o hall/0.cmf", "hall/0.cmf"),
        ("rules --rules mine.toml --binary -o mine.toml", "mine.toml"),
        ("sim shot.html --view", "shot.html"),
        ("handling --rules mine.toml --preset octane --speed 500 -o mine.toml", "mine.toml"),
        ("match --seconds 1 --rules mine.toml -o mine.toml", "mine.toml"),
    ] {
        let before = std::fs::read(scratch.path(input)).unwrap();
        scratch.assert_refused(&format!("{command} --force"), &["would destroy", input]);
        assert!(std::fs::read(scratch.path(input)).unwrap() == before, "{command}");
    }
    (0..2).for_each(|_| _ = scratch.output("arena bake hall -o hall/baked.arena --force"));
}

#[test]
fn sim_shows_each_scenario_on_a_page() {
    let scratch = Scratch::new();
    let drop = r#"{"name": "../drop", "ticks": 60, "ball": {"pos": [0, 0, 500], "vel": [0, 0, -1]}}"#;
    scratch.write("one.jsonl", drop);
    scratch.write("two.jsonl", [drop, drop].join("\n"));
    assert_eq!(scratch.output("sim one.jsonl --view").trim(), "one.html");
    assert_eq!(scratch.output("sim two.jsonl --view").lines().collect::<Vec<_>>(), ["two.html", "two-2.html"]);
    assert!(std::fs::read_to_string(scratch.path("two-2.html")).unwrap().starts_with("<!doctype html>"));
}
