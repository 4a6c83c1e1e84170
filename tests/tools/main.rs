//! The commands that work on files, run as a user runs them.

mod conformance;
mod damage;
mod figures;
mod flaws;
mod games;
mod help;
mod import;
mod lab;
mod manual;
mod modern;
mod pack;
mod par;
mod rng;
mod symbolicate;
mod tune;
mod tutorial;

use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

/// An empty folder to run commands in.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With a copy of one of the test cases as `game.json`.
    fn with_case(name: &str) -> Self {
        let desk = Self::new();
        std::fs::copy(in_repo(&format!("tests/cases/{name}.json")), desk.path("game.json")).unwrap();
        desk
    }

    /// With one of `examples/slot-features` as `game.json`.
    fn with_example(name: &str) -> Self {
        let desk = Self::new();
        std::fs::copy(in_repo(&format!("examples/slot-features/{name}.json")), desk.path("game.json"))
            .unwrap();
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    fn read_json(&self, name: &str) -> Value {
        serde_json::from_slice(&std::fs::read(self.path(name)).unwrap()).unwrap()
    }

    /// `words` are split at spaces.
    fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_oddsmith"));
        command.current_dir(self.0.path()).args(words.split_whitespace());
        command
    }

    #[track_caller]
    fn run(&self, words: &str) -> String {
        let output = self.command(words).output().unwrap();
        assert!(output.status.success(), "{words}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    fn json(&self, words: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{words} --json"))).unwrap()
    }

    /// The message of a command that must be refused, not crash.
    #[track_caller]
    fn refusal(&self, words: &str) -> String {
        let output = self.command(words).output().unwrap();
        assert!(matches!(output.status.code(), Some(1 | 2)), "{words}: {output:?}");
        String::from_utf8(output.stderr).unwrap()
    }

    fn rtp(&self, game: &str) -> f64 {
        self.json(&format!("analyze {game} --rtp-only"))["rtp"].as_f64().unwrap()
    }
}

fn in_repo(relative: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(relative)
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}
