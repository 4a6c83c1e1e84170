//! Changes a JSON text as little as will give it a new value, so that its comments and layout stay.

use std::ops::Range;

use oddsmith_gamefile::{Data, Node, Source};
use serde_json::{Map, Value};

type Splice = (Range<usize>, String);

/// `text` with the value `wanted`, or `None` if it is not JSON.
pub fn rewrite(text: &str, wanted: &Value) -> Option<String> {
    let mut text = text.to_owned();
    // An object gains its new fields in the first pass, and loses its old ones in the second.
    for _ in 0..2 {
        let mut splicer = Splicer { text: &text, splices: Vec::new() };
        splicer.node(&Source::new("", &text).parse().ok()?, wanted);
        let mut splices = splicer.splices;
        splices.sort_by_key(|(range, _)| (range.start, range.end));
        let (mut changed, mut done) = (String::new(), 0);
        for (range, with) in splices {
            changed += &text[done..range.start.max(done)];
            changed += &with;
            done = range.end.max(done);
        }
        text = changed + &text[done..];
    }
    Some(text)
}

/// As JSON values, and with `5.0` the same as 5.
fn is_same(node: &Node, value: &Value) -> bool {
    match (&node.data, value) {
        (Data::List(items), Value::Array(values)) => {
            items.len() == values.len() && items.iter().zip(values).all(|(item, value)| is_same(item, value))
        }
        (Data::Object(members), Value::Object(values)) => {
            let has = |member: &oddsmith_gamefile::Member| {
                values.get(&member.key).is_some_and(|value| is_same(&member.value, value))
            };
            members.len() == values.len() && members.iter().all(has)
        }
        (Data::Number(_), Value::Number(number)) if !number.is_f64() => node.as_integer() == number.as_i128(),
        _ => node.to_json() == *value,
    }
}

fn field(key: &str, value: &Value) -> String {
    format!("{}: {}", Value::from(key), one_line(value))
}

fn one_line(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("[{}]", items.iter().map(one_line).collect::<Vec<_>>().join(", ")),
        Value::Object(members) if !members.is_empty() => {
            let fields: Vec<_> = members.iter().map(|(key, value)| field(key, value)).collect();
            format!("{{ {} }}", fields.join(", "))
        }
        plain => plain.to_string(),
    }
}

struct Splicer<'a> {
    text: &'a str,
    splices: Vec<Splice>,
}

