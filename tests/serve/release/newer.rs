//! A file from a later release is refused for its version, and not for whatever else has changed in it.

use std::fs;

use oddsmith::gamefile::Source;
use oddsmith_testkit::repo_path;

use super::{read_json, releases};
use crate::run;

#[test]
fn a_file_of_a_later_format_is_refused_as_that() {
    let release = releases().pop().unwrap();
    let folder = release.path();
    let transcript = read_json(&folder.join("replays/numbers.json"))["transcript"].to_string();
    fs::write(folder.join("transcript.json"), transcript).unwrap();
    fs::copy(repo_path("tests/fixtures/shard-1.json"), folder.join("shard.json")).unwrap();

    for (file, stamp, reshaped, command) in [
        ("server.json", "format", "operators", "serve games/numbers --port 0 --config server.json"),
        ("games/workshop/theme/theme.json", "format", "colors", "pack games/workshop"),
        ("games/workshop/game.json", "format", "grid", "check games/workshop"),
        ("games/numbers/game.json", "format", "title", "check games/numbers"),
        ("replays/workshop.json", "format", "entry", "verify replays/workshop.json"),
        ("replays/numbers.json", "format", "run", "verify replays/numbers.json"),
        ("transcript.json", "format", "opening", "replay transcript.json"),
        ("shard.json", "shardFormat", "counts", "merge shard.json"),
    ] {
        let mut later = Source::read(&folder.join(file)).unwrap().parse().unwrap().to_json();
        (later[stamp], later[reshaped]) = (999.into(), true.into());
        fs::write(folder.join(file), later.to_string()).unwrap();
        let refusal = run(folder, &command.split(' ').collect::<Vec<_>>()).unwrap_err();
        assert!(refusal.contains("newer") && !refusal.contains("expected"), "{file}: {refusal}");
    }
}
