//! Fuzzes what Oddsmith parses. `fuzz/run` builds and starts it.

#![cfg_attr(feature = "libfuzzer", no_main)]
#![cfg_attr(not(feature = "libfuzzer"), allow(dead_code))]

mod campaign;
mod games;
// A link to the test kit's file: `cargo package --workspace` allows no dependency on an unpublished crate.
mod mutation;
mod records;
mod samples;
mod socket;
mod tables;
mod themes;

/// One parser.
struct Target {
    name: &'static str,
    /// Inputs to start from, made of the repository's own files.
    seeds: fn() -> Vec<Vec<u8>>,
    /// Words that the parser knows and the seeds may lack, with spaces between.
    words: &'static str,
    /// Panics if the input shows a fault.
    test: fn(&[u8]),
}

const TARGETS: [Target; 9] = [
    games::SLOT,
    games::ARCADE,
    tables::CSV,
    tables::XLSX,
    themes::THEME,
    themes::PICTURE,
    records::REPLAY,
    records::CONFIG,
    socket::SOCKET,
];

#[cfg(feature = "libfuzzer")]
mod entry {
    use std::sync::LazyLock;

    use crate::campaign::Campaign;

    static CAMPAIGN: LazyLock<Campaign> = LazyLock::new(Campaign::prepare);

    libfuzzer_sys::fuzz_target!(init: LazyLock::force(&CAMPAIGN), |input: &[u8]| CAMPAIGN.test(input));

    libfuzzer_sys::fuzz_mutator!(|buffer: &mut [u8], size: usize, most: usize, seed: u32| {
        match CAMPAIGN.mutated(&buffer[..size], seed).filter(|text| text.len() <= most) {
            Some(text) => {
                buffer[..text.len()].copy_from_slice(text.as_bytes());
                text.len()
            }
            None => libfuzzer_sys::fuzzer_mutate(buffer, size, most),
        }
    });
}

#[cfg(not(feature = "libfuzzer"))]
fn main() -> std::process::ExitCode {
    eprintln!("start it with fuzz/run TARGET");
    std::process::ExitCode::FAILURE
}
