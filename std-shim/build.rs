//! Embeds the browser game if ports/web has been built. Nothing else depends on it.

fn main() {
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rustc-check-cfg=cfg(has_game_page)");
    if std::path::Path::new("assets/game.html").is_file() {
        println!("cargo::rustc-cfg=has_game_page");
    }
}
