//! The sheet's pages as HTML.

use oddsmith_slots::Mechanic;

use super::expr::Expr;
use super::page::{Cell, Page, Role, Shape};
use super::{ParSheet, charts};
use crate::html::{Document, escape};

/// A strip longer than this is printed in several columns.
const STOPS_A_COLUMN: usize = 45;
/// From here on a float has no exact last digits, so a number is shown with an exponent.
pub(super) const HUGE: f64 = 1e15;

fn grouped(value: f64, places: usize) -> String {
    if value.abs() >= HUGE {
        return format!("{value:.4e}");
    }
    let mut text = format!("{:.places$}", value.abs());
    let whole = text.find('.').unwrap_or(text.len());
    (1..=(whole - 1) / 3).for_each(|group| text.insert(whole - 3 * group, ','));
    if value < 0.0 { format!("−{text}") } else { text }
}

/// A cell as its reader sees it.
pub(super) fn shown(cell: &Cell) -> String {
    match *cell {
        Cell::Text(ref text) => text.clone(),
        Cell::Number(Expr { value, .. }, _) if !value.is_finite() => String::new(),
        Cell::Number(Expr { value, .. }, Shape::Whole) => grouped(value, 0),
        Cell::Number(Expr { value, .. }, Shape::Decimal(places)) => grouped(value, places),
        Cell::Number(Expr { value, .. }, Shape::Percent(places)) => {
            grouped(value * 100.0, places) + "\u{a0}%"
        }
    }
}

fn table(page: &Page, headings: Option<usize>, rows: &[usize]) -> String {
    let row = |at: usize, tag: &str| {
        let cell = |(column, cell)| {
            let class = if headings.is_some() && page.is_numeric(at, column) { " class=\"n\"" } else { "" };
            format!("<{tag}{class}>{}</{tag}>", escape(&shown(cell)))
        };
        let class = if page.rows[at].role == Role::Total { " class=\"total\"" } else { "" };
        format!("<tr{class}>{}</tr>\n", page.rows[at].cells.iter().enumerate().map(cell).collect::<String>())
    };
    let head = headings.map_or(String::new(), |at| format!("<thead>{}</thead>", row(at, "th")));
    let class = if headings.is_some() { "" } else { " class=\"facts\"" };
    let body: String = rows.iter().map(|&at| row(at, "td")).collect();
    format!("<div class=\"scroll\" tabindex=\"0\"><table{class}>{head}<tbody>\n{body}</tbody></table></div>")
}

fn sections(sheet: &ParSheet, page: &Page) -> String {
    let all: Vec<usize> = (0..page.rows.len()).collect();
    let section = |rows: &[usize]| {
        let with_role = |role| rows.iter().copied().find(|&at| page.rows[at].role == role);
        let text = |role| with_role(role).map(|at| escape(&shown(&page.rows[at].cells[0])));
        let title = text(Role::Title).unwrap_or_default();
        let note = text(Role::Note).map_or(String::new(), |note| format!("<p>{note}</p>"));
        let data: Vec<usize> = rows
            .iter()
            .copied()
            .filter(|&at| matches!(page.rows[at].role, Role::Data | Role::Total))
            .collect();
        let headings = with_role(Role::Headings);
        let mut body = table(page, headings, &data);
        let mut is_wide = headings.is_some_and(|at| page.rows[at].cells.len() > 4);
        match (page.name.split(' ').next(), &*title, &sheet.rules.mechanic) {
            (Some("Paylines"), _, Mechanic::Lines(lines)) => {
                (body, is_wide) = (charts::paylines(&sheet.rules.rows, &lines.paylines), true);
            }
            (Some("Strips"), ..) => {
                let columns: String = data
                    .chunks(STOPS_A_COLUMN.min(data.len().div_ceil(2)))
                    .map(|stops| table(page, headings, stops))
                    .collect();
                (body, is_wide) = (format!("<div class=\"strips\">{columns}</div>"), true);
            }
            (Some("Summary"), "Where the RTP comes from", _) => {
                body += &charts::bars("RTP by part", &sheet.parts)
            }
            (Some("Summary"), "90 % bands of the RTP", _) => {
                body += &charts::funnel(sheet.facts.rtp, sheet.facts.std_dev)
            }
            (Some("Wins"), "Wins by size", _) => {
                let bands: Vec<_> = sheet
                    .facts
                    .wins
                    .bands
                    .iter()
                    .filter(|band| band.rtp > 0.0)
                    .map(|band| (&band.label, band.rtp))
                    .collect();
                (body, is_wide) = (
                    format!("<div class=\"pair\">{body}{}</div>", charts::bars("RTP by size of win", &bands)),
                    true,
                );
            }

            _ => {}
        }
        format!(
            "<section{}><h2>{title}</h2>{note}{body}</section>\n",
            if is_wide { " class=\"wide\"" } else { "" }
        )
    };
    let by_symbol = (page.name == "Prizes").then(|| {
        format!("<section><h2>Symbols</h2>{}</section>\n", charts::bars("RTP by symbol", &sheet.by_symbol))
    });
    by_symbol
        .into_iter()
        .chain(all.chunk_by(|_, &next| page.rows[next].role != Role::Title).map(section))
        .collect()
}

pub(super) fn document(sheet: &ParSheet) -> String {
    let facts = &sheet.facts;
    let method = |is_exact| if is_exact { "exact" } else { "simulated" };
    let headline = [
        (
            "RTP",
            Expr::number(facts.rtp).percent(if facts.rtp_margin.is_none() { 4 } else { 2 }),
            method(facts.rtp_margin.is_none()),
        ),
        ("Hit rate", Expr::number(facts.hit_rate).percent(2), method(facts.is_exact)),
        ("Standard deviation", Expr::number(facts.std_dev).decimal(2), method(facts.is_exact)),
    ];
    let headline = headline.map(|(label, value, method)| {
        format!("<div><dt>{label}, {method}</dt><dd>{}</dd></div>", shown(&value))
    });
    Document {
        title: &format!("PAR sheet: {}", sheet.title),
        style: include_str!("style.css"),
        heading: &format!("<p>PAR sheet</p><h1>{}</h1>", escape(&sheet.title)),
        headline: &headline.concat(),
        body: &sheet.pages.iter().map(|page| sections(sheet, page)).collect::<String>(),
        footer: "This sheet describes a game's mathematics. It is not a certification.",
    }
    .write()
}
