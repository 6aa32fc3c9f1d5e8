//! The program of docs/own-game.md, with its test.

include!(concat!(env!("OUT_DIR"), "/guide.rs"));

#[test]
fn every_page_with_a_rust_block_is_this_program_or_a_doctest() {
    let tested = concat!(include_str!("../build.rs"), include_str!("../src/lib.rs"));
    for page in std::fs::read_dir("../docs").unwrap().map(Result::unwrap) {
        let (text, name) = (std::fs::read_to_string(page.path()).unwrap_or_default(), page.file_name());
        let has_rust = text.lines().any(|line| line.trim().starts_with("```rust") && !line.contains("ignore"));
        assert!(!has_rust || tested.contains(&format!("docs/{}", name.display())), "nothing compiles {name:?}");
    }
}
