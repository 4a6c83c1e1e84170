use crate::Numbers;
use oddsmith_arcade::Kind;
use oddsmith_core::Game;
use proptest::prelude::*;
use serde_json::{Value, json};

use super::{Table, text_of};

#[test]
fn the_template_is_the_shipped_game() {
    let template = Kind::load::<Numbers>(&crate::kind().template("numbers")).unwrap();
    assert_eq!(template.definition(), super::shipped("numbers").definition());
}

#[test]
fn numbers_that_contradict_each_other_are_all_reported() {
    let text =
        text_of("numbers").replace("\"min\": 14", "\"min\": 40").replace("\"lanes\": 7", "\"lanes\": 5");
    let report = Kind::load::<Numbers>(&text).unwrap_err().to_string();
    for part in ["min is 40, above the max of 32", "6 tickets fall at once", "add lanes"] {
        assert!(report.contains(part), "{part} is not in:\n{report}");
    }
}

/// Each number of the file at either end of its range, or as shipped.
fn edge_files() -> impl Strategy<Value = Value> {
    prop::collection::vec(0..3usize, 32).prop_map(|mut picks| {
        let schema = crate::kind().schema();
        let mut file: Value = serde_json::from_str(&text_of("numbers")).unwrap();
        for (part, name) in
            [("clock", "Clock"), ("opening", "Opening"), ("tickets", "Tickets"), ("settlement", "Terms")]
        {
            for (key, field) in schema["$defs"][name]["properties"].as_object().unwrap() {
                if let Some(edge) = field.get(["minimum", "maximum", "neither"][picks.pop().unwrap()]) {
                    file[part][key] = edge.clone();
                }
            }
        }
        file["opening"]["max"] = json!(file["opening"]["max"].as_u64().max(file["opening"]["min"].as_u64()));
        file
    })
}

proptest! {
    #![proptest_config(oddsmith_testkit::seeded(120))]

    #[test]
    fn any_file_that_loads_can_be_played(file in edge_files(), bot in prop::sample::select(&["random", "human", "expert"][..])) {
        if let Ok(game) = Kind::load::<Numbers>(&file.to_string()) {
            let table = Table::play(&game, bot, 1);
            prop_assert!(game.objective(&table.state) >= table.receipt().kept);
            prop_assert_eq!(game.curves().len(), 1);
        }
    }
}
