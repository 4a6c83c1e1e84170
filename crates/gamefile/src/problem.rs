//! What is wrong with a file: the place, the cause and the fix.

use std::fmt;

use serde_json::{Value, json};

use crate::visible::{or_space, visible};
use crate::{Source, Span};

/// Past this many problems the rest are dropped, so that a wrong file is refused quickly.
pub(crate) const MAX_PROBLEMS: usize = 1000;
/// The most problems that are shown for one file.
pub(crate) const MAX_SHOWN: usize = 100;
/// How many characters of a long line are shown on each side of a problem.
const CONTEXT: usize = 50;

/// How much a problem matters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// The file cannot be used.
    Error,
    /// The game has true figures, but must not reach players. It is an error except to the math.
    Unfit,
    /// Probably a mistake, though the game works.
    Warning,
}

impl Severity {
    fn label(self) -> &'static str {
        if self == Severity::Warning { "warning" } else { "error" }
    }
}

/// One thing that is wrong.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// How much it matters.
    pub severity: Severity,
    /// The place, unless it concerns the whole file.
    pub span: Option<Span>,
    /// The cause.
    pub message: String,
    /// What to do about it.
    pub fix: String,
}

impl Problem {
    /// A problem that makes the file unusable.
    pub fn error(span: impl Into<Option<Span>>, message: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { severity: Severity::Error, span: span.into(), message: message.into(), fix: fix.into() }
    }

    /// A probable mistake.
    pub fn warning(
        span: impl Into<Option<Span>>,
        message: impl Into<String>,
        fix: impl Into<String>,
    ) -> Self {
        Self { severity: Severity::Warning, ..Self::error(span, message, fix) }
    }

    /// See [`Severity::Unfit`].
    pub fn unfit(span: impl Into<Option<Span>>, message: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { severity: Severity::Unfit, ..Self::error(span, message, fix) }
    }
}

/// All the problems of one file, worst first. Displaying them shows each under its line.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Problems {
    source: Box<Source>,
    list: Vec<Problem>,
}

impl Problems {
    /// The problems of `source`.
    pub fn new(source: Source, list: Vec<Problem>) -> Self {
        let mut problems = Self { source: Box::new(source), list: Vec::new() };
        problems.extend(list);
        problems
    }

    /// Adds more, leaving out repeats.
    pub fn extend(&mut self, more: impl IntoIterator<Item = Problem>) {
        self.list.extend(more);
        self.list.sort_by(|a, b| (a.severity, a.span, &a.message).cmp(&(b.severity, b.span, &b.message)));
        self.list.dedup();
    }

    /// The problems.
    pub fn list(&self) -> &[Problem] {
        &self.list
    }

    /// The file that they are in.
    pub fn file(&self) -> &Source {
        &self.source
    }

    /// Whether anything is worse than a warning.
    pub fn has_errors(&self) -> bool {
        self.list.iter().any(|problem| problem.severity != Severity::Warning)
    }

    /// The same problems as the math sees them: what is only [`Severity::Unfit`] becomes a warning.
    #[doc(hidden)]
    pub fn for_math(mut self) -> Self {
        for problem in self.list.iter_mut().filter(|problem| problem.severity == Severity::Unfit) {
            problem.severity = Severity::Warning;
        }
        self
    }

    /// For programs: `severity`, `file`, `line`, `column`, `message` and `fix` of each.
    pub fn to_json(&self) -> Vec<Value> {
        let describe = |problem: &Problem| {
            let (line, column) = problem.span.map(|span| self.source.position(span.start)).unzip();
            json!({
                "severity": problem.severity.label(), "file": self.source.name, "line": line, "column": column,
                "message": problem.message, "fix": problem.fix,
            })
        };
        self.list.iter().take(MAX_SHOWN).map(describe).collect()
    }

    fn write_place(&self, f: &mut fmt::Formatter<'_>, span: Span) -> fmt::Result {
        let (line, column) = self.source.position(span.start);
        let whole = &self.source.text;
        let line_start = whole[..whole.floor_char_boundary(span.start)].rfind('\n').map_or(0, |at| at + 1);
        let text = whole[line_start..].split('\n').next().unwrap_or_default();
        let skipped = (column - 1).saturating_sub(CONTEXT);
        let shown: String = text.chars().skip(skipped).take(2 * CONTEXT).map(or_space).collect();
        let before = if skipped > 0 { "…" } else { "" };
        let after = if text.chars().count() > skipped + 2 * CONTEXT { "…" } else { "" };
        let offset = column - 1 - skipped;
        let spanned =
            self.source.text.get(span.start..span.end).unwrap_or_default().chars().take(CONTEXT).count();
        let carets = "^".repeat(spanned.min(shown.chars().count().saturating_sub(offset)).max(1));
        writeln!(f, "  --> {}:{line}:{column}", self.source.name)?;
        writeln!(f, "{line:>5} | {before}{shown}{after}")?;
        writeln!(f, "      | {}{carets}", " ".repeat(offset + before.chars().count()))
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, problem) in self.list.iter().take(MAX_SHOWN).enumerate() {
            let gap = if index > 0 { "\n\n" } else { "" };
            writeln!(f, "{gap}{}: {}", problem.severity.label(), visible(&problem.message))?;
            match problem.span {
                Some(span) => self.write_place(f, span)?,
                None => writeln!(f, "  --> {}", self.source.name)?,
            }
            write!(f, "  fix: {}", visible(&problem.fix))?;
        }
        if self.list.len() > MAX_SHOWN {
            write!(f, "\n\nand {} more", self.list.len() - MAX_SHOWN)?;
        }
        Ok(())
    }
}

impl std::error::Error for Problems {}
