//! `oddsmith pack`. It draws into the user's cache, where the browser's tests find the same themes.

use oddsmith_testkit::{repo_path, skip};
use serde_json::{Value, json};

use crate::Desk;

#[test]
fn every_shipped_theme_packs_within_the_budget() {
    if !repo_path("web/node_modules/@fontsource").exists() {
        return skip("the shipped themes", "run `npm ci` in web/");
    }
    let games = std::fs::read_dir(repo_path("games")).unwrap().map(Result::unwrap);
    let themed: Vec<_> = games.filter(|game| game.path().join("theme").exists()).collect();
    assert!(!themed.is_empty());
    for id in themed.iter().map(|game| game.file_name().into_string().unwrap()) {
        let desk = Desk::new();
        let report = desk.json(&format!("pack {id} --out out --theme-key key.pem"));
        assert_eq!([&report["warnings"], &report["generatedSymbols"]], [&json!([]); 2], "{id}");
        // The scripts have the other 300 KB.
        assert!(report["bytesBeforeFirstSpin"].as_u64().unwrap() < 1_200_000, "{report}");
        let manifest: Value =
            desk.read_json("out/manifest.json")["payload"].as_str().unwrap().parse().unwrap();
        for (name, art) in manifest["symbols"].as_object().unwrap() {
            assert!(art["blank"] == true || art["win"].is_object(), "{name} of {id} has no win loop");
        }
    }
}
