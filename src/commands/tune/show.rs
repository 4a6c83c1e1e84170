//! What the tuner prints.

use std::io::{IsTerminal, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use oddsmith_report::text::counted;
use oddsmith_tune::{Figure, Measurement, ReelChanges};
use serde_json::{Map, Value, json};

use super::family::{Member, Step};

/// More changed stops than this are listed only by `--json`.
const MAX_LISTED_STOPS: usize = 6;

/// Progress on standard error: one line that is redrawn on a terminal, and a line now and then elsewhere.
pub struct Status {
    rtp: f64,
    is_terminal: bool,
    began: Instant,
    last: Mutex<Instant>,
}

impl Status {
    pub fn new(rtp: f64) -> Self {
        Self {
            rtp,
            is_terminal: std::io::stderr().is_terminal(),
            began: Instant::now(),
            last: Mutex::new(Instant::now()),
        }
    }

    pub fn show(&self, line: &str) {
        let (start, end) = if self.is_terminal { ("\r\x1b[K", "") } else { ("", "\n") };
        let pause = if self.is_terminal || crate::stand_in::is_worker() { 200 } else { 10_000 };
        if let Ok(mut last) = self.last.try_lock()
            && last.elapsed() > Duration::from_millis(pause)
        {
            *last = Instant::now();
            let _ = write!(
                std::io::stderr(),
                "{start}Tuning to {} %, {} s: {line}{end}",
                self.rtp,
                self.began.elapsed().as_secs()
            );
        }
    }
}

impl Drop for Status {
    fn drop(&mut self) {
        if self.is_terminal {
            let _ = write!(std::io::stderr(), "\r\x1b[K");
        }
    }
}

fn figures_json(measurement: &Measurement) -> Value {
    let mut fields: Value =
        Figure::ALL.iter().map(|&figure| (figure.key(), measurement.figures[figure])).collect();
    let simulated: Vec<_> = Figure::ALL
        .iter()
        .filter(|&&figure| !measurement.is_exact(figure))
        .map(|figure| figure.key())
        .collect();
    fields["method"] = json!(if measurement.is_exact(Figure::Rtp) { "exact" } else { "simulated" });
    if !simulated.is_empty() {
        (fields["simulated"], fields["rounds"]) = (json!(simulated), json!(measurement.rounds));
    }
    for (figure, margin) in
        [(Figure::Rtp, measurement.rtp_margin), (Figure::StdDev, measurement.std_dev_margin)]
    {
        if let Some(margin) = margin {
            let interval = [-margin, margin].map(|off| (measurement.figures[figure] + off).max(0.0));
            fields[format!("{}Interval", figure.key())] = json!(interval);
        }
    }
    fields
}

fn step_json(step: &Step) -> Value {
    let mut report = figures_json(&step.tuned.after);
    let targets: Map<String, Value> =
        step.targets.iter().map(|(figure, target)| (figure.key().into(), target.into())).collect();
    report["mode"] = json!(step.mode);
    report["targets"] = targets.into();
    report["before"] = figures_json(&step.tuned.before);
    report
}

pub fn json(member: &Member) -> Value {
    let main = member.steps.iter().position(|step| step.mode.is_none()).unwrap_or(0);
    let mut reports: Vec<Value> = member.steps.iter().map(step_json).collect();
    let mut report = reports.remove(main);
    report["profile"] = json!(member.name);
    report["modes"] = reports.into();
    report["movedModes"] =
        member.moved.iter().map(|(mode, rtp)| json!({ "mode": mode, "rtp": rtp })).collect();
    report["loosened"] = json!(loosened(member));
    report["changes"] = json!(member.changes);
    report
}

fn loosened(member: &Member) -> Option<&'static str> {
    member.steps.iter().find_map(|step| step.tuned.loosened)
}

fn figure_lines(step: &Step) -> Vec<String> {
    let (before, after) = (&step.tuned.before, &step.tuned.after);
    let line = |label: &str, cells: [String; 4]| {
        let [target, before, after, method] = cells;
        format!("  {label:<20}{target:<13}{before:<20}{after:<20}{method}").trim_end().to_owned()
    };
    let mut lines = vec![line("", ["Target", "Before", "After", ""].map(Into::into))];
    for &figure in Figure::ALL.iter().filter(|&&figure| before.figures[figure] + after.figures[figure] > 0.0)
    {
        let target = step.targets.get(figure).map_or(String::new(), |target| figure.show(target));
        let method = if after.is_exact(figure) { "exact" } else { "simulated" };
        lines.push(line(figure.label(), [target, before.show(figure), after.show(figure), method.into()]));
    }
    if after.rounds > 0 {
        lines.push(format!("  Confirmed on {} fresh rounds. Intervals are at 95 %.", after.rounds));
    }
    lines
}

