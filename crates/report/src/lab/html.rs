//! The lab's results as HTML.

use oddsmith_lab::words::{figure, grouped, share};
use oddsmith_lab::{Audit, Exploits, Finding, Heatmap, Ladder, Sweep};

use super::charts::{self, short};
use super::grids::{self, Grid};
use super::{LabReport, text};
use crate::html::{Document, escape};

/// The most tables and curves that are drawn.
const MAX_PLOTS: usize = 12;

fn table(grid: &Grid) -> String {
    let cell = |cell: &String| {
        let class = if cell.starts_with("MISSED") { " class=\"bad\"" } else { "" };
        format!("<td{class}>{}</td>", escape(cell))
    };
    let head: String = grid.headings.iter().map(|heading| format!("<th>{}</th>", escape(heading))).collect();
    let body: String = grid
        .rows
        .iter()
        .map(|row| format!("<tr>{}</tr>\n", row.iter().map(cell).collect::<String>()))
        .collect();
    format!(
        "<div class=\"scroll\" tabindex=\"0\"><table><thead><tr>{head}</tr></thead><tbody>\n{body}</tbody></table></div>"
    )
}

fn note(words: &str) -> String {
    format!("<p>{}</p>", escape(words))
}

fn section(title: &str, body: &str) -> String {
    if body.is_empty() {
        String::new()
    } else {
        format!("<section><h2>{}</h2>\n{body}</section>\n", escape(title))
    }
}

fn gallery(figures: impl IntoIterator<Item = String>) -> String {
    let figures: String = figures.into_iter().collect();
    if figures.is_empty() { figures } else { format!("<div class=\"gallery\">{figures}</div>") }
}

fn page(title: &str, subtitle: &str, tiles: &[(&str, String, bool)], body: &str) -> String {
    let tile = |(name, value, is_bad): &(&str, String, bool)| {
        format!(
            "<div><dt>{name}</dt><dd{}>{}</dd></div>",
            if *is_bad { " class=\"bad\"" } else { "" },
            escape(value)
        )
    };
    Document {
        title,
        style: include_str!("style.css"),
        heading: &format!("<h1>{}</h1>{}", escape(title), note(subtitle)),
        headline: &tiles.iter().map(tile).collect::<String>(),
        body,
        footer: "Made by the Oddsmith lab. Every player here is a program. Brackets and bands are 95 % intervals.",
    }
    .write()
}

fn findings(findings: &[Finding]) -> String {
    let item = |finding: &Finding| {
        let command = finding.replay.as_ref().and_then(|replay| replay.command.as_ref());
        let command = command.map(|command| format!("<code>{}</code>", escape(command))).unwrap_or_default();
        let class = if finding.is_flaw { "flaw" } else { "note" };
        format!(
            "<li class=\"{class}\"><b>{class}</b><span>{}{command}</span></li>\n",
            escape(&finding.message)
        )
    };
    if findings.is_empty() {
        note("Nothing was found.")
    } else {
        format!("<ul class=\"findings\">{}</ul>", findings.iter().map(item).collect::<String>())
    }
}

fn exploits(exploits: &Exploits) -> String {
    if exploits.finalists.is_empty() {
        return note(&text::coverage(exploits));
    }
    findings(&exploits.findings) + &note(&text::coverage(exploits)) + &table(&grids::finalists(exploits))
}

