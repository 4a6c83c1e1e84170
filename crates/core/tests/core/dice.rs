//! Stored rounds replay only while these draws stay as they are. The vectors come from a separate implementation.

use oddsmith_core::{Dice, Seed, SimulationKey};
use proptest::prelude::*;

fn seed() -> Seed {
    "5eed".parse().unwrap()
}

fn draws<T>(count: usize, mut draw: impl FnMut(&mut Dice) -> T) -> Vec<T> {
    let mut dice = Dice::new(&seed());
    (0..count).map(|_| draw(&mut dice)).collect()
}

#[test]
fn live_dice_are_the_chacha20_keystream() {
    assert_eq!(
        Dice::new(&Seed::default()).word().to_le_bytes(),
        [0x76, 0xb8, 0xe0, 0xad, 0xa0, 0xf1, 0x3d, 0x90]
    );
}

#[test]
fn range_draws_are_pinned() {
    assert_eq!(draws(6, |dice| dice.below(100)), [77, 47, 52, 57, 85, 83]);
    // Half of all words are rejected for this range.
    let expected = [4346988873754489697, 5269133323951533861, 7930240773559280937, 7720835906780075165];
    assert_eq!(draws(4, |dice| dice.below((1 << 63) + 1)), expected);
}

#[test]
fn stops_weights_and_shuffles_are_pinned() {
    let (mut stops, mut cards) = ([40, 41, 42, 43, 44], [0, 1, 2, 3, 4, 5, 6, 7]);
    Dice::new(&seed()).below_each(&mut stops);
    Dice::new(&seed()).shuffle(&mut cards);
    assert_eq!(stops, [31, 6, 41, 19, 1]);
    assert_eq!(cards, [0, 1, 4, 5, 2, 7, 3, 6]);
    assert_eq!(draws(8, |dice| dice.weighted(&[5, 0, 2, 3]).unwrap()), [3, 0, 2, 2, 3, 3, 3, 3]);
}

#[test]
fn seeds_and_simulation_streams_are_pinned() {
    assert_eq!(
        seed().for_round("lucky", 7).to_string(),
        "ea55f1de8b7bdedbdfcb32687f56e40e696088c36e1c06ae37227e80ec438510"
    );
    assert_eq!(
        seed().commitment().to_string(),
        "4a61298e62d7da667a4ab35ed986579803c426b3f2da3a19711b16750fa4787d"
    );
    let mut stream = SimulationKey::new(&seed()).round(3);
    assert_eq!([stream.word(), stream.word()], [0x3cd576fdc1d6eda2, 0x75b85db5a1c372a7]);
}

#[test]
fn a_seed_is_1_to_64_hex_digits_and_stays_out_of_logs() {
    assert_eq!("005EED".parse(), Ok(seed()));
    assert_eq!((seed().short().as_str(), Seed::default().short().as_str()), ("5eed", "0"));
    for text in ["", "0x1", "seed", "é", &"1".repeat(65)] {
        assert!(text.parse::<Seed>().is_err(), "{text}");
    }
    assert!(!format!("{:?}", seed()).contains("5eed"));
}

#[test]
fn empty_choices_do_not_panic() {
    let mut dice = Dice::new(&seed());
    assert_eq!((dice.below(0), dice.weighted(&[]), dice.weighted(&[0, 0])), (0, None, None));
}

proptest! {
    #![proptest_config(oddsmith_testkit::seeded(128))]

    #[test]
    fn resumed_dice_go_on_where_they_left_off(words in 0..200usize, ranges in prop::collection::vec(1..=u32::MAX, 0..12)) {
        let mut dice = Dice::new(&seed());
        let mut drawn = ranges.clone();
        dice.below_each(&mut drawn);
        prop_assert!(drawn.iter().zip(&ranges).all(|(draw, range)| draw < range));
        (0..words).for_each(|_| _ = dice.word());
        prop_assert_eq!(Dice::resume(&seed(), dice.position()).word(), dice.word());
    }
}
