//! `--rules`, `--rule` and `lockball rules`.

use lockball::{PadSize, Preset, Rules, SettingRange, rules_file};

use crate::run::Scratch;
use crate::sim::{number, simulate};

const SAMPLE: &str = include_str!("../samples/moon.toml");

fn parse(file: impl AsRef<[u8]>) -> Rules {
    rules_file::parse(file.as_ref()).unwrap()
}

#[test]
fn the_sample_keeps_its_meaning() {
    let rules = parse(SAMPLE);
    let values =
        ["gravity", "demolitions", "hit-friction", "ball-mass"].map(|name| rules.get(name).unwrap().to_string());
    assert_eq!(values, ["162.5", "off", "game", "30"]);
    assert!(rules.pads().iter().map(|pad| pad.size()).eq([PadSize::Big, PadSize::Small]));
    assert_eq!((rules.kickoff_spots()[1].x().to_f64(), rules.respawn_spots().len()), (-500.0, 1));
    let [limousine, dominus] = ["limousine", "dominus"].map(|name| rules.preset(rules.find_preset(name).unwrap()));
    assert_eq!((limousine.hitbox_size(), limousine.wheels()[0].mount.x.to_f64()), (dominus.hitbox_size(), 60.0));
    assert_eq!(limousine.curve("steer-curve").unwrap().points().len(), 3);
}

#[test]
fn printed_rules_read_back_exactly() {
    let scratch = Scratch::new();
    scratch.write("moon.toml", SAMPLE);
    assert!(parse(scratch.output("rules")) == Rules::default());
    assert!(parse(scratch.output("rules --rules moon.toml")) == parse(SAMPLE));
    assert!(Rules::decode(&scratch.run("rules --rules moon.toml --binary", 0).stdout).unwrap() == parse(SAMPLE));
}

/// A printed file with every default set too.
pub(crate) fn spelled_out(printed: &str) -> String {
    let is_value = |line: &&str| {
        let name = line.split(" = ").next().unwrap_or_default();
        *line == "]" || line.starts_with("    {") || (name != *line && !name.contains(' '))
    };
    printed.lines().map(|line| format!("{}\n", line.strip_prefix("# ").filter(is_value).unwrap_or(line))).collect()
}

#[test]
fn in_a_printed_file_only_what_was_set_stays_when_the_mode_changes() {
    let scratch = Scratch::new();
    let printed = scratch.output("rules --rule boost-use=33.3 --rule gravity=600");
    for mode in ["heatseeker", "hoops", "snowday", "dropshot"] {
        let in_mode = |file: &str| parse(file.replace("mode = \"soccar\"", &format!("mode = \"{mode}\"")));
        assert!(in_mode(&printed) == parse(format!("mode = '{mode}'\nboost-use = 33.3\ngravity = 600")));
        // As the files of earlier releases are.
        let all_set = in_mode(&spelled_out(&printed));
        assert_eq!((all_set.pads(), all_set.boost_start()), (Rules::default().pads(), Rules::default().boost_start()));
    }
    assert!(parse(spelled_out(&printed)) == parse(&printed));
    scratch.write("mine.toml", printed);
    assert!(scratch.output("rules --rules mine.toml --rule mode=heatseeker").contains("\nboost-use = 33.3\n"));
}

#[test]
fn a_file_typed_another_way_gives_the_same_rules() {
    let untidy =
        SAMPLE.replace('\n', "\r\n").replace("ball-radius = 120", "Ball_Radius = \"1.2e2\"").replace("game", "Game");
    let utf16: Vec<u8> = format!("\u{feff}{untidy}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [format!("\u{feff}{untidy}").into_bytes(), utf16, [b"# caf\xe9\n", SAMPLE.as_bytes()].concat()] {
        assert!(parse(saved) == parse(SAMPLE));
    }
}

