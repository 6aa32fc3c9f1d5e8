//! `lockball play`'s web server. The game itself is tested in a browser, from ports/web.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::Stdio;

use crate::joining::{unused_link, with_small_field};
use crate::run::Scratch;
use crate::sockets::Process;

fn get(address: &str, path: &str) -> std::io::Result<String> {
    let mut connection = TcpStream::connect(address)?;
    write!(connection, "GET {path} HTTP/1.0\r\n\r\n")?;
    std::io::read_to_string(connection)
}

#[test]
fn it_serves_the_page_and_its_setup_on_loopback_and_nothing_else() {
    let scratch = Scratch::new();
    scratch.write("index.html", "the game");
    scratch.write("secret.txt", "private");
    let mut play = scratch.command("play --web-dir . --team-size 2 --preset merc,plank");
    let mut play = play.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let url = BufReader::new(play.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let address = url.trim_start_matches("http://").trim_end_matches('/');
    let answers = ["/", "/setup.json", "/scenery/hoops", "/secret.txt"].map(|path| get(address, path));
    play.kill().and_then(|()| play.wait()).unwrap();

    let [page, setup, scenery, other] = answers.map(Result::unwrap);
    assert!(address.starts_with("127.0.0.1:"));
    assert!(page.ends_with("\r\n\r\nthe game"));
    assert!(setup.contains(r#""teamSize":2"#));
    assert!(setup.contains(r#""presets":["merc","plank","merc","plank"]"#));
    assert!(scenery.contains(r#""mode":"hoops""#));
    assert!(other.starts_with("HTTP/1.0 404"));
}

#[test]
fn a_link_and_a_ticket_reach_the_page_whatever_fits_the_arena() {
    let (scratch, ticket) = (with_small_field(), "ef".repeat(16));
    let mut command = scratch.command("play env --arena small.obj");
    let mut play = Process::spawn(command.env("LOCKBALL_LINK", unused_link()).env("LOCKBALL_TICKET", &ticket));
    assert!(play.link().ends_with(&format!("/#{}?ticket={ticket}", unused_link())));
}

#[test]
fn a_folder_without_a_page_is_named() {
    Scratch::new().assert_refused("play --web-dir nowhere", &["nowhere", "index.html"]);
}

#[test]
fn a_server_sends_people_to_play_and_says_that_join_is_a_bot() {
    let scratch = Scratch::new();
    let mut server = Process::start(&scratch, "serve --wait-for 1");
    assert!(server.await_words("can play: ").starts_with("run `lockball play -`"));
    assert!(server.await_words("`lockball join -`").contains("a bot"));
    scratch.assert_refused(&format!("play {} --seconds 5", server.link()), &["--seconds"]);
}
