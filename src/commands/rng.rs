//! `oddsmith rng`: the live generator's raw bytes, and tests of its scaled draws.

use std::io::{self, ErrorKind, IsTerminal, Write};

use miette::{IntoDiagnostic, WrapErr, miette};
use oddsmith_core::{Dice, Seed};
use oddsmith_entropy::EntropyPool;
use oddsmith_entropy::battery::{self, CONFIDENCE, LiveDraws, MIN_SAMPLES, Outcome};
use serde_json::json;

use crate::arguments::{count_in, parse_rounds};

const CHUNK_WORDS: usize = 8192;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  oddsmith rng --test\n  oddsmith rng | dieharder -g 200 -a\n  \
                        oddsmith rng --bytes 1000000 --seed 5eed > sample.bin")]
pub struct Args {
    /// Test range, weighted, shuffle and several-at-once draws at 99 % confidence
    #[arg(long)]
    test: bool,
    /// Samples for each test
    #[arg(long, requires = "test", value_name = "N", default_value_t = 1_000_000,
          value_parser = count_in(MIN_SAMPLES..=1_000_000_000))]
    samples: u64,
    /// Print one JSON object, with the results of --test
    #[arg(long, requires = "test")]
    json: bool,
    /// Stop after this many bytes [default: when the reader stops]
    #[arg(long, conflicts_with = "test", value_name = "N", value_parser = parse_rounds)]
    bytes: Option<u64>,
    /// Start a new round, with its own seed, after this many 8-byte words, as live play does
    #[arg(long, conflicts_with = "test", value_name = "N", value_parser = parse_rounds)]
    words_per_round: Option<u64>,
    /// 1 to 64 hex digits, to repeat a run [default: a new seed from the entropy pool]
    #[arg(long, value_name = "HEX")]
    seed: Option<Seed>,
}

pub fn run(args: Args) -> miette::Result<()> {
    let seed = match args.seed {
        Some(seed) => seed,
        None => EntropyPool::system().into_diagnostic()?.seed(),
    };
    let mut out = io::stdout().lock();
    if !args.test {
        if out.is_terminal() {
            let help = "pipe them into a battery or a file, or run `oddsmith rng --test`";
            return Err(miette!(help = help, "raw bytes would garble the terminal"));
        }
        return unless_closed(stream(&mut out, seed, &args));
    }
    let outcomes = battery::run(&mut LiveDraws::new(seed), args.samples);
    let passed = outcomes.iter().all(|outcome| outcome.passed);
    unless_closed(if args.json {
        let report = json!({
            "seed": seed, "samples": args.samples, "confidence": CONFIDENCE, "passed": passed, "tests": outcomes,
        });
        writeln!(out, "{report}")
    } else {
        print_outcomes(&mut out, &outcomes, seed, args.samples)
    })?;
    let help = "fair dice fail 1 run in 100: run it again with a new seed. A true bias fails again, and worse with more samples";
    if passed { Ok(()) } else { Err(miette!(help = help, "the draws failed at 99 % confidence")) }
}

/// A battery closes the pipe when it has read enough.
fn unless_closed(written: io::Result<()>) -> miette::Result<()> {
    match written {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        other => other.into_diagnostic().wrap_err("cannot write to standard output"),
    }
}

fn stream(out: &mut impl Write, seed: Seed, args: &Args) -> io::Result<()> {
    let round_seed = |nonce| if args.words_per_round.is_some() { seed.for_round("", nonce) } else { seed };
    let (mut nonce, mut dice) = (0, Dice::new(&round_seed(0)));
    let mut left = args.bytes.unwrap_or(u64::MAX);
    let mut chunk = vec![[0; 8]; CHUNK_WORDS];
    while left > 0 {
        for word in &mut chunk {
            if Some(dice.position()) == args.words_per_round {
                nonce += 1;
                dice = Dice::new(&round_seed(nonce));
            }
            *word = dice.word().to_le_bytes();
        }
        let length = left.min(CHUNK_WORDS as u64 * 8);
        out.write_all(&chunk.as_flattened()[..length as usize])?;
        left -= length;
    }
    out.flush()
}

fn print_outcomes(out: &mut impl Write, outcomes: &[Outcome], seed: Seed, samples: u64) -> io::Result<()> {
    writeln!(out, "{samples} samples a test, seed {}\n", seed.short())?;
    writeln!(out, "{:<44}{:>12}{:>9}{:>9}{:>10}", "Draw", "Chi-square", "Freedom", "p", "Adjusted")?;
    for Outcome { name, chi_square, degrees_of_freedom, p_value, adjusted_p_value, passed, .. } in outcomes {
        let verdict = if *passed { "ok" } else { "FAILED" };
        let figures =
            format!("{chi_square:>12.1}{degrees_of_freedom:>9}{p_value:>9.4}{adjusted_p_value:>10.4}");
        writeln!(out, "{name:<44}{figures}  {verdict}")?;
    }
    let passed = outcomes.iter().filter(|outcome| outcome.passed).count();
    writeln!(out, "\n{passed} of {} passed at 99 % confidence, with Holm's correction.", outcomes.len())
}
