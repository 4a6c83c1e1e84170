//! The public names of this build, one a line.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use oddsmith_testkit::repo_path;
use serde_json::Value;

use super::{names_in, read_json};
use crate::{run, run_json};

type Names = BTreeSet<String>;

/// Their `--json` keys are pinned, two levels deep.
const REPORTS: [&str; 9] = [
    "list",
    "api-key",
    "check games/workshop",
    "analyze games/workshop",
    "simulate games/workshop --rounds 1000 --seed 1",
    "simulate games/numbers --rounds 4 --seed 1 --bot idle",
    "replay replays/workshop.json",
    "verify replays/workshop.json",
    "verify replays/numbers.json",
];

fn members(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

/// An old name that lives on as an alias is still offered.
fn add_command(names: &mut Names, command: &clap::Command, path: &str) {
    names.insert(path.into());
    for argument in command.get_arguments() {
        let long = argument.get_long().into_iter().chain(argument.get_all_aliases().unwrap_or_default());
        let short =
            argument.get_short().into_iter().chain(argument.get_all_short_aliases().unwrap_or_default());
        for flag in long.map(|name| format!("--{name}")).chain(short.map(|name| format!("-{name}"))) {
            names.insert(format!("{path} {flag}"));
        }
        names.extend(argument.get_env().map(|name| format!("{path} ${}", name.display())));
    }
    for inner in command.get_subcommands() {
        for name in inner.get_all_aliases().chain([inner.get_name()]) {
            add_command(names, inner, &format!("{path} {name}"));
        }
    }
}

/// The keys and the fixed words anywhere in a JSON Schema.
fn add_schema(names: &mut Names, schema: &Value, owner: &str) {
    names.extend(members(&schema["properties"]).map(|(key, _)| format!("{owner} .{key}")));
    let words = items(&schema["enum"]).chain([&schema["const"]]).filter(|word| word.is_string());
    names.extend(words.map(|word| format!("{owner} {word}")));
    for inner in members(schema).map(|(_, inner)| inner).chain(items(schema)) {
        add_schema(names, inner, owner);
    }
}

fn add_api(names: &mut Names) {
    let document = read_json(&repo_path("docs/openapi.json"));
    for (path, methods) in members(&document["paths"]) {
        for (method, operation) in members(methods) {
            let route = format!("route {} {path}", method.to_uppercase());
            names.insert(format!("{route} {}", operation["operationId"]));
            for parameter in items(&operation["parameters"]) {
                names.insert(format!("{route} ?{}", parameter["name"].as_str().unwrap()));
            }
        }
    }
    for (name, schema) in members(&document["components"]["schemas"]) {
        add_schema(names, schema, &format!("api {name}"));
    }
}

fn add_keys(names: &mut Names, report: &Value, path: &str, depth: u32) {
    for (key, inner) in members(report).chain(items(report).flat_map(members)) {
        names.insert(format!("{path}.{key}"));
        // A simulation names only the metrics that its sample met.
        if depth > 1 && key != "metrics" {
            add_keys(names, inner, &format!("{path}.{key}"), depth - 1);
        }
    }
}

/// Reads an index of `export { … } from` and `export * from` statements.
fn add_exports(names: &mut Names, folder: &Path) {
    let text = fs::read_to_string(folder.join("index.ts")).unwrap();
    for statement in format!("\n{text}").split("\nexport ").skip(1) {
        if let Some(rest) = statement.strip_prefix("* from \"") {
            add_exports(names, &folder.join(rest.split('"').next().unwrap()));
            continue;
        }
        let list = statement.split(['{', '}']).nth(1).expect("an index only exports lists");
        let exported = list.split(',').filter_map(|entry| entry.split_whitespace().last());
        names.extend(exported.map(|name| format!("npm {name}")));
    }
}

/// `folder` is a copy of a recording, whose files the commands are run on.
pub fn names(folder: &Path) -> Names {
    let mut names = Names::new();
    add_command(&mut names, &oddsmith::command_line(), "oddsmith");
    add_api(&mut names);
    add_exports(&mut names, &repo_path("web/src"));
    let manifest = read_json(&repo_path("web/package.json"));
    names.extend(members(&manifest["exports"]).map(|(path, _)| format!("npm {path:?}")));
    for words in REPORTS.map(|words| words.split(' ').collect::<Vec<_>>()) {
        add_keys(&mut names, &run_json(folder, &words), &format!("json {} ", words[0]), 2);
    }
    let recorded = read_json(&folder.join("games.json"));
    let kind_of = |id: &String| recorded["played"][id]["rules"]["kind"].as_str().unwrap();
    for kind in names_in(&folder.join("games")).iter().map(kind_of).collect::<BTreeSet<_>>() {
        let schema = serde_json::from_str(&run(folder, &["schema", "--kind", kind]).unwrap()).unwrap();
        add_schema(&mut names, &schema, &format!("file {kind}"));
    }
    names
}