fn audit(audit: &Audit) -> String {
    let is_flawed = |name: &str| {
        audit.findings.iter().any(|finding| finding.is_flaw && finding.subject.starts_with(name))
    };
    let curves = audit.curves.iter().map(|curve| {
        (&curve.name, "", curve.points.iter().map(|&(at, pay)| [at as f64, pay as f64]).collect())
    });
    let tables = audit.tables.iter().map(|table| {
        (
            &table.name,
            "entry",
            (0..).zip(&table.values).map(|(at, &value)| [f64::from(at), value as f64]).collect(),
        )
    });
    let mut plots: Vec<(&String, &str, Vec<[f64; 2]>)> = curves.chain(tables).collect();
    for (name, _, points) in &mut plots {
        let mut figures =
            audit.findings.iter().filter(|finding| finding.subject == **name).map(|finding| &finding.figures);
        if let Some((peak, to)) = figures.find_map(|cliff| cliff["peak"].as_f64().zip(cliff["to"].as_f64())) {
            points.retain(|[at, _]| (peak - 3.0 * (to - peak)..=to + 3.0 * (to - peak)).contains(at));
        }
    }
    plots.retain(|(name, _, points)| points.len() > 4 || is_flawed(name));
    plots.sort_by_key(|(name, ..)| !is_flawed(name));
    let plots = plots
        .into_iter()
        .take(MAX_PLOTS)
        .map(|(name, x_name, points)| charts::lines(name, x_name, &[(name, points)]));
    findings(&audit.findings) + &note(&text::audit_coverage(audit)) + &gallery(plots)
}

fn percent(value: f64) -> String {
    if value < 0.005 { "<1".into() } else { format!("{:.0}", value * 100.0) }
}

fn ladder(ladder: &Ladder) -> String {
    let end =
        ladder.rungs.iter().filter_map(|rung| rung.progress.last()).map(|point| point[0]).fold(0.0, f64::max);
    let carried_on = |points: &[[f64; 2]]| {
        points.iter().copied().chain(points.last().map(|last| [end, last[1]])).collect()
    };
    let series: Vec<_> =
        ladder.rungs.iter().map(|rung| (rung.bot.as_str(), carried_on(&rung.progress))).collect();
    let progress = charts::lines("Progress: the mean objective as a run goes on", ladder.time_unit, &series);
    let outcomes = ladder.outcomes().map(|map| {
        charts::heatmap("Outcomes: the percentage of each player's runs", "Objective from", &map, percent)
    });
    let best = ladder.rungs.iter().max_by(|a, b| a.objective.mean.value.total_cmp(&b.objective.mean.value));
    let usage = best.and_then(|rung| {
        let caption = format!("What {} does: times in a run", rung.bot);
        let rough = |value: f64| {
            if value < 0.01 {
                "<0.01".into()
            } else {
                format!("{value:.*}", if value < 10.0 { 2 } else { 0 })
            }
        };
        Some(charts::heatmap(&caption, "Up to this far into the run", rung.usage.as_ref()?, rough))
    });
    let milestones: String = grids::ladder_milestones(ladder).iter().map(table).collect();
    format!(
        "<div class=\"gallery pair\"><div>{}{}</div>{progress}</div>{}{}",
        table(&grids::ladder(ladder)),
        text::skipped(ladder).as_deref().map(note).unwrap_or_default(),
        gallery(outcomes.into_iter().chain(usage)),
        if milestones.is_empty() {
            milestones
        } else {
            format!("<h3>Time to each milestone</h3><div class=\"gallery pair\">{milestones}</div>")
        }
    )
}

impl LabReport {
    fn results(&self) -> String {
        let (mut body, mut figures) = (String::new(), Vec::new());
        let (mean, write, bands): (_, charts::Write, _) = if self.price.is_some() {
            ("RTP", share, "Win from (x stake)")
        } else {
            ("mean objective", short, "Objective from")
        };
        if let Some(portrait) = &self.portrait {
            let points: Vec<_> =
                portrait.convergence.iter().map(|&(rounds, mean)| (rounds as f64, mean)).collect();
            figures.push(charts::band(&format!("Convergence of the {mean}"), "rounds", &points, write, true));
        }
        if let Some(all) = &self.distributions {
            body = table(&grids::distributions(&all.distributions));
            for (at, of) in
                all.distributions.iter().enumerate().filter(|(at, of)| *at == 0 || of.min < of.max)
            {
                figures.push(match self.price.filter(|_| at == 0) {
                    Some(price) => charts::histogram("Wins", "times the stake", of, price as f64),
                    None => charts::histogram(&of.name, "", of, 1.0),
                });
            }
            if all.length.min < all.length.max {
                figures.push(charts::histogram("Length of a run", all.time_unit, &all.length, 1.0));
            }
        }
        let hits = self.portrait.as_ref().and_then(|portrait| portrait.feature_hits.as_ref());
        figures.extend(hits.map(|map| {
            charts::heatmap(
                "Feature hits: the percentage of the rounds in each band that have it",
                bands,
                map,
                percent,
            )
        }));
        body + &gallery(figures)
    }

