//! What commands print. Results go to standard output, everything else to standard error.
//!
//! Both may quote files and databases, so neither passes a control character on to the terminal.

use std::fmt::{self, Display};
use std::io::{ErrorKind, Write};

use miette::{IntoDiagnostic, WrapErr};
use oddsmith_gamefile::{Problems, visible};
use serde::Serialize;

/// A file's problems as a command's error.
#[derive(Debug)]
pub struct FileProblems(pub Problems);

impl Display for FileProblems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for FileProblems {}
impl miette::Diagnostic for FileProblems {}

/// Prints a result. A reader that has left, such as `head`, is no error.
pub fn print(text: impl Display) -> miette::Result<()> {
    match writeln!(std::io::stdout().lock(), "{}", visible(&text.to_string())) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.into_diagnostic().wrap_err("cannot write to standard output"),
    }
}

/// Prints a result as one JSON object.
pub fn print_json(value: &impl Serialize) -> miette::Result<()> {
    print(serde_json::to_string_pretty(value).into_diagnostic()?)
}

/// Prints a warning or progress. If nobody can read it, there is nobody to tell.
pub fn note(text: impl Display) {
    let _ = writeln!(std::io::stderr().lock(), "{}", visible(&text.to_string()));
}

/// Why a command failed, in the same form as a file's problems.
pub fn describe_error(report: &miette::Report) -> String {
    if let Some(problems) = report.downcast_ref::<FileProblems>() {
        return problems.to_string();
    }
    let causes: Vec<String> = report.chain().map(ToString::to_string).collect();
    let fix = report.help().map(|help| format!("\n  fix: {help}"));
    format!("error: {}{}", causes.join(": "), fix.unwrap_or_default())
}
