//! Helpers shared by the workspace's test suites.

mod postgres;

mod conformance;
pub mod games;
mod mutation;
mod playthrough;
mod script;

use std::io::Write;
use std::path::{Path, PathBuf};

pub use conformance::assert_conforms;
pub use mutation::Mutator;
pub use playthrough::playthrough;
pub use postgres::Postgres;
use proptest::test_runner::{Config, RngSeed};

/// A path from the repository's root.
pub fn repo_path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(relative)
}

/// Fails unless the committed file holds `expected`. With `UPDATE_GOLDEN=1` it rewrites the file instead,
/// unless that is in a `fixtures` folder, where it stands for what users have stored.
pub fn assert_committed(relative: &str, expected: &str) {
    let path = repo_path(relative);
    let is_frozen = relative.contains("/fixtures/") && path.exists();
    let fix = match is_frozen {
        true => "A fixture is never rewritten: see docs/compatibility.md.",
        false => "If the change is meant, run the test again with UPDATE_GOLDEN=1.",
    };
    if std::env::var_os("UPDATE_GOLDEN").is_some() && !is_frozen {
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, expected).unwrap();
    }
    let found = std::fs::read_to_string(&path).unwrap_or_default().replace("\r\n", "\n");
    let line = found.lines().zip(expected.lines()).take_while(|(a, b)| a == b).count();
    assert!(
        found == expected,
        "{relative} is missing or differs at line {}:\n  committed: {:?}\n  produced:  {:?}\n{fix}",
        line + 1,
        found.lines().nth(line),
        expected.lines().nth(line),
    );
}

/// Names a suite that this machine cannot run. Under `CI=true` that is a failure.
pub fn skip(suite: &str, reason: &str) {
    assert!(std::env::var("CI").as_deref() != Ok("true"), "CI may not skip {suite}: {reason}");
    // Written past the test harness, which hides the output of passing tests.
    let _ = writeln!(std::io::stderr(), "SKIPPED {suite}: {reason}");
}

/// Property-test settings that give the same cases on every run. `PROPTEST_CASES` asks for more.
pub fn seeded(cases: u32) -> Config {
    let cases = std::env::var("PROPTEST_CASES").ok().and_then(|text| text.parse().ok()).unwrap_or(cases);
    Config { cases, rng_seed: RngSeed::Fixed(0x0dd5), failure_persistence: None, ..Config::default() }
}

/// Collects the TypeScript declarations of wire types into one module.
pub struct TypeScript {
    config: ts_rs::Config,
    text: String,
}

impl TypeScript {
    /// Starts a module generated from the named crate.
    pub fn generated_from(source: &str) -> Self {
        Self {
            config: ts_rs::Config::new().with_large_int("number"),
            text: format!("// Generated from the Rust types of {source}. Do not edit.\n"),
        }
    }

    /// Appends one type.
    pub fn with<T: ts_rs::TS>(mut self) -> Self {
        self.text += &format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
        self
    }

    /// The drift check: see [`assert_committed`].
    pub fn assert_committed(self, relative: &str) {
        let lines: Vec<&str> = self.text.lines().map(str::trim_end).collect();
        assert_committed(relative, &(lines.join("\n") + "\n"));
    }
}
