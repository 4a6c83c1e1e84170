//! Charts as inline SVG, and heatmaps as tables.

use oddsmith_lab::words::{figure, share};
use oddsmith_lab::{Distribution, Estimate, Heatmap};

use crate::html::escape;

const WIDTH: f64 = 480.0;
const HEIGHT: f64 = 230.0;
const LEFT: f64 = 58.0;
const RIGHT: f64 = WIDTH - 22.0;
const TOP: f64 = 10.0;
const BOTTOM: f64 = HEIGHT - 38.0;
/// The style sheet has this many colours for series.
const COLOURS: usize = 10;

pub(super) type Write = fn(f64) -> String;

/// A number short enough for an axis.
pub(super) fn short(value: f64) -> String {
    let suffixes = [(1e15, ""), (1e12, "T"), (1e9, "G"), (1e6, "M"), (1e4, "k")];
    match suffixes.into_iter().find(|&(size, _)| value.abs() >= size) {
        Some((size, suffix)) if !suffix.is_empty() => {
            figure(value / if suffix == "k" { 1e3 } else { size }) + suffix
        }
        _ => figure(value),
    }
}

#[derive(Clone, Copy)]
struct Scale {
    low: f64,
    high: f64,
    from: f64,
    to: f64,
}

impl Scale {
    fn over(values: impl Iterator<Item = f64>, from: f64, to: f64) -> Self {
        let (low, high) = values
            .filter(|value| value.is_finite())
            .fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
        let (low, high) = if low < high {
            (low, high)
        } else if low == high {
            (low - 1.0 - low.abs() / 20.0, high + 1.0 + high.abs() / 20.0)
        } else {
            (0.0, 1.0)
        };
        Self { low, high, from, to }
    }

    fn at(self, value: f64) -> f64 {
        self.from + ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0) * (self.to - self.from)
    }

    fn ticks(self) -> Vec<f64> {
        let rough = (self.high - self.low) / 5.0;
        let power = 10f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0].into_iter().find(|step| step * power >= rough).unwrap_or(10.0) * power;
        (0..8)
            .map(|count| ((self.low / step).ceil() + f64::from(count)) * step)
            .filter(|tick| *tick <= self.high + step * 1e-9)
            .collect()
    }
}

fn label(x: f64, y: f64, anchor: &str, words: &str) -> String {
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\">{}</text>", escape(words))
}

/// Rules with their values, the marks along the bottom, and the name of what those measure.
fn frame(y: Scale, write: Write, marks: impl Iterator<Item = (f64, String)>, x_name: &str) -> String {
    let rule = |tick: f64| {
        format!("<path class=\"rule\" d=\"M{LEFT} {:.1}H{RIGHT}\"/>", y.at(tick))
            + &label(LEFT - 6.0, y.at(tick) + 4.0, "end", &write(tick))
    };
    let marks: String = marks.map(|(x, words)| label(x, BOTTOM + 16.0, "middle", &words)).collect();
    y.ticks().into_iter().map(rule).collect::<String>()
        + &marks
        + &label((LEFT + RIGHT) / 2.0, HEIGHT - 4.0, "middle", x_name)
}

fn chart(caption: &str, shapes: &str, after: &str) -> String {
    let caption = escape(caption);
    format!(
        "<figure><figcaption>{caption}</figcaption><svg viewBox=\"0 0 {WIDTH} {HEIGHT}\" role=\"img\" aria-label=\"{caption}\">{shapes}</svg>{after}</figure>"
    )
}

fn path(points: impl Iterator<Item = [f64; 2]>, x: Scale, y: Scale) -> String {
    points.map(|[across, up]| format!("{:.1},{:.1} ", x.at(across), y.at(up))).collect()
}

/// Values are divided by `unit`.
pub(super) fn histogram(caption: &str, x_name: &str, of: &Distribution, unit: f64) -> String {
    // A bar of zeros that holds nearly everything would flatten the rest.
    let (bins, caption) = match &of.bins[..] {
        [zeros, rest @ ..] if zeros.to == 0.0 && zeros.share > 0.6 && rest.len() > 1 => (
            &rest[rest.iter().take_while(|bin| bin.share == 0.0).count()..],
            format!("{caption}, without the {} that are 0", share(zeros.share)),
        ),
        all => (all, caption.into()),
    };
    let y = Scale::over(bins.iter().map(|bin| bin.share).chain([0.0]), BOTTOM, TOP);
    let step = ((RIGHT - LEFT) / bins.len() as f64).min(70.0);
    let left = |at: usize| (LEFT + RIGHT - step * bins.len() as f64) / 2.0 + step * at as f64;
    let is_exact = bins.iter().all(|bin| bin.from == bin.to);
    let marks = bins.iter().enumerate().step_by(bins.len().div_ceil(7).max(1));
    let marks =
        marks.map(|(at, bin)| (left(at) + if is_exact { step / 2.0 } else { 0.0 }, short(bin.from / unit)));
    let bar = |(at, bin): (usize, &oddsmith_lab::Bin)| {
        let height = (BOTTOM - y.at(bin.share)).max(if bin.share > 0.0 { 1.0 } else { 0.0 });
        let range = if bin.from == bin.to {
            figure(bin.from / unit)
        } else {
            format!("{} to {}", figure(bin.from / unit), figure(bin.to / unit))
        };
        format!(
            "<rect x=\"{:.1}\" y=\"{:.1}\" width=\"{:.1}\" height=\"{height:.1}\"><title>{range}: {}</title></rect>",
            left(at) + 1.0,
            BOTTOM - height,
            step - 2.0,
            share(bin.share)
        )
    };
    chart(
        &caption,
        &(frame(y, share, marks, x_name) + &bins.iter().enumerate().map(bar).collect::<String>()),
        "",
    )
}

