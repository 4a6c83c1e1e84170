//! What the tuner prints.

use std::io::{IsTerminal, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use oddsmith_tune::{Figure, Measurement};
use serde_json::{Map, Value, json};

use super::Member;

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
    if let Some(margin) = measurement.rtp_margin {
        fields["rtpInterval"] = json!([-margin, margin].map(|off| measurement.figures[Figure::Rtp] + off));
    }
    fields
}

pub fn json(member: &Member) -> Value {
    let mut report = figures_json(&member.tuned.after);
    let targets: Map<String, Value> =
        member.request.targets.iter().map(|(figure, target)| (figure.key().into(), target.into())).collect();
    report["profile"] = json!(member.name);
    report["targets"] = targets.into();
    report["before"] = figures_json(&member.tuned.before);
    report["loosened"] = json!(member.tuned.loosened);
    report["changes"] = json!(member.changes);
    report
}

fn figure_lines(member: &Member) -> Vec<String> {
    let (before, after) = (&member.tuned.before, &member.tuned.after);
    let line = |label: &str, cells: [String; 4]| {
        let [target, before, after, method] = cells;
        format!("  {label:<20}{target:<13}{before:<20}{after:<20}{method}").trim_end().to_owned()
    };
    let mut lines = vec![line("", ["Target", "Before", "After", ""].map(Into::into))];
    for &figure in Figure::ALL.iter().filter(|&&figure| before.figures[figure] + after.figures[figure] > 0.0)
    {
        let target = member.request.targets.get(figure).map_or(String::new(), |target| figure.show(target));
        let method = if after.is_exact(figure) { "exact" } else { "simulated" };
        lines.push(line(figure.label(), [target, before.show(figure), after.show(figure), method.into()]));
    }
    if after.rounds > 0 {
        let interval = if after.rtp_margin.is_some() { " The interval is at 95 %." } else { "" };
        lines.push(format!("  Confirmed on {} fresh rounds.{interval}", after.rounds));
    }
    lines
}

pub fn text(member: &Member, is_sibling: bool) -> String {
    let Member { name, tuned, changes, .. } = member;
    let mut lines: Vec<String> = name.iter().map(|name| format!("Profile {name}")).collect();
    lines.extend(figure_lines(member));
    let all_stops: usize =
        tuned.rules.reel_sets.iter().flat_map(|set| &set.strips).map(|strip| strip.symbols().len()).sum();
    let from = if is_sibling { "the first RTP" } else { "the game as given" };
    let pays =
        if changes.pays.is_empty() { String::new() } else { format!(" and {} pays", changes.pays.len()) };
    lines.push(format!(
        "\n  {} of {all_stops} stops{pays} differ from {from}. Reels count from 1, and stops from 0.",
        changes.stops()
    ));
    for reel in &changes.reels {
        let counts: Vec<String> = reel
            .counts
            .iter()
            .map(|change| format!("{} {} -> {}", change.symbol, change.from, change.to))
            .collect();
        let counts = if counts.is_empty() { "the same counts".into() } else { counts.join(", ") };
        lines.push(format!("  {} reel {}: {counts}", reel.set, reel.reel + 1));
        let listed =
            reel.stops.iter().map(|change| format!("stop {}: {} -> {}", change.stop, change.from, change.to));
        let stops = if reel.stops.len() > MAX_LISTED_STOPS {
            format!("{} stops; --json lists them", reel.stops.len())
        } else {
            listed.collect::<Vec<_>>().join(", ")
        };
        lines.push(format!("      {stops}"));
    }
    lines.extend(changes.pays.iter().map(|pay| format!("  {} pays {} -> {}", pay.prize, pay.from, pay.to)));
    lines.extend(tuned.loosened.map(|note| format!("  {note}")));
    lines.join("\n") + "\n"
}
