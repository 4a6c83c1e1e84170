//! Charts as inline SVG. Each repeats a table, so a screen reader needs only its name.

use super::summary::VOLATILITY_FACTOR;
use crate::html::escape;

const WIDTH: f64 = 440.0;

fn figure(caption: &str, height: f64, shapes: &str) -> String {
    format!(
        "<figure><figcaption>{caption}</figcaption><svg viewBox=\"0 0 {WIDTH} {height}\" role=\"img\" aria-label=\"{caption}\">{shapes}</svg></figure>"
    )
}

fn text(x: f64, y: f64, anchor: &str, words: &str) -> String {
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\">{}</text>", escape(words))
}

/// A bar for each share above 0.
pub(super) fn bars(caption: &str, shares: &[(impl AsRef<str>, f64)]) -> String {
    const LEFT: f64 = 130.0;
    const STEP: f64 = 21.0;
    let shown: Vec<_> = shares.iter().filter(|(_, share)| *share > 0.0).collect();
    let longest = shown.iter().map(|(_, share)| *share).fold(f64::MIN_POSITIVE, f64::max);
    let bar = |(at, (label, share)): (usize, &&(_, f64))| {
        let (top, length) = (at as f64 * STEP, (share / longest * (WIDTH - LEFT - 62.0)).max(0.5));
        let label: String = AsRef::<str>::as_ref(label).chars().take(20).collect();
        format!("<rect x=\"{LEFT}\" y=\"{}\" width=\"{length:.1}\" height=\"14\" rx=\"2\"/>", top + 3.0)
            + &text(LEFT - 8.0, top + 14.0, "end", &label)
            + &text(LEFT + length + 6.0, top + 14.0, "start", &format!("{:.2} %", share * 100.0))
    };
    figure(caption, shown.len() as f64 * STEP, &shown.iter().enumerate().map(bar).collect::<String>())
}

/// The 90 % band of the RTP, from a thousand rounds to ten million.
pub(super) fn funnel(rtp: f64, std_dev: f64) -> String {
    const LEFT: f64 = 56.0;
    const MIDDLE: f64 = 70.0;
    const REACH: f64 = 60.0;
    let x = |decades: f64| LEFT + decades / 4.0 * (WIDTH - LEFT - 24.0);
    let edge = |side: f64| {
        (0..=40)
            .map(move |step| f64::from(step) / 10.0)
            .map(move |at| format!("{:.1},{:.1} ", x(at), MIDDLE + side * REACH * 10f64.powf(-at / 2.0)))
    };
    let outline: String = edge(-1.0).chain(edge(1.0).rev()).collect();
    let mut shapes = format!("<polygon points=\"{outline}\"/><path d=\"M{LEFT} {MIDDLE}H{}\"/>", x(4.0));
    for side in [-1.0, 0.0, 1.0] {
        let value = rtp - side * VOLATILITY_FACTOR * std_dev / 1000f64.sqrt();
        shapes += &text(LEFT - 6.0, MIDDLE + side * REACH + 4.0, "end", &format!("{:.1} %", value * 100.0));
    }
    for (decades, label) in (0..).zip(["1,000", "10,000", "100,000", "1 M", "10 M"]) {
        shapes += &text(x(f64::from(decades)), MIDDLE + REACH + 20.0, "middle", label);
    }
    figure("The band by number of rounds", MIDDLE + REACH + 26.0, &shapes)
}

/// A small grid for each line.
pub(super) fn paylines(rows: &[u8], lines: &[Vec<u8>]) -> String {
    let (width, height) = (rows.len() * 14, u32::from(rows.iter().copied().max().unwrap_or(1)) * 14);
    let diagram = |(number, line): (usize, &Vec<u8>)| {
        let cells =
            rows.iter().enumerate().flat_map(|(reel, &height)| (0..height).map(move |row| (reel, row)));
        let square = |(reel, row): (usize, u8)| {
            let class = if line[reel] == row { "" } else { " class=\"off\"" };
            format!(
                "<rect{class} x=\"{}\" y=\"{}\" width=\"12\" height=\"12\" rx=\"2\"/>",
                reel * 14,
                u32::from(row) * 14
            )
        };
        let squares: String = cells.map(square).collect();
        format!(
            "<figure><figcaption>{number}</figcaption><svg width=\"{width}\" height=\"{height}\" role=\"img\" aria-label=\"rows {line:?}\">{squares}</svg></figure>"
        )
    };
    format!("<div class=\"lines\">{}</div>", (1..).zip(lines).map(diagram).collect::<String>())
}
