//! Takes typed values out of [`Node`]s. A value that does not fit gives `None` and a recorded problem.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use crate::problem::{MAX_PROBLEMS, MAX_SHOWN};
use crate::{Data, Member, Node, Problem, Severity, Span, nearest, quoted};

/// The most names that a fix lists.
const MAX_LISTED: usize = 64;

/// An object whose keys have been checked.
#[derive(Debug, Clone, Copy)]
pub struct Object<'a> {
    node: &'a Node,
    what: &'a str,
    known: &'a [&'a str],
}

impl<'a> Object<'a> {
    /// The value of an optional field.
    pub fn get(&self, key: &str) -> Option<&'a Node> {
        self.node.get(key)
    }

    /// The object's opening brace.
    pub fn span(&self) -> Span {
        Span { start: self.node.span.start, end: self.node.span.end.min(self.node.span.start + 1) }
    }

    /// Whether an unknown field was already reported as a slip for `key`.
    #[doc(hidden)]
    pub fn has_misspelt(&self, key: &str) -> bool {
        let Data::Object(members) = &self.node.data else { return false };
        let mut unknown =
            members.iter().take(MAX_PROBLEMS).filter(|member| !self.known.contains(&member.key.as_str()));
        unknown.any(|member| nearest(&member.key, self.known.iter().copied()) == Some(key))
    }
}

/// Collects the problems of one file while it is read.
#[derive(Debug, Default)]
pub struct Reader {
    problems: Vec<Problem>,
    errors: usize,
    settled: BTreeSet<Option<Span>>,
}

impl Reader {
    /// Records a problem.
    pub fn report(&mut self, problem: Problem) {
        if self.settled.contains(&problem.span) {
            return;
        }
        let is_error = problem.severity == Severity::Error;
        self.errors += usize::from(is_error);
        if self.problems.len() < MAX_PROBLEMS
            || (problem.severity != Severity::Warning && self.errors < MAX_PROBLEMS)
        {
            self.problems.push(problem);
        }
    }

    /// Records an error, and gives `None` for the value that could not be read.
    pub fn error<T>(&mut self, span: Span, message: impl Into<String>, fix: impl Into<String>) -> Option<T> {
        self.report(Problem::error(span, message, fix));
        None
    }

    /// Ends an early pass. Nothing more is said of the places where it found errors.
    #[doc(hidden)]
    pub fn settle(&mut self) {
        let errors = self.problems.iter().filter(|problem| problem.severity == Severity::Error);
        self.settled = errors.map(|problem| problem.span).collect();
    }

    /// How many errors there have been.
    pub fn errors(&self) -> usize {
        self.errors
    }

    /// Whether there are so many errors that no more are kept, so that reading on is of no use.
    #[doc(hidden)]
    pub fn is_full(&self) -> bool {
        self.errors >= MAX_PROBLEMS
    }

    /// Everything that was recorded.
    pub fn finish(self) -> Vec<Problem> {
        self.problems
    }

    fn mismatch<T>(&mut self, node: &Node, what: &str, expected: &str, fix: &str) -> Option<T> {
        self.error(node.span, format!("{what} must be {expected}, not {}", node.describe()), fix)
    }

    /// Records that `name` is none of `known`, and suggests the nearest.
    pub fn unknown<T>(&mut self, span: Span, what: &str, name: &str, known: &[&str]) -> Option<T> {
        let near = (self.errors < MAX_SHOWN).then(|| nearest(name, known.iter().copied())).flatten();
        let fix = match near {
            Some(near) => format!("did you mean {}?", quoted(near)),
            None if known.is_empty() => "remove it".into(),
            None => {
                let listed: Vec<String> =
                    known.iter().take(MAX_LISTED).map(|name| format!("{name:.64}")).collect();
                format!(
                    "use one of: {}{}",
                    listed.join(", "),
                    if known.len() > MAX_LISTED { ", …" } else { "" }
                )
            }
        };
        self.error(span, format!("unknown {what} {}", quoted(name)), fix)
    }

