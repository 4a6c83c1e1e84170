//! The published schema describes the file that the reader takes.

use serde_json::{Value, json};

/// The fixture of format 1, which uses every field.
pub fn every_field() -> Value {
    serde_json::from_str(include_str!("../fixtures/format-1.json")).unwrap()
}

fn schema() -> Value {
    serde_json::from_str(oddsmith_slots::SCHEMA).unwrap()
}

pub fn validator() -> impl Fn(&Value) -> bool {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("urn:slot", schema()).unwrap();
    let index = compiler.compile("urn:slot", &mut schemas).unwrap();
    move |game| schemas.validate(game, index).is_ok()
}

#[test]
fn the_fixture_of_format_1_opens() {
    assert_eq!(crate::slot(&every_field()).setups().count(), 2);
}

#[test]
fn the_schema_accepts_good_files_and_refuses_bad_ones() {
    let is_valid = validator();
    assert!(is_valid(&every_field()));
    for file in std::fs::read_dir(oddsmith_testkit::repo_path("tests/cases"))
        .unwrap()
        .map(|file| file.unwrap().path())
    {
        let game = serde_json::from_str(&std::fs::read_to_string(&file).unwrap()).unwrap();
        assert_eq!(is_valid(&game), !file.to_string_lossy().ends_with(".expected.json"), "{file:?}");
    }
    for changes in [
        json!({ "maxwin": 1 }),
        json!({ "paytable": { "A": { "three": 1 } } }),
        json!({ "features": [{ "id": "cascades", "spins": 1 }] }),
    ] {
        assert!(!is_valid(&crate::with(&every_field(), changes)));
    }
}

#[test]
fn the_schema_and_the_reader_know_the_same_fields() {
    let objects = [
        ("", ""),
        ("/grid", "/properties/grid"),
        ("/reels/sets/0", "/$defs/reelSet"),
        ("/mechanics", "/properties/mechanics"),
        ("/combos/0", "/$defs/combos/items"),
        ("/wilds/0", "/$defs/wilds/items"),
        ("/scatters/0", "/$defs/scatters/items"),
        ("/features/0", "/$defs/cascades"),
        ("/features/1", "/$defs/freeGames"),
        ("/features/2", "/$defs/holdAndSpin"),
        ("/features/2/values/0", "/$defs/holdAndSpin/properties/values/items"),
        ("/profiles/low", "/properties/profiles/additionalProperties"),
    ];
    for (in_game, in_schema) in objects {
        let mut game = every_field();
        game.pointer_mut(in_game).unwrap()["zzzz"] = json!(1);
        let problems = oddsmith_slots::read_text(&game.to_string()).err().unwrap();
        let mut read: Vec<&str> =
            problems.list()[0].fix.trim_start_matches("use one of: ").split(", ").collect();
        let schema = schema();
        let mut described: Vec<&str> = schema.pointer(in_schema).unwrap()["properties"]
            .as_object()
            .unwrap()
            .keys()
            .map(String::as_str)
            .collect();
        read.sort_unstable();
        described.sort_unstable();
        assert_eq!(read, described, "{in_game}");
    }
}

#[test]
fn the_schema_and_the_reader_know_the_same_features() {
    let fix = |feature: Value| {
        let game = crate::with(&every_field(), json!({ "features": [feature] }));
        oddsmith_slots::read_text(&game.to_string())
            .err()
            .unwrap()
            .list()
            .iter()
            .map(|problem| problem.fix.clone())
            .collect::<Vec<_>>()
    };
    let (schema, known) = (schema(), fix(json!("zzzz")).concat());
    let known =
        known.split_once("the features here are ").unwrap().1.split_once("bigWinCelebration").unwrap().0;
    for id in known.split_terminator(", ") {
        let fields =
            schema["$defs"][id]["properties"].as_object().unwrap_or_else(|| panic!("{id} has no schema"));
        let fields: Vec<&str> = fields.keys().map(String::as_str).collect();
        let listed = format!("use one of: {}", fields.join(", "));
        assert!(fix(json!({ "id": id, "zzzz": 1 })).contains(&listed), "{id} does not {listed}");
    }
}