#[test]
fn a_rule_on_the_command_line_overrides_the_file() {
    let scratch = Scratch::new();
    scratch.write("moon.toml", SAMPLE);
    let drop = r#"{"name": "", "ticks": 60, "cars": [{"preset": "limousine", "pos": [900, 0, 1000]}]}"#;
    for (options, speed) in [("", -81.25), ("--rule gravity=1 --rule GRAVITY=400", -200.0)] {
        let frames = simulate(&scratch, drop, &format!("--rules moon.toml {options}"));
        assert!((number(&frames[60], "/cars/0/vel/2") - speed).abs() < 1.0);
    }
    assert!(scratch.output("rules --rule plank.front-axle-x=57.5").contains("\nfront-axle-x = 57.5\n"));
}

#[test]
fn a_bad_file_is_refused_with_its_line() {
    let cases = [
        ("gravity = 1e9", "gravity"),
        ("gravity = nan", "gravity"),
        ("gravity = 1,5", ""),
        ("gravity = [1]", "a number or a word"),
        ("levity = 1", "levity"),
        ("BALL_MASS = 31", "twice"),
        ("hit-timing = 'soon'", "exact"),
        ("pads = [{ position = [0, 0], size = 'big' }]", "3 numbers"),
        ("pads = [{ position = [0, 0, 70], size = 'huge' }]", "small"),
        ("pads = [{ position = [0, 0, 70], size = 'big', colour = 1 }]", "position, size"),
        ("kickoff-spots = []", "kickoff-spots"),
        ("presets.van.base = 'bus'", "octane"),
        ("presets.van.gravity = 1", "above the first"),
        ("presets.van.hitbox-length = 9000", "hitbox-length"),
        ("presets.van.steer-curve = [[5, 0.1], [1, 0.1]]", "rise"),
    ];
    let scratch = Scratch::new();
    for (line, words) in cases {
        scratch.write("bad.toml", format!("ball-mass = 30\n\n{line}\n"));
        scratch.assert_refused("rules --rules bad.toml", &["bad.toml", "line 3", words]);
    }
    scratch.write("bad.toml", "#".repeat(rules_file::MAX_FILE_BYTES as usize + 1));
    scratch.assert_refused("rules --rules bad.toml", &["bad.toml", "limit"]);
}

#[test]
fn a_number_out_of_range_is_refused_with_the_range() {
    let settings = Rules::SETTINGS
        .iter()
        .map(|setting| ("", setting))
        .chain(Preset::SETTINGS.iter().map(|setting| ("merc.", setting)));
    for (prefix, setting) in settings {
        let SettingRange::Number { least, greatest } = setting.range() else { continue };
        for value in [least.to_f64() - 0.01, greatest.to_f64() + 0.01, 1e12] {
            let error =
                rules_file::apply(&mut Rules::default(), &format!("{prefix}{}={value}", setting.name())).unwrap_err();
            assert!(error.to_string().contains(&setting.range().to_string()), "{error}");
        }
    }
    Scratch::new().assert_refused("rules --rule gravity", &["NAME=VALUE"]);
}

#[test]
fn a_file_is_replaced_only_on_request() {
    let scratch = Scratch::new();
    scratch.write("mine.toml", SAMPLE);
    scratch.assert_refused("rules --out mine.toml", &["--force"]);
    scratch.assert_refused("rules --out mine.toml --force --rule levity=1", &["levity"]);
    assert_eq!(std::fs::read_to_string(scratch.path("mine.toml")).unwrap(), SAMPLE);
    scratch.output("rules --out mine.toml --force");
    assert!(parse(std::fs::read(scratch.path("mine.toml")).unwrap()) == Rules::default());
}

#[test]
fn the_manual_gives_every_setting_its_range() {
    // The manual is not part of the published package.
    let Ok(manual) = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/rules.md")) else { return };
    for setting in Rules::SETTINGS.iter().chain(Preset::SETTINGS).chain(Preset::CURVES) {
        let name = format!("| `{}` |", setting.name());
        let range = format!("| {} |", setting.range()).replace("a number from ", "");
        assert!(
            manual.lines().any(|row| row.starts_with(&name) && row.contains(&range)),
            "docs/rules.md: {name} {range}"
        );
    }
}
