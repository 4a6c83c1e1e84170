//! Records a release: plays on this build, and keeps what that leaves behind.

use std::fs;
use std::io::Write;
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;
use oddsmith::core::Digest;
use oddsmith_testkit::{Postgres, repo_path};
use serde_json::{Value, json};

use super::databases::{Store, output_of, revisit, serve};
use super::playing::play_everything;
use super::{copy_folder, copy_of, games, names_in, read_json, surface};
use crate::run;
use crate::support::API_KEY;

/// A slot on tables, whose meter fills and whose pick comes often.
const WORKSHOP: [(&str, &str); 4] = [
    (
        "game.json",
        r#"{
  "format": 1,
  "id": "workshop",
  "grid": { "reels": 3, "rows": 2 },
  "symbols": ["RED", "FADE", "SHARED", "HOLE"],
  "reels": { "strips": "reels.csv" },
  "mechanics": { "type": "lines", "lines": "lines.csv" },
  "cost": 10,
  "paytable": "pays.csv",
  "features": [
    { "id": "meter", "symbol": "HOLE", "size": 100, "prize": 4 },
    { "id": "pick", "symbol": "SHARED", "picks": 2, "tiles": [{ "value": 1, "count": 3 }, { "value": 5 }] }
  ]
}
"#,
    ),
    (
        "reels.csv",
        "R1,R2,R3\nRED,FADE,HOLE\nHOLE,RED,FADE\nFADE,SHARED,RED\nSHARED,HOLE,FADE\nFADE,FADE,SHARED\n",
    ),
    ("lines.csv", "Line,Reel 1,Reel 2,Reel 3\n1,0,0,0\n2,1,1,1\n"),
    ("pays.csv", "Symbol,3\nRED,100\nFADE,37\n"),
];

/// Moves every deadline to the year 2200, so that a test finds the same on any day.
const NO_DEADLINES: &str = "UPDATE sessions SET expires_at = 7258118400000; \
    UPDATE free_rounds SET expires_at = 7258118400000; \
    UPDATE players SET seen_at = 7258118400000; \
    UPDATE rounds SET due_at = 7258118400000 WHERE status = 'open';";

fn write(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

fn write_json(path: &Path, value: &Value) {
    write(path, &(oddsmith::gamefile::to_pretty(value).trim_end().to_owned() + "\n"));
}

fn write_files(out: &Path) {
    for id in names_in(&repo_path("games")) {
        for file in ["game.json", "figures.json"].map(|name| format!("games/{id}/{name}")) {
            if let Ok(text) = fs::read_to_string(repo_path(&file)) {
                write(&out.join(file), &text);
            }
        }
    }
    for (name, text) in WORKSHOP {
        write(&out.join("games/workshop").join(name), text);
    }
    run(out, &["par", "games/workshop", "--out", "workshop-par.xlsx"]).unwrap();
    let config = json!({
        "format": 1,
        "playMoney": { "startingBalance": "2500.50" },
        "operators": [{ "id": "acme", "apiKeyHashes": [Digest::of(API_KEY.as_bytes())] }],
        "toggles": { "bigWin": { "calm": 1, "loud": 3 } },
    });
    write_json(&out.join("server.json"), &config);
}

/// A copy of the database that does not age.
fn freeze(desk: &Path, store: Store, database: &str) -> Vec<u8> {
    let Store::Postgres(postgres) = store else {
        output_of(desk, "sqlite3".as_ref(), &[database, &format!("{NO_DEADLINES} VACUUM INTO 'frozen'")]);
        return fs::read(desk.join("frozen")).unwrap();
    };
    let program = |name| postgres.programs().join(name);
    output_of(desk, &program("psql"), &["-X", "-c", NO_DEADLINES, database]);
    let dump = output_of(desk, &program("pg_dump"), &["--no-owner", "--no-privileges", database]);
    // Older versions of psql do not know `\restrict`.
    let is_noise =
        |line: &str| ["--", "\\restrict", "\\unrestrict", "\n"].iter().any(|start| line.starts_with(start));
    dump.split_inclusive('\n').filter(|line| !is_noise(line)).collect::<String>().into_bytes()
}

async fn record_database(out: &Path, store: Store) {
    let (desk, kept) = (copy_of(out), out.join(store.name()));
    let database = match store {
        Store::Sqlite => "live.sqlite".into(),
        Store::Postgres(postgres) => postgres.database(),
    };
    let server = serve(desk.path(), &database, &["--dev"]);
    let (tokens, exports) = play_everything(out, &server.address).await;
    write_json(&kept.join("tokens.json"), &tokens);
    for (game, export) in exports {
        write(&out.join(format!("replays/{game}.json")), &format!("{export}\n"));
    }
    drop(server);
    let mut packed = GzEncoder::new(fs::File::create(kept.join(store.file())).unwrap(), Compression::best());
    packed.write_all(&freeze(desk.path(), store, &database)).unwrap();
    packed.finish().unwrap();
    let found = revisit(copy_of(out).path(), store).await;
    let seats = || found["seats"].as_object().unwrap().values();
    for needed in ["openRound", "openRun"] {
        assert!(
            seats().filter(|seat| !seat[needed].is_null()).count() >= 2,
            "too few seats have an {needed}"
        );
    }
    write_json(&kept.join("found.json"), &found);
}

#[tokio::test]
#[ignore = "run by scripts/record-release.mjs"]
async fn record_this_release() {
    let version = concat!(env!("CARGO_PKG_VERSION_MAJOR"), ".", env!("CARGO_PKG_VERSION_MINOR"));
    let home = repo_path("tests/fixtures").join(version);
    assert!(!home.exists(), "release {version} is recorded already");
    let draft = tempfile::tempdir().unwrap();
    let out = draft.path();
    write_files(out);
    let measured = games::measure(copy_of(out).path());
    for (id, played) in measured["played"].as_object().unwrap() {
        let figures = out.join("games").join(id).join("figures.json");
        let is_current = !figures.exists() || read_json(&figures)["rules"] == played["rules"];
        assert!(is_current, "run `oddsmith figures games/{id}` first");
    }
    write_json(&out.join("games.json"), &measured);
    let postgres = Postgres::shared("recording a release").expect("a recording needs PostgreSQL");
    for store in [Store::Postgres(postgres), Store::Sqlite] {
        record_database(out, store).await;
    }
    let names: String = surface::names(copy_of(out).path()).into_iter().map(|name| name + "\n").collect();
    write(&out.join("surface.txt"), &names);
    copy_folder(out, &home);
}