    /// The report as one page.
    pub fn to_html(&self) -> String {
        let flaws = |findings: &[Finding]| findings.iter().filter(|finding| finding.is_flaw).count();
        let met = self.intentions.iter().filter(|verdict| verdict.met).count();
        let tiles = [
            (!self.intentions.is_empty()).then(|| {
                ("Intentions met", format!("{met} of {}", self.intentions.len()), met < self.intentions.len())
            }),
            self.exploits
                .as_ref()
                .map(|of| ("Exploits", of.findings.len().to_string(), !of.findings.is_empty())),
            self.audit
                .as_ref()
                .map(|of| ("Flaws in the numbers", flaws(&of.findings).to_string(), flaws(&of.findings) > 0)),
        ];
        let sessions = self.sessions.as_ref().map(|of| {
            format!(
                "<div class=\"gallery pair\">{}{}</div>",
                table(&grids::sessions(of)),
                charts::histogram("Length of a session", "rounds", &of.length, 1.0)
            )
        });
        let sections = [
            ("Stopped early", self.interrupted.then(|| note("This report holds only what was finished."))),
            ("Intentions", (!self.intentions.is_empty()).then(|| table(&grids::verdicts(&self.intentions)))),
            ("Exploits", self.exploits.as_ref().map(exploits)),
            ("Audit", self.audit.as_ref().map(audit)),
            ("Skill ladder", self.ladder.as_ref().map(ladder)),
            ("Results", Some(self.results())),
            ("Sessions", sessions),
        ];
        let body: String = sections
            .iter()
            .map(|(title, body)| section(title, body.as_deref().unwrap_or_default()))
            .collect();
        page(&self.title, &self.subtitle, &tiles.into_iter().flatten().collect::<Vec<_>>(), &body)
    }
}

/// A sweep as one page: for each figure a line over one axis, or a heatmap over two.
pub fn sweep_html(title: &str, sweep: &Sweep) -> String {
    let names = grids::figure_names(sweep);
    let plot = |name: &&str| {
        let at = |index: usize| sweep.cells.get(index).and_then(|cell| grids::figure_at(cell, name));
        match &sweep.axes[..] {
            [rows, columns] => {
                let value = |row: usize, column: usize| {
                    at(row * columns.values.len() + column).map_or(f64::NAN, |mean| mean.value)
                };
                let map = Heatmap::new(rows.values.clone(), columns.values.clone(), value)?;
                Some(charts::heatmap(
                    name,
                    &format!("{} ↓  {} →", rows.path, columns.path),
                    &map,
                    grids::writer(name),
                ))
            }
            axes => {
                let place = |value: &String| value.parse().unwrap_or(f64::from(value == "true"));
                let mut points: Vec<_> = axes
                    .first()?
                    .values
                    .iter()
                    .enumerate()
                    .filter_map(|(index, value)| Some((place(value), at(index)?)))
                    .collect();
                points.sort_by(|a, b| a.0.total_cmp(&b.0));
                Some(charts::band(name, &axes[0].path, &points, grids::writer(name), false))
            }
        }
    };
    let body = section("Figures", &gallery(names.iter().filter_map(plot)))
        + &section("Table", &table(&grids::sweep(sweep, &names)));
    let subtitle =
        format!("A sweep of {} rounds at each point, on seed {}", grouped(sweep.rounds), sweep.seed);
    page(title, &subtitle, &[("Points", figure(sweep.cells.len() as f64), false)], &body)
}
