//! What each release stored and offered, opened by this build. A recording is never changed: a failure here is a
//! broken promise of docs/compatibility.md.

mod databases;
mod games;
mod newer;
mod playing;
mod record;
mod surface;

use std::fs;
use std::path::Path;

use oddsmith_testkit::{Postgres, repo_path};
use serde_json::Value;
use tempfile::TempDir;

use self::databases::Store;
use crate::run_json;

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.retain(|name| !name.starts_with('.'));
    names.sort();
    names
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for name in names_in(from) {
        let (from, to) = (from.join(&name), to.join(&name));
        if from.is_dir() {
            copy_folder(&from, &to);
        } else {
            fs::copy(from, to).unwrap();
        }
    }
}

fn read_json(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

/// A copy to work in. Its workshop slot wears the packer's fixture of a theme.
fn copy_of(recording: &Path) -> TempDir {
    let copy = tempfile::tempdir().unwrap();
    copy_folder(recording, copy.path());
    copy_folder(&repo_path("crates/pack/tests/fixtures/theme-v1"), &copy.path().join("games/workshop/theme"));
    copy
}

/// A copy of each release's recording.
fn releases() -> Vec<TempDir> {
    let fixtures = repo_path("tests/fixtures");
    let versions = names_in(&fixtures).into_iter().filter(|name| name.starts_with(char::is_numeric));
    let copies: Vec<_> = versions.map(|version| copy_of(&fixtures.join(version))).collect();
    assert!(!copies.is_empty(), "no release is recorded");
    copies
}

/// Objects may gain keys, and fractions may differ in their last digits. All else must be as it was recorded.
fn assert_kept(recorded: &Value, found: &Value, place: &str) {
    match (recorded, found) {
        (Value::Object(recorded), Value::Object(found)) => {
            for (key, value) in recorded {
                let kept = found.get(key).unwrap_or_else(|| panic!("{place}/{key} is gone"));
                assert_kept(value, kept, &format!("{place}/{key}"));
            }
        }
        (Value::Array(recorded), Value::Array(found)) if recorded.len() == found.len() => {
            for (at, (recorded, found)) in recorded.iter().zip(found).enumerate() {
                assert_kept(recorded, found, &format!("{place}/{at}"));
            }
        }
        (Value::Number(was), Value::Number(is)) if was.is_f64() => {
            let (was, is) = (was.as_f64().unwrap(), is.as_f64().unwrap());
            assert!((was - is).abs() <= 1e-9 * was.abs(), "{place} was {was}, and is {is}");
        }
        _ => assert!(recorded == found, "{place} was {recorded}, and is {found}"),
    }
}

async fn assert_databases_open(store: Store) {
    for release in releases() {
        let recorded = read_json(&release.path().join(store.name()).join("found.json"));
        assert_kept(&recorded, &databases::revisit(release.path(), store).await, store.name());
    }
}

#[tokio::test]
async fn every_sqlite_database_is_served_and_its_open_rounds_end_as_they_did() {
    assert_databases_open(Store::Sqlite).await;
}

#[tokio::test]
async fn every_postgres_database_is_served_and_its_open_rounds_end_as_they_did() {
    if let Some(postgres) = Postgres::shared("released PostgreSQL databases") {
        assert_databases_open(Store::Postgres(postgres)).await;
    }
}

#[test]
fn every_game_file_gives_its_figures_and_its_rounds() {
    for release in releases() {
        let recorded = read_json(&release.path().join("games.json"));
        assert_kept(&recorded, &games::measure(release.path()), "games.json");
    }
}

#[test]
fn every_game_has_a_replay_that_verifies() {
    for release in releases() {
        let folder = release.path();
        for game in names_in(&folder.join("games")) {
            let file = format!("replays/{game}.json");
            assert_eq!(run_json(folder, &["verify", &file])["verified"], true, "{file}");
        }
    }
}

#[test]
fn no_public_name_is_gone() {
    for release in releases() {
        let offered = surface::names(release.path());
        let recorded = fs::read_to_string(release.path().join("surface.txt")).unwrap();
        let gone: Vec<_> = recorded.lines().filter(|name| !offered.contains(*name)).collect();
        assert!(gone.is_empty(), "deprecate these, and keep them working: {gone:#?}");
    }
}