/// One line a series. Several get a legend.
pub(super) fn lines(caption: &str, x_name: &str, series: &[(&str, Vec<[f64; 2]>)]) -> String {
    let all = || series.iter().flat_map(|(_, points)| points);
    let x = Scale::over(all().map(|point| point[0]), LEFT, RIGHT);
    let y = Scale::over(all().map(|point| point[1]).chain([0.0]), BOTTOM, TOP);
    let whole = all().all(|point| point[0].fract() == 0.0);
    let marks = x
        .ticks()
        .into_iter()
        .filter(|tick| !whole || tick.fract() == 0.0)
        .map(|tick| (x.at(tick), short(tick)));
    let (mut shapes, mut legend) = (frame(y, short, marks, x_name), String::new());
    for (at, (name, points)) in series.iter().enumerate() {
        let (name, colour, points) = (escape(name), at % COLOURS, path(points.iter().copied(), x, y));
        shapes +=
            &format!("<polyline class=\"s{colour}\" points=\"{points}\"><title>{name}</title></polyline>");
        legend += &format!("<li class=\"s{colour}\">{name}</li>");
    }
    chart(
        caption,
        &shapes,
        &if series.len() > 1 { format!("<ul class=\"legend\">{legend}</ul>") } else { String::new() },
    )
}

/// Estimates as a line within the band of their intervals. A logarithmic axis is marked at the powers of ten.
pub(super) fn band(
    caption: &str,
    x_name: &str,
    points: &[(f64, Estimate)],
    write: Write,
    is_logarithmic: bool,
) -> String {
    let across = |value: f64| if is_logarithmic { value.log10() } else { value };
    let x = Scale::over(points.iter().map(|&(at, _)| across(at)), LEFT, RIGHT);
    let y = Scale::over(points.iter().flat_map(|(_, estimate)| estimate.interval), BOTTOM, TOP);
    let edge = |side: usize| points.iter().map(move |&(at, estimate)| [across(at), estimate.interval[side]]);
    let round_numbers = (0..16).flat_map(|power| [1.0, 3.0].map(|step| step * 10f64.powi(power)));
    let ticks = if is_logarithmic {
        round_numbers.filter(|&tick| (x.low..=x.high).contains(&across(tick))).collect()
    } else {
        x.ticks()
    };
    let marks =
        ticks.iter().step_by(ticks.len().div_ceil(8).max(1)).map(|&tick| (x.at(across(tick)), short(tick)));
    let shapes = format!(
        "{}<polygon points=\"{}\"/><polyline class=\"s0\" points=\"{}\"/>",
        frame(y, write, marks, x_name),
        path(edge(0).chain(edge(1).rev()), x, y),
        path(points.iter().map(|&(at, estimate)| [across(at), estimate.value]), x, y)
    );
    chart(caption, &shapes, "")
}

/// A table whose cells are darker for higher values. `corner` says what the columns are.
pub(super) fn heatmap(caption: &str, corner: &str, map: &Heatmap, write: Write) -> String {
    let shade = Scale::over(map.values.iter().flatten().copied(), 0.0, 1.0);
    let cell = |&value: &f64| {
        // No shade lies in the middle, where neither dark nor light text can be read.
        let (depth, text) =
            (shade.at(value), if value == 0.0 || value.is_nan() { String::new() } else { write(value) });
        let (class, lightness) =
            if depth > 0.6 { (" class=\"dark\"", 60.0 - 34.0 * depth) } else { ("", 98.0 - 58.0 * depth) };
        format!(
            "<td{class} style=\"background:hsl(211 62% {:.0}%)\">{}</td>",
            if value.is_nan() { 100.0 } else { lightness },
            escape(&text)
        )
    };
    let row = |(name, values): (&String, &Vec<f64>)| {
        format!(
            "<tr><th scope=\"row\">{}</th>{}</tr>",
            escape(name),
            values.iter().map(cell).collect::<String>()
        )
    };
    let columns: String =
        map.columns.iter().map(|name| format!("<th scope=\"col\">{}</th>", escape(name))).collect();
    format!(
        "<figure class=\"wide\"><figcaption>{}</figcaption><div class=\"scroll\" tabindex=\"0\"><table class=\"heat\">\
         <thead><tr><th>{}</th>{columns}</tr></thead><tbody>{}</tbody></table></div></figure>",
        escape(caption),
        escape(corner),
        map.rows.iter().zip(&map.values).map(row).collect::<String>()
    )
}
