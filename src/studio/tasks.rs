//! What the page can ask to have worked out for a draft.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, PoisonError};

use miette::{IntoDiagnostic, miette};
use oddsmith_core::{AnyGame, Seed, Setup};
use serde::Deserialize;
use serde_json::{Value, json};

use super::rounds::{self, Wanted};
use super::worker::{Watcher, Worker};
use super::{Studio, draft};
use crate::output::FileProblems;
use crate::save;

/// The flags that the page may set. None of them names a file.
const FLAGS: &[&str] = &[
    "profile",
    "mode",
    "bot",
    "seed",
    "rounds",
    "budget",
    "max-seconds",
    "rtp-only",
    "rtp",
    "hit-rate",
    "std-dev",
    "feature-every",
    "feature-share",
    "pays",
    "keep-counts",
    "lock-reel",
    "lock-symbol",
    "count",
    "stack",
    "spacing",
];

/// By name; an empty value sets a switch.
type Flags = BTreeMap<String, Vec<String>>;

#[derive(Deserialize)]
#[serde(tag = "task", rename_all = "camelCase")]
pub enum Task {
    Check,
    Analyze { flags: Flags },
    Simulate { flags: Flags },
    Tune { flags: Flags },
    Par { flags: Flags, format: ParFormat },
    Lab { flags: Flags },
    Find { setup: Setup, wanted: Wanted, after: u64 },
    Round { setup: Setup, seed: String },
    Replay { record: String },
    Serve { profile: Option<String> },
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ParFormat {
    Xlsx,
    Html,
}

/// A file in the scratch folder, for the length of one command.
struct Temporary(PathBuf);

impl Drop for Temporary {
    fn drop(&mut self) {
        let _ = std::fs::remove_file(&self.0);
    }
}

pub struct Job<'a> {
    pub studio: &'a Studio,
    pub text: &'a str,
    pub watcher: &'a dyn Watcher,
}

