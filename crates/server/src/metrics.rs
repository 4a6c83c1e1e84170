//! Counters and histograms in Prometheus's text format. No label holds a client's own text.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::{Mutex, MutexGuard, PoisonError};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Family {
    name: &'static str,
    help: &'static str,
    labels: &'static [&'static str],
    /// The upper bounds of a histogram's buckets; none for a counter.
    buckets: &'static [f64],
}

const SECONDS: &[f64] = &[0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0, 30.0];

macro_rules! families {
    ($($constant:ident = $name:literal, $help:literal, $labels:expr, $buckets:expr;)*) => {$(
        pub(crate) const $constant: Family =
            Family { name: concat!("oddsmith_", $name), help: $help, labels: &$labels, buckets: $buckets };
    )*};
}

families! {
    CALLS = "call_seconds", "API calls, by name and result", ["call", "code"], SECONDS;
    ROUNDS = "rounds_total", "Rounds that were settled or cancelled", ["game", "status"], &[];
    STAKED = "staked_total", "Prices of settled rounds, in currency units", ["game", "currency"], &[];
    PAID = "paid_total", "Payouts of settled rounds, in currency units", ["game", "currency"], &[];
    WALLET = "wallet_seconds", "Calls to operators' wallets", ["operator", "call", "result"], SECONDS;
    UPDATE_DELAY = "run_delay_seconds", "How late live runs were advanced", ["game"], SECONDS;
    MISSED_TICKS = "run_missed_ticks_total", "Ticks that live runs lost to a stall", ["game"], &[];
    CLIENT_TIMINGS = "client_seconds", "Durations that clients reported", ["game", "name"], SECONDS;
    CLIENT_FPS = "client_fps", "Frame rates that clients reported", ["game"], &[15.0, 25.0, 35.0, 45.0, 55.0, 65.0];
    CLIENT_ERRORS = "client_errors_total", "Errors that clients reported", ["game", "code"], &[];
    CLIENT_CRASHES = "client_crashes_total", "Crashes that clients reported", ["game"], &[];
}

#[derive(Default)]
struct Series {
    sum: f64,
    count: u64,
    buckets: Vec<u64>,
}

type Families = BTreeMap<&'static str, (Family, BTreeMap<String, Series>)>;

#[derive(Default)]
pub(crate) struct Metrics(Mutex<Families>);

impl Metrics {
    fn lock(&self) -> MutexGuard<'_, Families> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Adds to a counter, or observes a value of a histogram.
    pub fn record(&self, family: Family, labels: &[&str], value: f64) {
        let key = labels.join("\0");
        let mut families = self.lock();
        let series =
            families.entry(family.name).or_insert((family, BTreeMap::new())).1.entry(key).or_default();
        series.sum += value;
        series.count += 1;
        series.buckets.resize(family.buckets.len(), 0);
        for (count, bound) in series.buckets.iter_mut().zip(family.buckets) {
            *count += u64::from(value <= *bound);
        }
    }

    pub fn render(&self) -> String {
        let mut text = String::new();
        for (Family { name, help, labels, buckets }, all_series) in self.lock().values() {
            describe(&mut text, name, help, if buckets.is_empty() { "counter" } else { "histogram" });
            for (key, Series { sum, count, buckets: counts }) in all_series {
                let pairs =
                    labels.iter().zip(key.split('\0')).map(|(label, value)| format!("{label}={value:?}"));
                let labels = pairs.collect::<Vec<_>>().join(",");
                if buckets.is_empty() {
                    let _ = writeln!(text, "{name}{{{labels}}} {sum}");
                    continue;
                }
                for (bound, count) in buckets.iter().zip(counts) {
                    let _ = writeln!(text, "{name}_bucket{{{labels},le=\"{bound}\"}} {count}");
                }
                let _ = writeln!(text, "{name}_bucket{{{labels},le=\"+Inf\"}} {count}");
                let _ = writeln!(text, "{name}_sum{{{labels}}} {sum}\n{name}_count{{{labels}}} {count}");
            }
        }
        text
    }
}

fn describe(text: &mut String, name: &str, help: &str, kind: &str) {
    let _ = writeln!(text, "# HELP {name} {help}\n# TYPE {name} {kind}");
}

/// Appends a value that is read when the metrics are asked for.
pub(crate) fn append(text: &mut String, name: &str, help: &str, value: u64) {
    describe(text, name, help, if name.ends_with("_total") { "counter" } else { "gauge" });
    let _ = writeln!(text, "{name} {value}");
}