impl Splicer<'_> {
    fn node(&mut self, node: &Node, wanted: &Value) {
        match (&node.data, wanted) {
            _ if is_same(node, wanted) => {}
            (Data::List(items), Value::Array(values)) => self.list(node, items, values),
            (Data::Object(members), Value::Object(values)) => self.object(node, members, values),
            _ => {
                let indented = format!("\n{}", self.indent_at(node.span.start));
                let laid_out = oddsmith_gamefile::to_pretty(wanted).trim_end().replace('\n', &indented);
                self.splices.push((node.span.start..node.span.end, laid_out));
            }
        }
    }

    fn list(&mut self, node: &Node, items: &[Node], values: &[Value]) {
        let places: Vec<_> = items.iter().map(|item| item.span.start..item.span.end).collect();
        let shorter = items.len().min(values.len());
        let head = items.iter().zip(values).take_while(|(item, value)| is_same(item, value)).count();
        let ends = items.iter().rev().zip(values.iter().rev()).take(shorter - head);
        let tail = ends.take_while(|(item, value)| is_same(item, value)).count();
        let paired = shorter - tail;
        items.iter().zip(values).take(paired).for_each(|(item, value)| self.node(item, value));
        self.insert(
            node,
            &places,
            paired,
            values[paired..values.len() - tail].iter().map(one_line).collect(),
        );
        self.remove(&places, |at| (paired..items.len() - tail).contains(&at));
    }

    fn object(&mut self, node: &Node, members: &[oddsmith_gamefile::Member], values: &Map<String, Value>) {
        let places: Vec<_> =
            members.iter().map(|member| member.key_span.start..member.value.span.end).collect();
        for member in members {
            values.get(&member.key).into_iter().for_each(|value| self.node(&member.value, value));
        }
        let keys: std::collections::BTreeSet<_> = members.iter().map(|member| &member.key).collect();
        let added = values.iter().filter(|(key, _)| !keys.contains(key));
        let added: Vec<_> = added.map(|(key, value)| field(key, value)).collect();
        if added.is_empty() {
            self.remove(&places, |at| !values.contains_key(&members[at].key));
        }
        self.insert(node, &places, places.len(), added);
    }

    /// Adds entries before the one at `at`: on lines of their own, if that is how their neighbours stand.
    fn insert(&mut self, node: &Node, places: &[Range<usize>], at: usize, entries: Vec<String>) {
        if entries.is_empty() {
            return;
        }
        let Some(neighbour) = places.get(at.saturating_sub(1)) else {
            let inside = node.span.start + 1;
            return self.splices.push((inside..inside, entries.join(", ")));
        };
        let has_own_lines = places.iter().all(|place| self.begins_line(place.start));
        let gap = if has_own_lines { format!("\n{}", self.indent_at(neighbour.start)) } else { " ".into() };
        let entries = entries.join(&format!(",{gap}"));
        if at == 0 {
            return self.splices.push((neighbour.start..neighbour.start, format!("{entries},{gap}")));
        }
        let comma = self.comma_after(neighbour.end);
        let mut end = comma.map_or(neighbour.end, |comma| comma + 1);
        // A comment at the end of a line stays with its entry.
        let rest = self.text[end..].split('\n').next().unwrap_or_default();
        if has_own_lines && rest.trim_start().starts_with("//") {
            end += rest.len();
        }
        if comma.is_none() {
            self.splices.push((neighbour.end..neighbour.end, ",".into()));
        }
        self.splices.push((end..end, format!("{gap}{entries}{}", if comma.is_some() { "," } else { "" })));
    }

    /// Takes entries out with their commas, and leaves every comment between them.
    fn remove(&mut self, places: &[Range<usize>], is_gone: impl Fn(usize) -> bool) {
        let last_kept = (0..places.len()).rfind(|&at| !is_gone(at));
        let ends_in_comma = places.last().is_some_and(|last| self.comma_after(last.end).is_some());
        for (at, place) in places.iter().enumerate() {
            let comma = self.comma_after(place.end).map(|comma| comma..comma + 1);
            if is_gone(at) {
                let before = self.text[..place.start].trim_end();
                let follows_comment = before.rsplit('\n').next().is_some_and(|line| line.contains("//"));
                let is_first = (0..at).all(&is_gone) && last_kept.is_some();
                let start = if follows_comment || is_first { place.start } else { before.len() };
                self.splices.push((start..place.end, String::new()));
                let spaces = |end: usize| self.text[end..].len() - self.text[end..].trim_start().len();
                let comma =
                    comma.map(|comma| comma.start..comma.end + if is_first { spaces(comma.end) } else { 0 });
                self.splices.extend(comma.map(|comma| (comma, String::new())));
            } else if Some(at) == last_kept && !ends_in_comma {
                self.splices.extend(comma.map(|comma| (comma, String::new())));
            }
        }
    }

    fn comma_after(&self, offset: usize) -> Option<usize> {
        let mut rest = &self.text[offset..];
        loop {
            rest = rest.trim_start();
            rest = match (rest.strip_prefix("//"), rest.strip_prefix("/*")) {
                (Some(comment), _) => comment.split_once('\n')?.1,
                (_, Some(comment)) => comment.split_once("*/")?.1,
                _ => return rest.starts_with(',').then(|| self.text.len() - rest.len()),
            };
        }
    }

    fn line_before(&self, offset: usize) -> &str {
        self.text[..offset].rsplit('\n').next().unwrap_or_default()
    }

    fn begins_line(&self, offset: usize) -> bool {
        self.text[..offset].trim_end_matches([' ', '\t']).ends_with('\n')
    }

    fn indent_at(&self, offset: usize) -> &str {
        let line = self.line_before(offset);
        &line[..line.len() - line.trim_start().len()]
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;

    #[test]
    fn only_what_differs_is_touched() {
        let cases = [
            (
                "{ a: 5.0, /* b */ 'b': [1,2] }",
                json!({ "a": 5, "b": [1, 3] }),
                "{ a: 5.0, /* b */ 'b': [1,3] }",
            ),
            ("[1, 2, 3]", json!([1, 9, 2, 3]), "[1, 9, 2, 3]"),
            ("[1, 2, 3]", json!([0, 1, 2, 3]), "[0, 1, 2, 3]"),
            ("[1, 2, 3]", json!([3]), "[3]"),
            ("[1, 2, 3]", json!([1, 3]), "[1, 3]"),
            ("[1, 2, 3]", json!([1]), "[1]"),
            ("[1, 2,\n 3, 4]", json!([1, 2, 3, 4, 5]), "[1, 2,\n 3, 4, 5]"),
            (
                "{\n  \"a\": 1 // one\n}",
                json!({ "a": 1, "b": [2] }),
                "{\n  \"a\": 1, // one\n  \"b\": [2]\n}",
            ),
            ("{\n  \"a\": 1,\n  \"b\": 2,\n}", json!({ "a": 1 }), "{\n  \"a\": 1,\n}"),
            ("{ \"3\": 5, \"4\": 9 }", json!({ "4": 9, "5": 20 }), "{ \"4\": 9, \"5\": 20 }"),
        ];
        for (text, wanted, expected) in cases {
            assert_eq!(rewrite(text, &wanted).unwrap(), expected);
        }
    }

    fn values() -> impl Strategy<Value = Value> {
        let leaf = prop_oneof![(0..3).prop_map(Value::from), Just(json!("é//")), Just(Value::Null)];
        leaf.prop_recursive(3, 30, 5, |inner| {
            prop_oneof![
                prop::collection::vec(inner.clone(), 0..5).prop_map(Value::from),
                prop::collection::vec(("[a-d]", inner), 0..4).prop_map(Value::from_iter),
            ]
        })
    }

    proptest! {
        #![proptest_config(oddsmith_testkit::seeded(2000))]

        #[test]
        fn any_text_takes_any_value_and_keeps_its_outer_comments(
            old in prop::collection::vec(values(), 0..5),
            new in prop::collection::vec(values(), 0..5),
            comma in prop::sample::select(&[", ", ",\n  ", ", // #,\n", " /* #, */,", " // #\n,"][..]),
            ends_in_comma: bool,
        ) {
            let items: Vec<_> = old.iter().map(|item| format!("{item:#}")).collect();
            let end = if ends_in_comma && !old.is_empty() { comma } else { "" };
            let text = format!("// #\n[\n  {}{end}]", items.join(comma));
            let changed = rewrite(&text, &json!(new)).unwrap();
            prop_assert_eq!(Source::new("", &changed).parse().map(|root| root.to_json()), Ok(json!(new)));
            prop_assert_eq!(changed.matches('#').count(), text.matches('#').count());
        }
    }
}
