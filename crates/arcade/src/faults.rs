//! Mistakes that a schema cannot see, placed by their path in the file.

use oddsmith_gamefile::{Node, Problem, Reader};

/// Collects what is wrong with a file's values taken together. A path has dots between its steps, as in
/// `cards.3.value`; one that leads nowhere points at as much of it as exists.
#[derive(Debug)]
pub struct Faults<'a> {
    pub(crate) root: &'a Node,
    pub(crate) reader: &'a mut Reader,
}

impl Faults<'_> {
    /// Records a mistake that makes the file unusable.
    pub fn error(&mut self, path: &str, cause: impl Into<String>, fix: impl Into<String>) {
        self.reader.report(Problem::error(self.root.locate(path.split('.')), cause, fix));
    }

    /// Records a probable mistake.
    pub fn warning(&mut self, path: &str, cause: impl Into<String>, fix: impl Into<String>) {
        self.reader.report(Problem::warning(self.root.locate(path.split('.')), cause, fix));
    }

    /// The position of `name` among `known`. If it is not there, records that and suggests the nearest.
    pub fn find(&mut self, path: &str, what: &str, name: &str, known: &[&str]) -> Option<usize> {
        let position = known.iter().position(|other| *other == name);
        position.or_else(|| self.reader.unknown(self.root.locate(path.split('.')), what, name, known))
    }

    /// Whether an error has been recorded.
    pub fn any(&self) -> bool {
        self.reader.errors() > 0
    }
}
