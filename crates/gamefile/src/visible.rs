//! Characters that act on the text around them: they have no place in a name, and none on a terminal.

use std::borrow::Cow;
use std::collections::BTreeSet;

use crate::{Data, Node, Reader, Span, quoted};

/// Control codes, line separators, changes of direction and non-characters. The joiners and the marks of direction
/// are not among them, since ordinary Arabic, Persian and emoji need those.
pub fn is_control(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{206f}' | '\u{fff9}'..='\u{fffb}' | '\u{fffe}' | '\u{ffff}')
}

/// One character for another, so that columns stay as they are.
pub(crate) fn or_space(c: char) -> char {
    if is_control(c) { ' ' } else { c }
}

/// Lines that are safe to print: each control character is spelt as in JSON, so JSON keeps its meaning.
pub fn visible(lines: &str) -> Cow<'_, str> {
    let is_hidden = |c: char| c != '\n' && is_control(c);
    if !lines.contains(is_hidden) {
        return lines.into();
    }
    lines.chars().map(|c| if is_hidden(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() }).collect()
}

/// Reports each text and key under `root` that has a control character, at the first place that it stands.
pub(crate) fn refuse_controls(reader: &mut Reader, root: &Node) -> Option<()> {
    let mut found = BTreeSet::new();
    for_each_text(root, &mut |text, span| {
        if let Some(c) =
            text.chars().find(|&c| is_control(c)).filter(|_| !reader.is_full() && found.insert(text))
        {
            let message = format!("{} has the control character U+{:04X}", quoted(text), u32::from(c));
            reader.error::<()>(
                span,
                message,
                "remove it: a name or a text is one line of printable characters",
            );
        }
    });
    found.is_empty().then_some(())
}

fn for_each_text<'a>(node: &'a Node, visit: &mut impl FnMut(&'a str, Span)) {
    match &node.data {
        Data::Text(text) => visit(text, node.span),
        Data::List(items) => items.iter().for_each(|item| for_each_text(item, visit)),
        Data::Object(members) => {
            for member in members {
                visit(&member.key, member.key_span);
                for_each_text(&member.value, visit);
            }
        }
        _ => {}
    }
}
