use crate::math::Random;

#[test]
fn the_numbers_are_the_high_halves_of_splitmix64() {
    // The first outputs of the reference implementation for this seed.
    let published: [u64; 3] = [6457827717110365317, 3203168211198807973, 9817491932198370423];
    let mut random = Random::new(1234567);
    assert_eq!(published.map(|_| random.next_u32()), published.map(|word| (word >> 32) as u32));
}

#[test]
fn a_bounded_number_takes_each_value_about_equally_often() {
    let (mut random, mut counts) = (Random::new(1), [0; 5]);
    (0..50_000).for_each(|_| counts[random.below(5) as usize] += 1);
    assert!(counts.iter().all(|count| (9700..10_300).contains(count)), "{counts:?}");
    assert_eq!(random.below(0), 0);
}
