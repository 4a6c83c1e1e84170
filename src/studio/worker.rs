//! Slow work runs as this program's own commands, in a child process: the page shows just what the command line
//! would, and a kill cancels anything at once. The draft goes in on standard input, and stands in for the file.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread::JoinHandle;
use std::time::Duration;

use miette::{IntoDiagnostic, WrapErr, miette};

use super::document::Document;
use crate::stand_in::DRAFT_OF;

/// How soon a command is stopped once nobody waits for it.
const PATIENCE: Duration = Duration::from_millis(5);

/// Hears how a job is going, and says when it is no longer wanted.
pub trait Watcher: Sync {
    fn progress(&self, line: &str);
    fn has_left(&self) -> bool;
}

/// A running command. It is killed when this is dropped.
pub struct Worker {
    child: Child,
    notes: Receiver<String>,
    /// Keeps the pipe open once the draft is written, since the command ends when it closes.
    _input: Option<JoinHandle<ChildStdin>>,
}

impl Worker {
    /// `prepare` adds the arguments, among them the document's file.
    pub fn start(
        document: &Document,
        draft: &str,
        prepare: impl FnOnce(&mut Command),
    ) -> miette::Result<Self> {
        let mut command = Command::new(std::env::current_exe().into_diagnostic()?);
        // Settings that are meant for a real server must not reach a draft's.
        let is_setting =
            |name: &OsStr| name.to_string_lossy().starts_with("ODDSMITH_") && name != "ODDSMITH_SIMD";
        for (name, _) in std::env::vars_os().filter(|(name, _)| is_setting(name)) {
            command.env_remove(name);
        }
        command
            .env(DRAFT_OF, &document.file)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        prepare(&mut command);
        let mut child = command.spawn().into_diagnostic().wrap_err("cannot start a worker")?;
        let (sender, notes) = channel();
        if let Some(errors) = child.stderr.take() {
            let lines = BufReader::new(errors).lines().map_while(Result::ok);
            std::thread::spawn(move || lines.for_each(|line| drop(sender.send(line))));
        }
        // A command may print much and never read the draft, so nothing waits for this write.
        let line = format!("{}\n", serde_json::Value::from(draft));
        let input = child.stdin.take().map(|mut input| {
            std::thread::spawn(move || {
                let _ = input.write_all(line.as_bytes());
                input
            })
        });
        Ok(Self { child, notes, _input: input })
    }

    /// What the command printed. One that fails after printing, as `check` does, has still given its answer.
    pub fn finish(mut self, watcher: &dyn Watcher) -> miette::Result<String> {
        self.read(watcher, |mut output| {
            let mut text = String::new();
            let _ = output.read_to_string(&mut text);
            text
        })
    }

    /// The first line that the command prints, while it goes on.
    pub fn first_line(&mut self, watcher: &dyn Watcher) -> miette::Result<String> {
        let line = self
            .read(watcher, |output| BufReader::new(output).lines().find_map(Result::ok).unwrap_or_default());
        self.notes = channel().1;
        line
    }

    fn read(&mut self, watcher: &dyn Watcher, read: fn(ChildStdout) -> String) -> miette::Result<String> {
        let (sender, printed) = channel();
        let output = self.child.stdout.take();
        std::thread::spawn(move || sender.send(output.map(read).unwrap_or_default()));
        let mut errors: Vec<String> = Vec::new();
        let mut hear = |line: String| match line.starts_with("error") || !errors.is_empty() {
            true => errors.push(line),
            false => watcher.progress(&line),
        };
        loop {
            self.notes.try_iter().for_each(&mut hear);
            match printed.recv_timeout(PATIENCE) {
                Ok(text) if !text.is_empty() => return Ok(text),
                Err(RecvTimeoutError::Timeout) if watcher.has_left() => return Err(miette!("cancelled")),
                Err(RecvTimeoutError::Timeout) => {}
                _ => break,
            }
        }
        self.notes.iter().for_each(&mut hear);
        let message = errors.iter().take_while(|line| !line.starts_with("For more information")).cloned();
        let message = message.collect::<Vec<_>>().join("\n");
        match message.trim().trim_start_matches("error: ") {
            "" => Err(miette!("the command stopped without a word; it may have run out of memory")),
            message => Err(miette!("{message}")),
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