fn listed(changes: Vec<String>) -> Option<String> {
    match changes.len() {
        0 => None,
        1..=MAX_LISTED_STOPS => Some(format!("      {}", changes.join(", "))),
        many => Some(format!("      {many} stops; --json lists them")),
    }
}

/// Neighbours that changed alike, as reels that share a bag do, are shown once.
fn reel_lines(alike: &[ReelChanges]) -> impl Iterator<Item = String> {
    let (reel, last) = (&alike[0], &alike[alike.len() - 1]);
    let place = match alike.len() {
        1 => format!("reel {}", reel.reel + 1),
        _ => format!("reels {} to {}", reel.reel + 1, last.reel + 1),
    };
    let counts: Vec<String> = reel
        .counts
        .iter()
        .map(|change| format!("{} {} -> {}", change.symbol, change.from, change.to))
        .collect();
    let counts = if counts.is_empty() { "the same counts".into() } else { counts.join(", ") };
    let stops =
        reel.stops.iter().map(|change| format!("stop {}: {} -> {}", change.stop, change.from, change.to));
    let weights = reel
        .weights
        .iter()
        .map(|change| format!("stop {}: weight {} -> {}", change.stop, change.from, change.to));
    std::iter::once(format!("  {} {place}: {counts}", reel.set)).chain(listed(stops.chain(weights).collect()))
}

fn mode_in_words(mode: Option<&str>) -> String {
    mode.map_or("The ordinary game".into(), |mode| format!("The bet mode {mode}"))
}

pub fn text(member: &Member, is_sibling: bool) -> String {
    let Member { name, steps, rules, changes, moved } = member;
    let mut lines: Vec<String> = name.iter().map(|name| format!("Profile {name}")).collect();
    for step in steps {
        lines.extend((steps.len() > 1).then(|| mode_in_words(step.mode.as_deref())));
        lines.extend(figure_lines(step));
        lines.push(String::new());
    }
    let strips = rules.reel_sets.iter().filter(|set| !set.is_bag).flat_map(|set| &set.strips);
    let all_stops: usize = strips.map(|strip| strip.symbols().len()).sum();
    let is_bag = |reel: &&ReelChanges| rules.reel_sets.iter().any(|set| set.is_bag && set.id == reel.set);
    let weights = changes.reels.iter().map(|reel| reel.weights.len()).sum();
    let others = [
        (weights, "weight"),
        (changes.reels.iter().filter(is_bag).count(), "bag"),
        (changes.pays.len(), "pay"),
    ];
    let mut parts: Vec<String> = others
        .into_iter()
        .filter(|&(count, _)| count > 0)
        .map(|(count, noun)| counted(count, noun))
        .collect();
    if changes.stops() > 0 || parts.is_empty() {
        parts.insert(0, format!("{} of {}", changes.stops(), counted(all_stops, "stop")));
    }
    let from = if is_sibling { "the first RTP" } else { "the game as given" };
    lines.push(format!("  Changed from {from}: {}. Reels count from 1, and stops from 0.", parts.join(", ")));
    let are_alike = |a: &ReelChanges, b: &ReelChanges| {
        (&a.set, a.reel + 1, &a.stops, &a.counts, &a.weights)
            == (&b.set, b.reel, &b.stops, &b.counts, &b.weights)
    };
    lines.extend(changes.reels.chunk_by(are_alike).flat_map(reel_lines));
    lines.extend(changes.pays.iter().map(|pay| format!("  {} pays {} -> {}", pay.prize, pay.from, pay.to)));
    lines.extend(loosened(member).map(|note| format!("  {note}")));
    for (mode, rtp) in moved {
        let now =
            rtp.map_or("has another RTP now".into(), |rtp| format!("now returns {}", Figure::Rtp.show(rtp)));
        lines.push(format!(
            "  {} shares what changed, and {now}; see --all-modes.",
            mode_in_words(mode.as_deref())
        ));
    }
    lines.join("\n") + "\n"
}
