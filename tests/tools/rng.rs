use std::io::Read;
use std::process::Stdio;

use oddsmith::core::{Dice, Seed};

use crate::Desk;

#[test]
fn the_stream_is_that_of_live_dice() {
    let bytes = |flags: &str| {
        Desk::new().command(&format!("rng --seed 5eed --bytes 20 {flags}")).output().unwrap().stdout
    };
    let words = |seed: Seed, count| {
        let mut dice = Dice::new(&seed);
        (0..count).flat_map(|_| dice.word().to_le_bytes()).collect::<Vec<u8>>()
    };
    let seed = Seed::from(0x5eed);
    assert_eq!(bytes(""), words(seed, 3)[..20]);
    assert_eq!(
        bytes("--words-per-round 2"),
        [words(seed.for_round("", 0), 2), words(seed.for_round("", 1), 1)].concat()[..20]
    );
}

#[test]
fn a_reader_that_leaves_ends_the_stream_quietly() {
    let desk = Desk::new();
    let mut child = desk.command("rng").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 1000]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn the_scaled_draws_pass() {
    let report = Desk::new().json("rng --test --seed 1 --samples 50k");
    assert_eq!((report["passed"].as_bool(), report["tests"].as_array().unwrap().len()), (Some(true), 16));
}
