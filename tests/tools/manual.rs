//! The examples in the pages on the slot file and its figures.

use serde_json::Value;

use crate::{Desk, in_repo};

fn page(name: &str) -> String {
    std::fs::read_to_string(in_repo(name)).unwrap().replace("\r\n", "\n")
}

fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

#[test]
fn every_example_of_the_slot_file_passes_check_and_changes_the_game() {
    let (desk, page) = (Desk::new(), page("docs/slot-file.md"));
    let examples: Vec<Value> =
        blocks(&page, "json").map(|block| serde_json::from_str(block).unwrap()).collect();
    let mut rtps = Vec::new();
    for example in &examples {
        let mut game = examples[0].clone();
        example.as_object().unwrap().iter().for_each(|(key, value)| game[key] = value.clone());
        desk.write("game.json", game.to_string());
        desk.run("check game.json");
        let rtp =
            desk.rtp(if example["profiles"].is_null() { "game.json" } else { "game.json --profile low" });
        assert!(!example["stakes"].is_null() || !rtps.contains(&rtp), "{example} changes nothing");
        rtps.push(rtp);
    }
    assert!(rtps.len() > 12);
}

#[test]
fn every_example_of_the_modern_features_passes_check_and_changes_the_game() {
    let (desk, page) = (Desk::new(), page("docs/slot-features.md"));
    let examples: Vec<Value> =
        blocks(&page, "json").map(|block| serde_json::from_str(block).unwrap()).collect();
    let mut rtps = Vec::new();
    for example in &examples {
        let mut game = examples[0].clone();
        example.as_object().unwrap().iter().for_each(|(key, value)| game[key] = value.clone());
        desk.write("game.json", game.to_string());
        desk.run("check game.json");
        let rtp = desk.rtp(&format!(
            "game.json --rounds 20k{}",
            if game["modes"].is_null() { "" } else { " --mode buy" }
        ));
        assert!(!rtps.contains(&rtp), "{example} changes nothing");
        rtps.push(rtp);
    }
    assert!(rtps.len() > 18);
}

fn fields(schema: &Value) -> Vec<String> {
    let own = schema["properties"].as_object().into_iter().flat_map(|properties| properties.keys().cloned());
    let children = schema
        .as_object()
        .into_iter()
        .flat_map(|members| members.values())
        .chain(schema.as_array().into_iter().flatten());
    own.chain(children.flat_map(fields)).collect()
}

#[test]
fn every_field_of_the_schema_has_an_example() {
    let pages = page("docs/slot-file.md")
        + &page("docs/slot-features.md")
        + &page("docs/import.md")
        + &page("docs/lab.md");
    for field in fields(&serde_json::from_str(&Desk::new().run("schema")).unwrap()) {
        assert!(pages.contains(&format!("\"{field}\"")), "no example has {field:?}");
    }
}

#[test]
fn the_commands_for_figures_work_as_written() {
    let (desk, page) = (Desk::new(), page("docs/math.md"));
    let outputs: Vec<String> = blocks(&page, "sh")
        .flat_map(str::lines)
        .map(|line| desk.run(line.strip_prefix("oddsmith ").unwrap()))
        .collect();
    assert!(outputs.len() >= 6 && outputs.iter().all(|output| !output.is_empty()));
}

#[test]
fn links_between_pages_lead_somewhere() {
    let docs = std::fs::read_dir(in_repo("docs")).unwrap().map(|file| file.unwrap().path());
    for path in
        docs.chain([in_repo("README.md")]).filter(|path| path.extension().is_some_and(|end| end == "md"))
    {
        let text = std::fs::read_to_string(&path).unwrap();
        let prose: String = text.split("```").step_by(2).collect();
        for target in prose.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            assert!(
                target.contains("://") || path.parent().unwrap().join(target).exists(),
                "{path:?} links to {target}"
            );
        }
    }
}
