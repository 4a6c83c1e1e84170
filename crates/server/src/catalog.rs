//! The games on offer, and the earlier versions that stored rounds were played on.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use oddsmith_core::{AnyGame, Digest, GameLoader, RulesId};
use serde_json::Value;

use crate::Error;
use crate::store::{Db, Stored, params};
use crate::wire::{GameEntry, Problem, ProblemCode};

/// Past this many earlier versions in memory, they are dropped and loaded again as needed.
const MAX_RETIRED: usize = 64;

type FiguresOf = dyn Fn(Option<&str>) -> Value + Send + Sync;

/// A game to serve.
pub struct ServedGame {
    pub(crate) game: Arc<dyn AnyGame>,
    compute: Option<Box<FiguresOf>>,
    figures: BTreeMap<Option<String>, OnceLock<Value>>,
}

impl ServedGame {
    /// A game with no published figures.
    pub fn new(game: Arc<dyn AnyGame>) -> Self {
        let profiles = game.info().profiles.iter().cloned().map(Some).chain([None]);
        Self { figures: profiles.map(|profile| (profile, OnceLock::new())).collect(), game, compute: None }
    }

    /// Publishes figures by RTP profile, shaped as the OpenAPI document's `Figures`. `compute` may be slow: it runs
    /// once for each profile, on a thread of its own.
    pub fn with_figures(self, compute: impl Fn(Option<&str>) -> Value + Send + Sync + 'static) -> Self {
        Self { compute: Some(Box::new(compute)), ..self }
    }

    /// `None` while they are being computed.
    pub(crate) fn figures(&self, profile: &Option<String>) -> Option<Value> {
        match self.figures.get(profile).filter(|_| self.compute.is_some()) {
            Some(figures) => figures.get().cloned(),
            None => Some(Value::Null),
        }
    }

    pub(crate) fn entry(&self, profile: &Option<String>) -> GameEntry {
        let info = self.game.info();
        let figures = self.figures(profile).unwrap_or_default();
        let (id, kind, title) = (info.id.clone(), info.kind.clone(), info.title.clone());
        GameEntry { id, kind, title, has_stake: info.wager.is_some(), figures }
    }
}

pub(crate) fn stored_definition(db: &mut dyn Db, hash: &Digest) -> Stored<Option<String>> {
    let row = db.first("SELECT definition FROM games WHERE hash = ?1", params![&hash.to_string()])?;
    row.map(|row| row.text(0).map(String::from)).transpose()
}

pub(crate) struct Catalog {
    pub games: Vec<ServedGame>,
    loader: Arc<dyn GameLoader>,
    retired: Mutex<HashMap<(Digest, u32), Arc<dyn AnyGame>>>,
}

impl Catalog {
    pub fn new(games: Vec<ServedGame>, loader: Arc<dyn GameLoader>) -> Result<Self, Error> {
        for (at, served) in games.iter().enumerate() {
            let id = &served.game.info().id;
            if games[..at].iter().any(|earlier| &earlier.game.info().id == id) {
                return Err(Error::new(format!("two of the games have the id {id:?}; give each its own")));
            }
        }
        Ok(Self { games, loader, retired: Mutex::default() })
    }

    pub fn compute_figures(&self) {
        // The lobby shows the default profiles, so they come first.
        for is_default in [true, false] {
            for served in &self.games {
                let Some(compute) = &served.compute else { continue };
                for (profile, cell) in
                    served.figures.iter().filter(|(profile, _)| profile.is_none() == is_default)
                {
                    cell.get_or_init(|| compute(profile.as_deref()));
                }
            }
        }
    }

    pub fn store_definitions(&self, db: &mut dyn Db) -> Stored<()> {
        // In one order, or two servers that start together could deadlock.
        let games =
            self.games.iter().map(|served| (served.game.rules().definition_hash, served.game.definition()));
        for (hash, definition) in games.collect::<BTreeMap<_, _>>() {
            db.execute(
                "INSERT INTO games (hash, definition) VALUES (?1, ?2) ON CONFLICT (hash) DO NOTHING",
                params![&hash.to_string(), definition],
            )?;
        }
        Ok(())
    }

    pub fn get(&self, id: &str) -> Result<&ServedGame, Problem> {
        self.games.iter().find(|served| served.game.info().id == id).ok_or_else(|| {
            let ids: Vec<&str> = self.games.iter().map(|served| served.game.info().id.as_str()).collect();
            let detail =
                format!("there is no game {}; use one of: {}", oddsmith_gamefile::quoted(id), ids.join(", "));
            ProblemCode::UnknownGame.because(detail)
        })
    }

    /// Refuses a profile that its game does not have.
    pub fn check_profile(&self, game: &str, profile: &Option<String>) -> Result<(), Problem> {
        let known = &self.get(game)?.game.info().profiles;
        match profile {
            Some(name) if !known.contains(name) => Err(ProblemCode::BadRequest.because(format!(
                "{game} has no RTP profile {}; use null for its default, or one of {known:?}",
                oddsmith_gamefile::quoted(name)
            ))),
            _ => Ok(()),
        }
    }

    pub fn serves(&self, rules: &RulesId) -> bool {
        self.games.iter().any(|served| served.game.rules() == rules)
    }

    /// The game exactly as a stored round knew it.
    pub fn rules(&self, db: &mut dyn Db, rules: &RulesId) -> Result<Arc<dyn AnyGame>, Problem> {
        if let Some(served) = self.games.iter().find(|served| served.game.rules() == rules) {
            return Ok(served.game.clone());
        }
        let key = (rules.definition_hash, rules.rules_version);
        let retired = || self.retired.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(game) = retired().get(&key) {
            return Ok(game.clone());
        }
        let loaded = match stored_definition(db, &key.0)? {
            Some(definition) => self.loader.load_definition(rules, &definition),
            None => Err("its file is not in the database".into()),
        };
        let game = loaded.map_err(|reason| {
            tracing::error!(game = rules.game, hash = %key.0, reason, "an earlier version of a game cannot be loaded");
            ProblemCode::Unavailable.because("this server cannot load the version of the game that the round is on")
        })?;
        let mut retired = retired();
        if retired.len() >= MAX_RETIRED {
            retired.clear();
        }
        retired.insert(key, game.clone());
        Ok(game)
    }
}
