//! What differs in a command that the studio has started: a draft stands in for the game's file.

use std::io::{self, Write};
use std::path::Path;
use std::sync::OnceLock;

use indicatif::{ProgressDrawTarget, TermLike};
use oddsmith_gamefile::Source;

/// Names the file that the draft stands in for.
pub const DRAFT_OF: &str = "ODDSMITH_DRAFT_OF";

/// Whether the studio started this process.
pub fn is_worker() -> bool {
    std::env::var_os(DRAFT_OF).is_some()
}

/// In a worker, the draft that takes the place of `file`.
pub fn draft_of(file: &Path) -> Option<Source> {
    static DRAFT: OnceLock<String> = OnceLock::new();
    std::env::var_os(DRAFT_OF).filter(|named| named == file.as_os_str())?;
    let text = DRAFT.get_or_init(|| {
        let mut line = String::new();
        let _ = io::stdin().read_line(&mut line);
        // The pipe closes when the studio ends, however it ends.
        std::thread::spawn(|| {
            let _ = io::copy(&mut io::stdin(), &mut io::sink());
            std::process::exit(1);
        });
        serde_json::from_str(&line).unwrap_or_default()
    });
    let mut source = Source::new(file.file_name()?.to_string_lossy(), text);
    source.folder = file.parent().map(Path::to_owned);
    Some(source)
}

/// In a worker, what makes a progress bar write a line each time that it is drawn.
pub fn progress_lines() -> Option<ProgressDrawTarget> {
    is_worker().then(|| ProgressDrawTarget::term_like_with_hz(Box::new(Lines), 5))
}

#[derive(Debug)]
struct Lines;

#[rustfmt::skip]
impl TermLike for Lines {
    fn write_line(&self, text: &str) -> io::Result<()> { writeln!(io::stderr(), "{text}") }
    fn write_str(&self, text: &str) -> io::Result<()> { self.write_line(text) }
    fn width(&self) -> u16 { 200 }
    fn move_cursor_up(&self, _: usize) -> io::Result<()> { Ok(()) }
    fn move_cursor_down(&self, _: usize) -> io::Result<()> { Ok(()) }
    fn move_cursor_right(&self, _: usize) -> io::Result<()> { Ok(()) }
    fn move_cursor_left(&self, _: usize) -> io::Result<()> { Ok(()) }
    fn clear_line(&self) -> io::Result<()> { Ok(()) }
    fn flush(&self) -> io::Result<()> { Ok(()) }
}
