//! What one table says when it is read as a whole.

use std::collections::BTreeSet;

use oddsmith_core::Table;
use serde_json::json;

use super::shape::Shape;
use crate::words::{figure, grouped};
use crate::{Finding, FindingKind};

/// An entry is a bargain if it gives this many times more for its effort than the next best.
const BARGAIN: f64 = 4.0;
/// A reward that grows this many times over at one price has run away from it.
const RUNAWAY: i64 = 10;
const MAX_LISTED: usize = 12;

fn listed(values: impl ExactSizeIterator<Item = impl ToString>) -> String {
    let more = if values.len() > MAX_LISTED { ", …" } else { "" };
    values.take(MAX_LISTED).map(|value| value.to_string()).collect::<Vec<_>>().join(", ") + more
}

fn shape(name: &str, values: &[i64]) -> Option<Finding> {
    let shape = Shape::of(values)?;
    let (shown, formula) = (listed(values.iter()), shape.describe());
    if shape.breaks.is_empty() {
        let message = format!("{name}: {shown} are {formula}.");
        return Some(Finding::new(FindingKind::Shape, name, message, json!({ "shape": shape.name() })));
    }
    let broken = |&at: &usize| {
        format!("entry {at} is {} where the rest imply {}", grouped(values[at]), grouped(shape.fitted[at]))
    };
    let message =
        format!("{name}: {}. Otherwise the values are {formula}.", listed(shape.breaks.iter().map(broken)));
    let figures = json!({ "shape": shape.name(), "entries": shape.breaks });
    Some(Finding::new(FindingKind::BrokenShape, name, message, figures))
}

fn trend(what: &str, values: &[i64]) -> String {
    let ends = format!("from {} to {}", grouped(values[0]), grouped(values[values.len() - 1]));
    match Shape::of(values).filter(|shape| shape.breaks.is_empty()) {
        _ if values.iter().all(|&value| value == values[0]) => {
            format!("{what} stays at {}", grouped(values[0]))
        }
        Some(shape) => format!("{what} {}, {ends}", shape.growth()),
        None => format!("{what} goes {ends}"),
    }
}

fn against_effort(Table { name, values, effort, .. }: &Table, findings: &mut Vec<Finding>) {
    let entries = || values.iter().zip(effort).enumerate();
    let free: Vec<usize> =
        entries().filter(|&(_, (&value, &effort))| value > 0 && effort <= 0).map(|(at, _)| at).collect();
    if let Some(&first) = free.first() {
        let all = if free.len() == 1 {
            String::new()
        } else {
            format!(" The free entries are {}.", listed(free.iter()))
        };
        let message =
            format!("{name}: entry {first} is free: it gives {} for no effort.{all}", grouped(values[first]));
        findings.push(Finding::new(FindingKind::Free, name, message, json!({ "entries": free })));
    }
    let mut rates: Vec<(usize, f64)> = entries()
        .filter(|&(_, (_, &effort))| effort > 0)
        .map(|(at, (&value, &effort))| (at, value as f64 / effort as f64))
        .collect();
    if let ([(0, first), .., (_, last)], true) = (rates.as_slice(), effort.is_sorted()) {
        let message = format!(
            "{name}: {}, while {}. The reward for a unit of effort goes from {} to {}.",
            trend("the effort", effort),
            trend("the reward", values),
            figure(*first),
            figure(*last)
        );
        let figures = json!({ "effortShape": Shape::of(effort).map(|shape| shape.name()), "firstRate": first, "lastRate": last });
        findings.push(Finding::new(FindingKind::RewardForEffort, name, message, figures));
    }
    if effort.is_sorted_by(|a, b| a < b) && values.last() > values.first() && Shape::of(effort).is_some() {
        let points: Vec<_> = effort.iter().copied().zip(values.iter().copied()).collect();
        findings.extend(super::cliffs(&format!("{name} by effort"), &points));
    }
    let (first, last) = (values[0], values[values.len() - 1]);
    if effort[0] > 0
        && effort.iter().all(|&each| each == effort[0])
        && values.is_sorted()
        && first > 0
        && last / first >= RUNAWAY
    {
        let message = format!(
            "{name}: the later entries are all but free. The effort stays at {} while the reward grows from {} to {}.",
            grouped(effort[0]),
            grouped(first),
            grouped(last)
        );
        findings.push(Finding::new(FindingKind::Free, name, message, json!({ "times": last / first })));
    }
    rates.sort_by(|a, b| b.1.total_cmp(&a.1));
    // On a steep ladder every entry is far ahead of the next, and none stands out.
    if let [(at, best), (_, second), (_, third), ..] = rates[..]
        && third > 0.0
        && best / second >= BARGAIN * (second / third).sqrt().max(second / third / 2.0)
    {
        let message = format!(
            "{name}: entry {at} is a bargain. It gives {} for an effort of {}, which is {} times the rate of the next best.",
            grouped(values[at]),
            grouped(effort[at]),
            figure(best / second)
        );
        findings.push(Finding::new(
            FindingKind::Bargain,
            name,
            message,
            json!({ "entry": at, "times": best / second }),
        ));
    }
}

