//! The lab's tables, once for both text and HTML.

use oddsmith_lab::words::{self, estimate, figure, grouped, share};
use oddsmith_lab::{
    Comparison, Distribution, Estimate, Exploits, Ladder, MilestoneTimes, Sessions, Sweep, Verdict,
};

/// Rows of cells under headings.
pub(super) struct Grid {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Grid {
    fn new<const N: usize>(headings: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> Self {
        Self { headings: headings.map(String::from).into(), rows: rows.into_iter().map(Vec::from).collect() }
    }
}

/// How the figure of this name is written.
pub(super) fn writer(name: &str) -> fn(f64) -> String {
    if ["rtp", "hitRate"].contains(&name) || name.ends_with(".reached") { share } else { figure }
}

pub(super) fn distributions<'a>(all: impl IntoIterator<Item = &'a Distribution>) -> Grid {
    let row = |of: &Distribution| {
        let [min, p10, p90, max] = [of.min, of.p10.value, of.p90.value, of.max].map(figure);
        [of.name.clone(), estimate(of.mean, figure), min, p10, estimate(of.median, figure), p90, max]
    };
    Grid::new(["Figure", "Mean", "Least", "10 %", "Median", "90 %", "Most"], all.into_iter().map(row))
}

pub(super) fn milestones<'a>(
    first: &str,
    unit: &str,
    rows: impl IntoIterator<Item = (String, &'a MilestoneTimes)>,
) -> Grid {
    let row = |(name, milestone): (String, &MilestoneTimes)| {
        let time = |pick: fn(&Distribution) -> Estimate| {
            milestone.time.as_ref().map_or("-".into(), |time| estimate(pick(time), figure))
        };
        [name, estimate(milestone.reached, rough_share), time(|time| time.median), time(|time| time.p90)]
    };
    Grid::new([first, "Reached", &format!("Median {unit}"), "90 % within"], rows.into_iter().map(row))
}

fn rough_share(value: f64) -> String {
    share((value * 1000.0).round() / 1000.0)
}

pub(super) fn ladder(ladder: &Ladder) -> Grid {
    let row = |rung: &oddsmith_lab::Rung| {
        let of = &rung.objective;
        let [p10, median, p90] = [of.p10, of.median, of.p90].map(|quantile| figure(quantile.value));
        [rung.bot.clone(), grouped(rung.rounds), estimate(of.mean, figure), p10, median, p90]
    };
    Grid::new(["Player", "Runs", "Mean objective", "10 %", "Median", "90 %"], ladder.rungs.iter().map(row))
}

/// For each milestone, its times by player.
pub(super) fn ladder_milestones(ladder: &Ladder) -> Vec<Grid> {
    let Some(first) = ladder.rungs.first() else { return Vec::new() };
    let grid = |(at, milestone): (usize, &MilestoneTimes)| {
        milestones(
            &milestone.name,
            ladder.time_unit,
            ladder.rungs.iter().map(|rung| (rung.bot.clone(), &rung.milestones[at])),
        )
    };
    first.milestones.iter().enumerate().map(grid).collect()
}

fn placed(name: &str, setup: &oddsmith_core::Setup) -> String {
    match words::setup(setup) {
        place if place.is_empty() => name.into(),
        place => format!("{name} ({place})"),
    }
}

pub(super) fn finalists(exploits: &Exploits) -> Grid {
    let row = |of: &oddsmith_lab::Evidence| {
        let way = of.skill_share.map_or("-".into(), |way| format!("{:.0} %", way * 100.0));
        [
            placed(&of.bot, &of.setup),
            estimate(of.mean, figure),
            format!("{} {}", of.skilled_bot, figure(of.skilled.value)),
            way,
        ]
    };
    Grid::new(
        ["Best of each family", "Mean objective", "Skilled play", "Of the way there"],
        exploits.finalists.iter().map(row),
    )
}

pub(super) fn verdicts(verdicts: &[Verdict]) -> Grid {
    let row = |of: &Verdict| {
        let verdict = format!(
            "{}{}",
            if of.met { "met" } else { "MISSED" },
            if of.is_close { ", narrowly" } else { "" }
        );
        [placed(&of.says, &of.setup), verdict, of.shown.clone(), of.rounds.map_or("exact".into(), grouped)]
    };
    Grid::new(["Intention", "Verdict", "Measured", "Runs"], verdicts.iter().map(row))
}

pub(super) fn sessions(sessions: &Sessions) -> Grid {
    let length = &sessions.length;
    Grid::new(
        [&format!("A bankroll of {} stakes", grouped(sessions.bankroll)), "Sessions"],
        [
            ["Nine in ten last".into(), format!("{} rounds", estimate(length.p10, figure))],
            ["Half last".into(), format!("{} rounds", estimate(length.median, figure))],
            ["One in ten lasts".into(), format!("{} rounds", estimate(length.p90, figure))],
            ["Doubled at some point".into(), estimate(sessions.doubled, rough_share)],
            [
                format!("Outlast {} rounds", grouped(sessions.max_rounds)),
                estimate(sessions.outlasted, rough_share),
            ],
        ],
    )
}

pub(super) fn comparison(comparison: &Comparison) -> Grid {
    let row = |change: &oddsmith_lab::Change| {
        let write = writer(&change.name);
        let verdict = match (change.is_clear, change.difference.value > 0.0) {
            (false, _) => "",
            (true, true) => "higher",
            (true, false) => "lower",
        };
        [
            change.name.clone(),
            write(change.a.value),
            write(change.b.value),
            estimate(change.difference, write),
            verdict.into(),
        ]
    };
    Grid::new(["Figure", "A", "B", "B less A", "B is"], comparison.figures.iter().map(row))
}

/// Every figure that some point has, in order.
pub(super) fn figure_names(sweep: &Sweep) -> Vec<&str> {
    let mut names = Vec::new();
    for figure in sweep.cells.iter().flat_map(|cell| &cell.figures) {
        if !names.contains(&figure.name.as_str()) {
            names.push(figure.name.as_str());
        }
    }
    names
}

pub(super) fn figure_at(cell: &oddsmith_lab::Cell, name: &str) -> Option<Estimate> {
    cell.figures.iter().find(|figure| figure.name == name).map(|figure| figure.mean)
}

pub(super) fn sweep(sweep: &Sweep, names: &[&str]) -> Grid {
    let row = |cell: &oddsmith_lab::Cell| {
        let figures = names
            .iter()
            .map(|name| figure_at(cell, name).map_or_else(String::new, |mean| estimate(mean, writer(name))));
        cell.values.iter().cloned().chain(figures).collect()
    };
    let headings = sweep.axes.iter().map(|axis| axis.path.as_str()).chain(names.iter().copied());
    Grid { headings: headings.map(String::from).collect(), rows: sweep.cells.iter().map(row).collect() }
}

/// One row a point: its values, then each figure with the ends of its interval.
pub fn sweep_csv(sweep: &Sweep) -> String {
    // A spreadsheet would run a heading that starts like a formula.
    let heading = |text: String| {
        let text = if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{text}") } else { text };
        if text.contains([',', '"', '\n', '\r']) {
            format!("\"{}\"", text.replace('"', "\"\""))
        } else {
            text
        }
    };
    let names = figure_names(sweep);
    let columns = names.iter().flat_map(|name| ["", ".low", ".high"].map(|end| format!("{name}{end}")));
    let headings: Vec<_> =
        sweep.axes.iter().map(|axis| axis.path.clone()).chain(columns).map(heading).collect();
    let row = |cell: &oddsmith_lab::Cell| {
        let numbers = |name: &&str| match figure_at(cell, name) {
            Some(Estimate { value, interval: [low, high], .. }) => {
                [value, low, high].map(|number| number.to_string())
            }
            None => Default::default(),
        };
        cell.values.iter().cloned().chain(names.iter().flat_map(numbers)).collect::<Vec<_>>().join(",") + "\n"
    };
    headings.join(",") + "\n" + &sweep.cells.iter().map(row).collect::<String>()
}
