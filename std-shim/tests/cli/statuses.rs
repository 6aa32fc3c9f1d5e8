//! Exit statuses and files under closed pipes, symbolic links and Ctrl-C.

use crate::run::Scratch;

/// Two matches that differ from their first tick.
fn with_two_matches() -> Scratch {
    let scratch = Scratch::new();
    for seed in [1, 2] {
        let rules = "--seconds 1 --rule countdown-seconds=0 --rule overtime-seconds=0";
        scratch.output(&format!("match --team-size 1 {rules} --seed {seed} --json --out {seed}.lockball"));
    }
    scratch
}

#[test]
fn a_failed_check_keeps_its_status_when_nobody_reads() {
    let scratch = with_two_matches();
    let bytes = std::fs::read(scratch.path("1.lockball")).unwrap();
    scratch.write("cut.lockball", &bytes[..bytes.len() - 1]);
    for (arguments, status) in
        [("diff 1.lockball 2.lockball", 1), ("verify cut.lockball", 1), ("diff 1.lockball 1.lockball", 0)]
    {
        let (_, closed) = std::io::pipe().unwrap();
        let found = scratch.command(&format!("replay {arguments}")).stdout(closed).status().unwrap();
        assert_eq!(found.code(), Some(status), "{arguments}");
    }
}

#[test]
fn a_difference_at_the_start_names_no_tick_before_it() {
    let report = String::from_utf8(with_two_matches().run("replay diff 1.lockball 2.lockball", 1).stdout).unwrap();
    assert!(report.contains("at tick 0") && !report.contains(&u32::MAX.to_string()), "{report}");
}

#[test]
#[cfg(unix)]
fn out_writes_through_a_link_and_keeps_the_mode() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};

    let scratch = with_two_matches();
    let (link, target) = (scratch.path("link"), scratch.path("target"));
    symlink("target", &link).unwrap();
    for command in ["rules", "replay export 1.lockball", "replay view 1.lockball"] {
        scratch.write("target", "old");
        fs::set_permissions(&target, Permissions::from_mode(0o640)).unwrap();
        scratch.output(&format!("{command} --out link --force"));
        assert!(link.is_symlink() && fs::read(&target).unwrap() != b"old", "{command}");
        assert_eq!(target.metadata().unwrap().permissions().mode() & 0o777, 0o640, "{command}");

        fs::remove_file(&target).unwrap();
        scratch.output(&format!("{command} --out link"));
        assert!(link.is_symlink() && target.is_file(), "{command}");
    }
}

#[test]
#[cfg(unix)]
fn ctrl_c_in_an_offline_match_leaves_a_whole_replay() {
    use std::io::{BufRead, BufReader, read_to_string};
    use std::process::{Command, Stdio};

    let scratch = Scratch::new();
    let mut command = scratch.command("match --team-size 1 --seconds 30000 --out a.lockball");
    let mut playing = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut output = BufReader::new(playing.stdout.take().unwrap());
    // The headline comes once the match is set up.
    output.read_line(&mut String::new()).unwrap();
    assert!(Command::new("kill").args(["-INT", &playing.id().to_string()]).status().unwrap().success());
    assert!(read_to_string(output).unwrap().contains("unfinished"));
    assert!(playing.wait().unwrap().success());
    scratch.output("replay verify a.lockball");
}
