//! What is wrong with a theme.

use std::fmt;
use std::path::Path;

const MAX_SHOWN: usize = 100;

/// One mistake, with its cause and fix.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Problem {
    /// The file, and the place in it where that is known.
    pub place: String,
    /// The cause and the fix.
    pub message: String,
}

impl Problem {
    pub(crate) fn new(place: impl Into<String>, message: impl Into<String>) -> Self {
        Self { place: place.into(), message: message.into() }
    }

    pub(crate) fn io(path: &Path, verb: &str, error: &std::io::Error) -> Self {
        Self::new(path.display().to_string(), format!("cannot {verb} it: {error}"))
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.message)
    }
}

/// Every mistake that stopped a step.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct PackError {
    /// At least one.
    pub problems: Vec<Problem>,
}

impl PackError {
    /// Passes if there are no problems.
    pub(crate) fn check(mut problems: Vec<Problem>) -> Result<(), Self> {
        problems.sort();
        problems.dedup();
        if problems.is_empty() { Ok(()) } else { Err(Self { problems }) }
    }
}

impl From<Problem> for PackError {
    fn from(problem: Problem) -> Self {
        Self { problems: vec![problem] }
    }
}

impl fmt::Display for PackError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<String> = self.problems.iter().take(MAX_SHOWN).map(Problem::to_string).collect();
        f.write_str(&lines.join("\n"))?;
        match self.problems.len() - lines.len() {
            0 => Ok(()),
            more => write!(f, "\nand {more} more"),
        }
    }
}

impl std::error::Error for PackError {}
