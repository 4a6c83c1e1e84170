//! Finds the game that a command names: a file, a folder or a shipped game's id.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use miette::miette;
use oddsmith_core::AnyGame;
use oddsmith_gamefile::{Problem, Problems, Source, nearest, quoted};
use oddsmith_lab::{Intention, Override};
use oddsmith_slots::Slot;
use serde_json::Value;

use crate::output::FileProblems;
use crate::{GameKind, Registry, embedded, stand_in};

/// The game file in a game's folder.
pub const GAME_FILE: &str = "game.json";

/// Where a game's other files, such as its theme, are found.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum GameFolder {
    /// The folder of the game file.
    Disk(PathBuf),
    /// Inside this program, under the game's id.
    Shipped(String),
}

/// A game that is ready to run.
#[derive(Clone)]
pub struct LoadedGame {
    /// Its rules.
    pub game: Arc<dyn AnyGame>,
    /// Its other files.
    pub(crate) folder: GameFolder,
    /// Its file, with the problems that did not stop it loading.
    pub problems: Problems,
    kind: Arc<dyn GameKind>,
}

impl LoadedGame {
    /// The figures that players are shown. They may take a few seconds.
    pub(crate) fn figures(&self, request: crate::FiguresRequest) -> Value {
        self.kind.figures(self.game.as_ref(), request)
    }

    /// The game as a slot, or an error that says that it is none.
    pub(crate) fn slot(&self) -> miette::Result<&Slot> {
        self.game.as_any().downcast_ref().ok_or_else(|| {
            let info = self.game.info();
            miette!(
                help = "use `oddsmith simulate` for other kinds",
                "{} is of the kind {}, not a slot",
                info.id,
                info.kind
            )
        })
    }

    /// Adds the problems that take seconds to find.
    pub(crate) fn inspect(&mut self) {
        self.problems.extend(self.kind.inspect(self.game.as_ref()));
    }

    /// The sound intentions in its file, and the mistakes in the others.
    pub(crate) fn intentions(&self) -> (Vec<Intention>, Vec<Problem>) {
        let root = self.problems.file().parse();
        root.map(|root| oddsmith_lab::read_intentions(&root, self.game.as_ref())).unwrap_or_default()
    }

    /// An error that points into the game's file.
    pub(crate) fn error(&self, problem: Problem) -> miette::Report {
        FileProblems(Problems::new(self.problems.file().clone(), vec![problem])).into()
    }

    fn accepted(self) -> miette::Result<Self> {
        if self.problems.has_errors() {
            return Err(FileProblems(self.problems).into());
        }
        if !self.problems.list().is_empty() {
            crate::output::note(format_args!("{}\n", self.problems));
        }
        Ok(self)
    }
}

fn shipped_source(id: &str) -> Option<Result<(Source, GameFolder), Problems>> {
    let source = Source::from_bytes(format!("{id}/{GAME_FILE}"), embedded::game_file(id, GAME_FILE)?);
    Some(source.map(|source| (source, GameFolder::Shipped(id.into()))))
}

fn find(name: &str) -> Result<(Source, GameFolder), Problems> {
    let path = Path::new(name);
    let file = if path.is_dir() { path.join(GAME_FILE) } else { path.to_owned() };
    let draft = stand_in::draft_of(&file);
    if draft.is_some() || file.exists() {
        let folder = file.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
        return Ok((draft.map_or_else(|| Source::read(&file), Ok)?, GameFolder::Disk(folder.to_owned())));
    }
    shipped_source(name).unwrap_or_else(|| {
        let ids = embedded::game_ids();
        let problem = match nearest(name, ids.iter().copied()) {
            _ if path.is_dir() => Problem::error(
                None,
                format!("this folder has no {GAME_FILE}"),
                "name the game's file, or start a game with `oddsmith new`",
            ),
            Some(near) => Problem::error(
                None,
                "there is no such file, folder or shipped game",
                format!("did you mean {}?", quoted(near)),
            ),
            None => Problem::error(
                None,
                "there is no such file, folder or shipped game",
                "check the path; `oddsmith list` shows the shipped games",
            ),
        };
        Err(Problems::new(Source::new(name, ""), vec![problem]))
    })
}

impl Registry {
    fn load(&self, (source, folder): (Source, GameFolder)) -> Result<LoadedGame, Problems> {
        let (game, problems) = self.read(&source);
        match game.and_then(|game| Some((self.kind(&game.info().kind)?, game))) {
            Some((kind, game)) => Ok(LoadedGame { game, folder, problems, kind }),
            None => Err(problems),
        }
    }

    /// Loads a game whatever its problems, as long as its rules are defined, and prints nothing.
    pub fn examine(&self, name: &str) -> Result<LoadedGame, Problems> {
        self.load(find(name)?)
    }

    /// Loads a game for play: it passes everything that `oddsmith check` looks for. Warnings are printed.
    pub(crate) fn open(&self, name: &str) -> miette::Result<LoadedGame> {
        if stand_in::is_worker() {
            // A designer may try a draft that is not yet fit for players.
            return self.open_for_math(name);
        }
        let mut loaded = self.examine(name).map_err(FileProblems)?;
        if let GameFolder::Disk(_) = loaded.folder {
            loaded.inspect();
        }
        loaded.accepted()
    }

    /// Loads a game for its figures, which it has even if it is not fit for players. Warnings are printed.
    pub(crate) fn open_for_math(&self, name: &str) -> miette::Result<LoadedGame> {
        self.open_edited(name, &[])
    }

    /// As [`open_for_math`](Self::open_for_math), with these numbers in place of the file's own.
    pub(crate) fn open_edited(&self, name: &str, edits: &[Override]) -> miette::Result<LoadedGame> {
        self.load_edited(find(name).map_err(FileProblems)?, edits)?.accepted()
    }

    /// Another version of a loaded game. Its warnings are not printed.
    pub(crate) fn edit(&self, loaded: &LoadedGame, edits: &[Override]) -> miette::Result<LoadedGame> {
        let edited = self.load_edited((loaded.problems.file().clone(), loaded.folder.clone()), edits)?;
        if edited.problems.has_errors() { edited.accepted() } else { Ok(edited) }
    }

    fn load_edited(
        &self,
        (source, folder): (Source, GameFolder),
        edits: &[Override],
    ) -> miette::Result<LoadedGame> {
        let source = oddsmith_lab::with_overrides(&source, edits).map_err(FileProblems)?;
        let loaded = self.load((source, folder)).map_err(FileProblems)?;
        Ok(LoadedGame { problems: loaded.problems.for_math(), ..loaded })
    }

    /// The games that are built into this program.
    #[doc(hidden)]
    pub fn shipped(&self) -> Result<Vec<LoadedGame>, Problems> {
        embedded::game_ids().into_iter().filter_map(shipped_source).map(|source| self.load(source?)).collect()
    }
}