    /// An object with any keys.
    pub fn members<'a>(&mut self, node: &'a Node, what: &str) -> Option<&'a [Member]> {
        match &node.data {
            Data::Object(members) => Some(members),
            _ => self.mismatch(node, what, "an object", "write it as { \"name\": value, … }"),
        }
    }

    /// An object that may only have the `known` keys.
    pub fn object<'a>(&mut self, node: &'a Node, what: &'a str, known: &'a [&'a str]) -> Option<Object<'a>> {
        for member in self.members(node, what)?.iter().filter(|member| !known.contains(&member.key.as_str()))
        {
            self.unknown::<()>(member.key_span, "field", &member.key, known);
            if self.is_full() {
                return None;
            }
        }
        Some(Object { node, what, known })
    }

    /// A field that must be there. `example` is a value for it, to show in the fix.
    pub fn required<'a>(&mut self, object: Object<'a>, key: &str, example: &str) -> Option<&'a Node> {
        match object.get(key) {
            None if !object.has_misspelt(key) => self.error(
                object.span(),
                format!("{} has no \"{key}\"", object.what),
                format!("add \"{key}\": {example}"),
            ),
            found => found,
        }
    }

    /// A list with a number of items in `length`.
    pub fn list<'a>(
        &mut self,
        node: &'a Node,
        what: &str,
        length: RangeInclusive<usize>,
    ) -> Option<&'a [Node]> {
        let Data::List(items) = &node.data else {
            return self.mismatch(node, what, "a list", "write it as [ …, … ]");
        };
        let (found, least, most) = (items.len(), *length.start(), *length.end());
        if length.contains(&found) {
            return Some(items);
        }
        let wanted = if least == most { least.to_string() } else { format!("{least} to {most}") };
        let fix =
            if found < least { format!("add {}", least - found) } else { format!("remove {}", found - most) };
        let entries = if found == 1 { "entry" } else { "entries" };
        self.error(node.span, format!("{what} has {found} {entries}, and must have {wanted}"), fix)
    }

    /// Reads every item, so that each bad one is reported, and succeeds only if all do.
    pub fn each<'a, I: 'a, T>(
        &mut self,
        items: impl IntoIterator<Item = &'a I>,
        mut read: impl FnMut(&mut Self, usize, &'a I) -> Option<T>,
    ) -> Option<Vec<T>> {
        let mut all = Some(Vec::new());
        for (index, item) in items.into_iter().enumerate() {
            match (read(self, index, item), &mut all) {
                (Some(value), Some(values)) => values.push(value),
                _ if self.is_full() => return None,
                _ => all = None,
            }
        }
        all
    }

    /// A string.
    pub fn text<'a>(&mut self, node: &'a Node, what: &str) -> Option<&'a str> {
        node.as_text().or_else(|| self.mismatch(node, what, "text", "write it in double quotes"))
    }

    /// `true` or `false`.
    pub fn flag(&mut self, node: &Node, what: &str) -> Option<bool> {
        match node.data {
            Data::Bool(flag) => Some(flag),
            _ => self.mismatch(node, what, "true or false", "write true or false, with no quotes"),
        }
    }

    /// A whole number in `range`. `5.0` and `1e3` are whole.
    pub fn whole(&mut self, node: &Node, what: &str, range: RangeInclusive<u64>) -> Option<u64> {
        self.integer(node, what, (*range.start()).into()..=(*range.end()).into())?.try_into().ok()
    }

    /// A whole number in a `range` that may reach below zero.
    pub fn integer(&mut self, node: &Node, what: &str, range: RangeInclusive<i128>) -> Option<i128> {
        node.as_integer().filter(|value| range.contains(value)).or_else(|| {
            let fix = if node.as_text().is_some() {
                "write the number with no quotes"
            } else {
                "use a number in that range"
            };
            self.mismatch(
                node,
                what,
                &format!("a whole number from {} to {}", range.start(), range.end()),
                fix,
            )
        })
    }

    /// One of a fixed set of words.
    pub fn choice<T: Copy>(&mut self, node: &Node, what: &str, options: &[(&str, T)]) -> Option<T> {
        let word = self.text(node, what)?;
        options.iter().find(|(name, _)| *name == word).map(|&(_, value)| value).or_else(|| {
            self.unknown(node.span, what, word, &options.iter().map(|&(name, _)| name).collect::<Vec<_>>())
        })
    }
}
