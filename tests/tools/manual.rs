//! The examples, commands and links of the manual.

use std::path::{Path, PathBuf};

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

/// Lays each example of a page over its first, checks it, and gives each such example with its RTP.
fn examples_with_rtps(name: &str, flags: impl Fn(&Value) -> &'static str) -> Vec<(Value, f64)> {
    let (desk, page) = (Desk::new(), page(name));
    let examples: Vec<Value> =
        blocks(&page, "json").map(|block| serde_json::from_str(block).unwrap()).collect();
    let with_rtp = |example: &Value| {
        let mut game = examples[0].clone();
        example.as_object().unwrap().iter().for_each(|(key, value)| game[key] = value.clone());
        desk.write("game.json", game.to_string());
        desk.run("check game.json");
        (example.clone(), desk.rtp(&format!("game.json {}", flags(&game))))
    };
    examples.iter().map(with_rtp).collect()
}

fn assert_each_changes_the_game(examples: &[(Value, f64)]) {
    for (at, (example, rtp)) in examples.iter().enumerate() {
        let is_new = examples[..at].iter().all(|(_, earlier)| earlier != rtp);
        assert!(is_new || !example["stakes"].is_null(), "{example} changes nothing");
    }
}

#[test]
fn every_example_of_the_slot_file_passes_check_and_changes_the_game() {
    let flags = |game: &Value| if game["profiles"].is_null() { "" } else { "--profile low" };
    let examples = examples_with_rtps("docs/slot-file.md", flags);
    assert_each_changes_the_game(&examples);
    assert!(examples.len() > 12);
}

#[test]
fn every_example_of_the_modern_features_passes_check_and_changes_the_game() {
    let flags =
        |game: &Value| if game["modes"].is_null() { "--rounds 20k" } else { "--rounds 20k --mode buy" };
    let examples = examples_with_rtps("docs/slot-features.md", flags);
    assert_each_changes_the_game(&examples);
    assert!(examples.len() > 18);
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

fn all_pages() -> Vec<PathBuf> {
    let folders = ["docs", "docs/games", "examples/full-screen", "examples/orchard", "."];
    let files = folders.iter().flat_map(|folder| std::fs::read_dir(in_repo(folder)).unwrap());
    let paths = files.map(|file| file.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|end| end == "md")).collect()
}

fn prose(path: &Path) -> String {
    std::fs::read_to_string(path).unwrap().split("```").step_by(2).collect()
}

/// A heading's anchor, as GitHub makes it.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.chars().filter(|letter| letter.is_alphanumeric() || "-_".contains(*letter)).collect()
}

#[test]
fn links_between_pages_lead_to_a_file_and_a_heading() {
    for path in all_pages() {
        let text = prose(&path);
        let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.parent().unwrap().join(file) };
            assert!(target.exists(), "{path:?} links to {link}");
            let is_there = heading.is_empty()
                || prose(&target).lines().any(|line| line.starts_with('#') && anchor(line) == heading);
            assert!(is_there, "{path:?} links to {link}");
        }
    }
}

#[test]
fn every_command_of_the_manual_uses_flags_that_exist() {
    let mut count = 0;
    for path in all_pages() {
        let text = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
        count += blocks(&text, "sh").map(crate::help::assert_commands_parse).sum::<usize>();
    }
    assert!(count > 50);
}