fn payments(Table { name, values, times_paid, .. }: &Table, findings: &mut Vec<Finding>) {
    let pays = || values.iter().zip(times_paid).map(|(&value, &times)| i128::from(value) * i128::from(times));
    let (total, last) = (pays().fold(0, i128::saturating_add), pays().next_back().unwrap_or(0));
    let count: i128 = times_paid.iter().map(|&times| i128::from(times)).sum();
    if total > 0 {
        let share = last as f64 / total as f64;
        let percent = if share < 1e-3 { figure(share * 100.0) } else { format!("{:.2}", share * 100.0) };
        let message = format!(
            "{name}: the cleanest way to the last entry pays {} in {} payments. The last entry's {} is {percent} % of that.",
            grouped(total),
            grouped(count),
            grouped(last)
        );
        let figures = json!({ "total": total as f64, "payments": count as f64, "lastShare": share });
        findings.push(Finding::new(FindingKind::Total, name, message, figures));
    }
    for at in (0..values.len()).filter(|&at| times_paid[at] == 0 && values[at] != 0) {
        let which = if at == 0 { "the first entry (0)".into() } else { format!("entry {at}") };
        let message =
            format!("{name}: {which} is never paid, so its value of {} has no effect.", grouped(values[at]));
        findings.push(Finding::new(FindingKind::Unpaid, name, message, json!({ "entries": [at] })));
    }
}

pub(super) fn read(table: &Table) -> Vec<Finding> {
    let mut findings = Vec::from_iter(shape(&table.name, &table.values));
    let is_known = |column: &[i64]| !column.is_empty() && column.len() == table.values.len();
    if is_known(&table.effort) {
        findings.extend(
            shape(&format!("{} (effort)", table.name), &table.effort).filter(|finding| finding.is_flaw),
        );
        against_effort(table, &mut findings);
    }
    if is_known(&table.times_paid) {
        payments(table, &mut findings);
    }
    findings
}

/// The entries that no run paid, in a table whose payments are marked.
pub(super) fn unseen(table: &Table, paid: &BTreeSet<usize>, runs: usize) -> Option<Finding> {
    let unpaid: Vec<usize> =
        (0..table.values.len()).filter(|at| !paid.contains(at) && table.values[*at] != 0).collect();
    let which = if unpaid.len() == 1 { "entry" } else { "entries" };
    let message =
        format!("{}: never paid in {} runs: {which} {}.", table.name, grouped(runs), listed(unpaid.iter()));
    let figures = json!({ "entries": unpaid, "runs": runs });
    (!paid.is_empty() && !unpaid.is_empty())
        .then(|| Finding::new(FindingKind::Unpaid, &table.name, message, figures))
}
