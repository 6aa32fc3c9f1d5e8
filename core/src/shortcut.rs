//! Most of the speed comes from proving cheaply that some work can be skipped. Each such proof goes through here, so
//! that a test can play the same matches with none of them and demand the same bits.

/// Whether to take a shortcut that `is_safe` says would change nothing.
pub(crate) fn shortcut(is_safe: bool) -> bool {
    #[cfg(test)]
    let is_safe = is_safe && !tests::ARE_FORBIDDEN.get();
    is_safe
}

#[cfg(test)]
mod tests {
    use core::cell::Cell;

    std::thread_local!(pub(super) static ARE_FORBIDDEN: Cell<bool> = const { Cell::new(false) });

    /// Random rules, both kinds of arena, and violent play.
    #[cfg(feature = "conformance")]
    #[test]
    fn no_shortcut_changes_a_bit() {
        let seeds = std::env::var("LOCKBALL_SEEDS").map_or(60, |seeds| seeds.parse().unwrap());
        for seed in (0..seeds).map(u64::to_le_bytes) {
            let [mut quick, mut thorough] = [(); 2].map(|()| crate::conformance::RandomPlay::new(&seed));
            for _ in 0..1000 {
                let events = quick.step();
                ARE_FORBIDDEN.set(true);
                assert_eq!(thorough.step(), events);
                ARE_FORBIDDEN.set(false);
                let (quick, thorough) = (quick.world(), thorough.world());
                assert!(
                    quick == thorough,
                    "seed {seed:?}, tick {}: {}",
                    quick.tick(),
                    quick.diff(thorough).next().unwrap()
                );
            }
        }
    }
}
