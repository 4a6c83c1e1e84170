//! Stops an SVG's SMIL animation at a moment, so that it can be baked into frames. Every animation loops.

use std::collections::BTreeMap;

use resvg::usvg::roxmltree::Node;

use super::svg::{escape, parse, rewrite};

fn is_animation(node: &Node) -> bool {
    matches!(node.tag_name().name(), "animate" | "animateTransform")
}

/// The length of the longest animation.
pub(super) fn duration(text: &str) -> Result<Option<f64>, String> {
    let document = parse(text)?;
    let lengths: Result<Vec<f64>, String> = document.descendants().filter(is_animation).map(period).collect();
    Ok(lengths?.into_iter().reduce(f64::max))
}

/// The same SVG with each animated attribute at its value for that moment.
pub(super) fn freeze(text: &str, seconds: f64) -> Result<String, String> {
    let document = parse(text)?;
    let mut edits = Vec::new();
    for element in document.descendants().filter(Node::is_element) {
        let mut values: BTreeMap<&str, String> = BTreeMap::new();
        for animation in element.children().filter(is_animation) {
            let name =
                animation.attribute("attributeName").ok_or_else(|| fault(animation, "an attributeName"))?;
            let mut value = value_at(animation, seconds)?;
            if animation.tag_name().name() == "animateTransform" {
                value = format!("{}({value})", animation.attribute("type").unwrap_or("translate"));
                if animation.attribute("additive") == Some("sum") {
                    let before = values.remove(name).or_else(|| element.attribute(name).map(Into::into));
                    value = before.unwrap_or_default() + " " + &value;
                }
            }
            values.insert(name, value);
        }
        for (name, value) in values {
            let written = format!(" {name}=\"{}\"", escape(&value));
            let start = element.range().start;
            let tag_length = text[start..].find(|c: char| c.is_whitespace() || c == '>').unwrap_or(0);
            let replaced = element.attribute_node(name).map(|attribute| attribute.range());
            edits.push((replaced.unwrap_or(start + tag_length..start + tag_length), written));
        }
    }
    Ok(rewrite(text, edits))
}

fn fault(animation: Node, needed: &str) -> String {
    let line = animation.document().text_pos_at(animation.range().start).row;
    format!("the <{}> on line {line} needs {needed}.", animation.tag_name().name())
}

fn clock(text: &str) -> Option<f64> {
    let (number, unit) =
        text.trim().strip_suffix("ms").map_or((text.trim().trim_end_matches('s'), 1.0), |n| (n, 0.001));
    number.parse::<f64>().ok().filter(|number| number.is_finite()).map(|number| number * unit)
}

fn period(animation: Node) -> Result<f64, String> {
    let length = animation.attribute("dur").and_then(clock).filter(|length| *length > 0.0);
    length.ok_or_else(|| fault(animation, "a dur such as \"1.2s\""))
}

fn numbers(text: &str) -> Vec<f64> {
    text.split([';', ',', ' ']).filter_map(|number| number.trim().parse().ok()).collect()
}

fn value_at(animation: Node, seconds: f64) -> Result<String, String> {
    let values: Vec<&str> = match animation.attribute("values") {
        Some(list) => list.split(';').map(str::trim).filter(|value| !value.is_empty()).collect(),
        None => ["from", "to"].iter().filter_map(|name| animation.attribute(*name)).collect(),
    };
    if values.len() < 2 {
        return Err(fault(animation, "two or more values, or from and to"));
    }
    let mode = animation.attribute("calcMode");
    let steps = if mode == Some("discrete") { values.len() } else { values.len() - 1 };
    let even = || (0..values.len()).map(|index| index as f64 / steps as f64).collect();
    let times: Vec<f64> = animation.attribute("keyTimes").map_or_else(even, numbers);
    if times.len() != values.len() || !times.is_sorted() {
        return Err(fault(animation, "one ascending keyTime for each value"));
    }
    let begin = animation.attribute("begin").and_then(clock).unwrap_or(0.0);
    let progress = ((seconds - begin) / period(animation)?).rem_euclid(1.0);
    let index = times.iter().rposition(|&time| time <= progress).unwrap_or(0);
    let Some(next) = values.get(index + 1).filter(|_| mode != Some("discrete")) else {
        return Ok(values[index].into());
    };
    let mut share = ((progress - times[index]) / (times[index + 1] - times[index])).clamp(0.0, 1.0);
    if mode == Some("spline") {
        let splines = numbers(animation.attribute("keySplines").unwrap_or_default());
        let spline =
            splines.as_chunks().0.get(index).ok_or_else(|| fault(animation, "a keySpline for each step"))?;
        share = eased(*spline, share);
    }
    Ok(blend(values[index], next, share))
}

fn eased([x1, y1, x2, y2]: [f64; 4], x: f64) -> f64 {
    let curve = |a: f64, b: f64, t: f64| 3.0 * (1.0 - t) * t * ((1.0 - t) * a + t * b) + t.powi(3);
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..24 {
        let middle = (low + high) / 2.0;
        if curve(x1, x2, middle) < x { low = middle } else { high = middle }
    }
    curve(y1, y2, low)
}

/// Mixes two `#rrggbb` colours, or two texts that differ only in their numbers. Others switch half way.
fn blend(from: &str, to: &str, share: f64) -> String {
    let mix = |a: f64, b: f64| a + (b - a) * share;
    let color = |text: &str| hex::decode(text.strip_prefix('#')?).ok().filter(|bytes| bytes.len() == 3);
    if let (Some(a), Some(b)) = (color(from), color(to)) {
        let mixed: Vec<u8> = a.iter().zip(b).map(|(&a, b)| mix(a.into(), b.into()).round() as u8).collect();
        return format!("#{}", hex::encode(mixed));
    }
    let (a, b) = (pieces(from), pieces(to));
    let pair = |(a, b): (&&str, &&str)| match (a.parse(), b.parse()) {
        (Ok(a), Ok(b)) => Some(format!(" {:.4}", mix(a, b))),
        _ => (a == b).then(|| a.to_string()),
    };
    let mixed =
        (a.len() == b.len()).then(|| a.iter().zip(&b).map(pair).collect::<Option<String>>()).flatten();
    mixed.map_or_else(|| if share < 0.5 { from } else { to }.into(), |text| text.trim().into())
}

/// The numbers of a value, and the other characters one by one.
fn pieces(mut text: &str) -> Vec<&str> {
    let mut found = Vec::new();
    while let Some(first) = text.chars().next() {
        let mut length = first.len_utf8();
        if first.is_ascii_digit() || first == '-' || first == '.' {
            let mut has_point = first == '.';
            let continues = |&byte: &u8| {
                byte.is_ascii_digit() || (byte == b'.' && !std::mem::replace(&mut has_point, true))
            };
            length += text.bytes().skip(1).take_while(continues).count();
        }
        if !first.is_whitespace() && first != ',' {
            found.push(&text[..length]);
        }
        text = &text[length..];
    }
    found
}
