//! Writes JSON the way a person would lay out a game file.

use serde_json::Value;

/// Objects of plain values stay on one line up to this width.
const INLINE_WIDTH: usize = 90;

/// Indents `value`, keeping each list of plain values, such as a strip or a payline, on one line.
pub fn to_pretty(value: &Value) -> String {
    layout(value, 0) + "\n"
}

fn is_plain(value: &Value) -> bool {
    !value.is_array() && !value.is_object()
}

fn layout(value: &Value, depth: usize) -> String {
    let block = |open: char, items: Vec<String>, close: char| {
        let indent = "  ".repeat(depth);
        format!("{open}\n{indent}  {}\n{indent}{close}", items.join(&format!(",\n{indent}  ")))
    };
    match value {
        Value::Array(items) => {
            let parts: Vec<String> = items.iter().map(|item| layout(item, depth + 1)).collect();
            if items.iter().all(is_plain) {
                format!("[{}]", parts.join(", "))
            } else {
                block('[', parts, ']')
            }
        }
        Value::Object(members) if !members.is_empty() => {
            let member = |(key, item): (&String, &Value)| {
                format!("{}: {}", Value::from(key.as_str()), layout(item, depth + 1))
            };
            let parts: Vec<String> = members.iter().map(member).collect();
            let inline = format!("{{ {} }}", parts.join(", "));
            if depth > 0 && inline.len() <= INLINE_WIDTH && !inline.contains('\n') {
                inline
            } else {
                block('{', parts, '}')
            }
        }
        plain => plain.to_string(),
    }
}
