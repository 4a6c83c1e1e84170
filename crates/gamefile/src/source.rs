//! A file's text.

use std::path::PathBuf;

/// The text of a file, and where it came from.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Source {
    /// What messages call the file.
    pub name: String,
    /// The text, with no BOM and with `\n` for every line break.
    pub text: String,
    /// The folder in which the files that it names are found, if it came from a disk.
    pub folder: Option<PathBuf>,
}

impl Source {
    /// Text that is already in memory.
    pub fn new(name: impl Into<String>, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        Self { name: name.into(), text, folder: None }
    }

    /// The line and column of a byte offset, both from 1.
    pub fn position(&self, offset: usize) -> (usize, usize) {
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        let line = before.rsplit('\n').next().unwrap_or_default();
        (before.bytes().filter(|&byte| byte == b'\n').count() + 1, line.chars().count() + 1)
    }
}
