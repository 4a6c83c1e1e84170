//! The server's commands, run as an operator runs them.

mod commands;
mod kill;
mod release;
mod runs;
mod site;
mod slots;
mod socket;
mod support;

use std::path::Path;

use serde_json::Value;

/// A slot whose figures take no time, so that a server starts at once.
const GAME: &str = r#"{
  "id": "tiny",
  "grid": { "reels": 3, "rows": 1 },
  "symbols": ["A", "B"],
  "reels": { "strips": [["A", "B"], ["A", "B"], ["A", "B"]] },
  "mechanics": { "type": "lines", "lines": [[0, 0, 0]] },
  "paytable": { "A": { "3": 5 }, "B": { "3": 2 } }
}"#;

fn folder_with_game() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("tiny.json"), GAME).unwrap();
    folder
}

/// Standard output if the command succeeds, or else standard error.
fn run(folder: &Path, arguments: &[&str]) -> Result<String, String> {
    let output = support::oddsmith(folder, arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

fn run_json(folder: &Path, arguments: &[&str]) -> Value {
    serde_json::from_str(&run(folder, &[arguments, &["--json"]].concat()).unwrap()).unwrap()
}
