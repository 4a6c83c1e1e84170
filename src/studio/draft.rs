//! The text that the page is working on: edits to it, and what it means.

use miette::miette;
use oddsmith_core::{AnyGame, Setup};
use oddsmith_gamefile::{Data, Node, Source};
use oddsmith_report::AnalysisReport;
use oddsmith_slot_math::Effort;
use oddsmith_slots::{Mechanic, Slot};
use serde::Deserialize;
use serde_json::{Value, json};

use super::rewrite::rewrite;
use crate::Registry;

/// Far deeper than any game file.
const MAX_PATH: usize = 16;
/// An edit waits for no longer a scan than this.
const QUICK_SECONDS: f64 = 0.01;

/// Sets the value at a path of keys and indexes. `null` takes a field away.
#[derive(Deserialize)]
pub struct Edit {
    path: Vec<String>,
    value: Value,
}

impl Edit {
    fn apply(self, root: &mut Value) -> Option<()> {
        let (last, parents) = self.path.split_last().filter(|_| self.path.len() <= MAX_PATH)?;
        let parent = parents.iter().try_fold(root, |value, step| child(value, step))?;
        match parent.as_object_mut() {
            Some(fields) if self.value.is_null() => drop(fields.shift_remove(last)),
            _ => *child(parent, last)? = self.value,
        }
        Some(())
    }
}

/// A missing field is made.
fn child<'a>(value: &'a mut Value, step: &str) -> Option<&'a mut Value> {
    match value {
        Value::Array(items) => items.get_mut(step.parse::<usize>().ok()?),
        Value::Object(_) | Value::Null => Some(&mut value[step]),
        _ => None,
    }
}

pub fn edited(text: &str, edits: Vec<Edit>) -> miette::Result<String> {
    let source = Source::new("", text);
    if edits.is_empty() {
        return Ok(source.text);
    }
    let not_json = || miette!(help = "mend it under Source first", "the file is not JSON");
    let mut value = source.parse().map_err(|_| not_json())?.to_json();
    for edit in edits {
        let path = edit.path.join(".");
        edit.apply(&mut value).ok_or_else(|| miette!(help = "reload the page", "the file has no {path}"))?;
    }
    rewrite(&source.text, &value).ok_or_else(not_json)
}

/// The draft's `text`, its `value`, its `problems` and, if its rules are defined, its `game`.
pub fn describe(source: &Source, registry: &Registry) -> Value {
    let (game, problems) = registry.read(source);
    let game = game.map(|game| {
        let info = game.info();
        let modes: Vec<_> = info.wager.iter().flat_map(|wager| &wager.modes).map(|mode| &mode.id).collect();
        json!({
            "id": info.id, "kind": info.kind, "title": info.title, "profiles": info.profiles, "modes": modes,
            "quickFigures": quick_figures(game.as_ref()),
            "bots": game.bot_names(), "resolved": serde_json::from_str::<Value>(game.definition()).ok(),
        })
    });
    json!({
        "text": source.text,
        "value": source.parse().ok().map(|root| root.to_json()),
        "game": game,
        "problems": with_paths(source, problems.to_json()),
    })
}

/// The exact RTP of a line game's default set-up, which takes less time to solve than a worker takes to start.
fn quick_figures(game: &dyn AnyGame) -> Option<Value> {
    let rules = game.as_any().downcast_ref::<Slot>()?.rules(None).ok()?;
    if !matches!(rules.mechanic, Mechanic::Lines(_)) || rules.max_win.is_some() {
        return None;
    }
    let returns = oddsmith_slot_math::returns(rules, Effort::up_to(QUICK_SECONDS)).ok()?;
    Some(AnalysisReport::new(game.info(), &Setup::default(), rules).with_returns(returns).to_json())
}

/// Gives each of `check`'s problems the `path` of the value at its line and column.
pub fn with_paths(source: &Source, mut problems: Vec<Value>) -> Vec<Value> {
    let root = source.parse().ok();
    for problem in &mut problems {
        let offset = || {
            let [line, column] =
                ["line", "column"].map(|key| (problem[key].as_u64()? as usize).checked_sub(1));
            let start: usize = source.text.split_inclusive('\n').take(line?).map(str::len).sum();
            Some(start + source.text[start..].chars().take(column?).map(char::len_utf8).sum::<usize>())
        };
        problem["path"] =
            root.as_ref().zip(offset()).map_or(Vec::new(), |(root, at)| path_to(root, at)).into();
    }
    problems
}

fn path_to(mut node: &Node, offset: usize) -> Vec<String> {
    let mut path = Vec::new();
    loop {
        let holder = match &node.data {
            Data::List(items) => (items.iter().enumerate())
                .find(|(_, item)| (item.span.start..item.span.end).contains(&offset))
                .map(|(index, item)| (index.to_string(), item)),
            Data::Object(members) => (members.iter())
                .find(|member| (member.key_span.start..member.value.span.end).contains(&offset))
                .map(|member| (member.key.clone(), &member.value)),
            _ => None,
        };
        let Some((step, holder)) = holder else { return path };
        path.push(step);
        node = holder;
    }
}