impl Job<'_> {
    pub fn run(&self, task: Task) -> miette::Result<Value> {
        match task {
            Task::Check => {
                let found = self.json("check", &Flags::new(), None)?["problems"]
                    .as_array()
                    .cloned()
                    .unwrap_or_default();
                Ok(draft::with_paths(&self.studio.document.source(self.text), found).into())
            }
            Task::Analyze { flags } => self.json("analyze", &flags, None),
            Task::Simulate { flags } => self.json("simulate", &flags, None),
            Task::Tune { flags } => {
                let out = self.temporary("json")?;
                let mut report = self.json("tune", &flags, Some(&out))?;
                report["tuned"] =
                    serde_json::from_slice(&std::fs::read(&out.0).into_diagnostic()?).into_diagnostic()?;
                Ok(report)
            }
            Task::Par { flags, format: ParFormat::Xlsx } => self.download("par", &flags, "xlsx"),
            Task::Par { flags, format: ParFormat::Html } => self.download("par", &flags, "html"),
            Task::Lab { flags } => self.download("lab", &flags, "html"),
            Task::Find { setup, wanted, after } => {
                rounds::find(self.game()?, &setup, &wanted, after, self.watcher)
            }
            Task::Round { setup, seed } => {
                rounds::round(self.game()?.as_ref(), &setup, seed.trim().parse::<Seed>().into_diagnostic()?)
            }
            Task::Replay { record } => self.replay(&record),
            Task::Serve { profile } => self.serve(profile),
        }
    }

    fn game(&self) -> miette::Result<Arc<dyn AnyGame>> {
        let (game, problems) = self.studio.registry.read(&self.studio.document.source(self.text));
        Ok(game.ok_or(FileProblems(problems))?)
    }

    fn temporary(&self, extension: &str) -> miette::Result<Temporary> {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let name = format!("{}-{}.{extension}", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
        let file = Temporary(self.studio.document.scratch()?.join(name));
        // Whatever is there is left from a studio that was killed, and might be a link.
        let _ = std::fs::remove_file(&file.0);
        Ok(file)
    }

    fn json(&self, name: &str, flags: &Flags, out: Option<&Temporary>) -> miette::Result<Value> {
        if let Some(flag) = flags.keys().find(|flag| !FLAGS.contains(&flag.as_str())) {
            return Err(miette!(help = "use the command line", "the studio does not set --{flag}"));
        }
        let document = &self.studio.document;
        let worker = Worker::start(document, self.text, |command| {
            command.arg(name).arg(&document.file).arg("--json");
            for (flag, value) in
                flags.iter().flat_map(|(flag, values)| values.iter().map(move |value| (flag, value)))
            {
                command.arg(if value.is_empty() { format!("--{flag}") } else { format!("--{flag}={value}") });
            }
            if let Some(out) = out {
                command.arg("--out").arg(&out.0);
            }
        })?;
        serde_json::from_str(&worker.finish(self.watcher)?).into_diagnostic()
    }

    /// Has a command write a file, and adds to its report the `url` at which the page can fetch it.
    fn download(&self, name: &str, flags: &Flags, extension: &str) -> miette::Result<Value> {
        let out = self.temporary(extension)?;
        let mut report = self.json(name, flags, Some(&out))?;
        let (name, bytes) = (format!("{name}.{extension}"), std::fs::read(&out.0).into_diagnostic()?);
        report["url"] = format!("/studio/outputs/{name}").into();
        self.studio.outputs.lock().unwrap_or_else(PoisonError::into_inner).insert(name, bytes.into());
        Ok(report)
    }

    /// An exported round carries its own game. A bare transcript is played on the draft.
    fn replay(&self, record: &str) -> miette::Result<Value> {
        let (file, document) = (self.temporary("json")?, &self.studio.document);
        save::replace(&file.0, record.as_bytes())?;
        let root =
            oddsmith_gamefile::Source::new("", record).parse().map(|root| root.to_json()).unwrap_or_default();
        let transcript = root.get("transcript").unwrap_or(&root);
        let worker = Worker::start(document, self.text, |command| {
            command.arg("replay").arg(&file.0).arg("--json");
            if root.get("opening").is_some() {
                command.arg("--game").arg(&document.file);
            }
        })?;
        let named = |error: miette::Report| {
            miette!("{}", error.to_string().replace(&*file.0.to_string_lossy(), "the record"))
        };
        let mut round: Value =
            serde_json::from_str(&worker.finish(self.watcher).map_err(named)?).into_diagnostic()?;
        let hash = self.game().ok().map(|game| game.rules().definition_hash);
        round["isOnDraft"] = (transcript["rules"]["definitionHash"] == json!(hash)).into();
        round["transcript"] = transcript.clone();
        Ok(round)
    }

    /// Replaces the draft's game server, and gives its address. It keeps nothing but packed themes.
    fn serve(&self, profile: Option<String>) -> miette::Result<Value> {
        let Studio { document, port, web_dir, .. } = self.studio;
        let (scratch, config) = (document.scratch()?, self.temporary("json")?);
        let origins = ["127.0.0.1", "localhost"].map(|host| format!("http://{host}:{port}"));
        let profiles = json!({ &self.game()?.info().id: profile });
        let settings = json!({ "frameOrigins": origins, "playMoney": { "profiles": profiles } });
        save::replace(&config.0, settings.to_string().as_bytes())?;
        let mut worker = Worker::start(document, self.text, |command| {
            command.arg("serve").arg(&document.file).args(["--dev", "--port=0", "--database=:memory:"]);
            command
                .arg("--config")
                .arg(&config.0)
                .env("XDG_CONFIG_HOME", &scratch)
                .env("XDG_CACHE_HOME", &scratch);
            if let Some(folder) = web_dir {
                command.arg("--web-dir").arg(folder);
            }
        })?;
        let line = worker.first_line(self.watcher)?;
        if !self.watcher.has_left() {
            *self.studio.game_server.lock().unwrap_or_else(PoisonError::into_inner) = Some(worker);
        }
        Ok(json!({ "url": line.rsplit(' ').next() }))
    }
}
