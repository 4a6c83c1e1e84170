//! Design intentions: what a game file says that its game must achieve, and whether it does.

mod expect;
mod verdict;

use oddsmith_core::{AnyGame, Seed, Setup};
use oddsmith_gamefile::{Node, Object, Problem, Reader};

use self::expect::{Measure, Test};
pub use self::verdict::{Verdict, check_intentions};
use crate::Monitor;
use crate::play::{Arena, Player};

const FIELDS: [&str; 7] = ["says", "expect", "bot", "relativeTo", "mode", "profile", "rounds"];
const MAX_INTENTIONS: usize = 200;
const MAX_ROUNDS: u64 = 10_000_000_000;
/// Figures other than a wager's keep every run's outcome.
const MAX_KEPT_ROUNDS: u64 = 2_000_000;

/// One entry of a game file's `intentions`, on one profile and mode.
#[derive(Debug, Clone, PartialEq)]
pub struct Intention {
    says: String,
    expect: String,
    measure: Measure,
    test: Test,
    bot: String,
    relative_to: Option<String>,
    setup: Setup,
    rounds: Option<u64>,
}

/// The names that a `mode` or `profile` stands for. `*` is each of `all`.
fn variants(
    reader: &mut Reader,
    node: Option<&Node>,
    what: &str,
    (all, has_default): (&[String], bool),
    is_known: impl Fn(&str) -> bool,
) -> Option<Vec<Option<String>>> {
    let default = if has_default { None } else { all.first().cloned() };
    let Some(node) = node else { return Some(vec![default]) };
    match reader.text(node, what)? {
        "*" => Some(
            (has_default || all.is_empty())
                .then_some(None)
                .into_iter()
                .chain(all.iter().cloned().map(Some))
                .collect(),
        ),
        name if is_known(name) => Some(vec![Some(name.into())]),
        name => reader.unknown(node.span, what, name, &all.iter().map(String::as_str).collect::<Vec<_>>()),
    }
}

fn setups(reader: &mut Reader, object: Object<'_>, game: &dyn AnyGame) -> Option<Vec<Setup>> {
    let (info, study) = (game.info(), game.study());
    let modes = info.wager.as_ref().map_or_else(
        || study.modes.clone(),
        |wager| wager.modes.iter().map(|mode| mode.id.clone()).collect(),
    );
    let profiles = if study.profiles.is_empty() { &info.profiles } else { &study.profiles };
    let is_profile = |name: &str| info.profiles.iter().chain(profiles).any(|known| known == name);
    let profiles =
        variants(reader, object.get("profile"), "profile", (profiles, study.profiles.is_empty()), is_profile);
    // A game may take modes that it does not list for study, so its rules are asked.
    let starts = |mode: &str| {
        let setup = Setup::new(study.profiles.first().cloned(), Some(mode.into()));
        game.trial(&setup, oddsmith_core::Dice::new(&Seed::default()), false).is_ok()
    };
    let modes = variants(reader, object.get("mode"), "mode", (&modes, study.modes.is_empty()), starts)?;
    let with_modes =
        |profile: Option<String>| modes.iter().map(move |mode| Setup::new(profile.clone(), mode.clone()));
    Some(profiles?.into_iter().flat_map(with_modes).collect())
}

fn read_one(reader: &mut Reader, node: &Node, arena: &Arena<'_>) -> Option<Vec<Intention>> {
    let object = reader.object(node, "an intention", &FIELDS)?;
    let mut bot = |key: &str| {
        let Some(node) = object.get(key) else { return Some(None) };
        let name = reader.text(node, "a bot's name")?;
        match Player::named(arena, name) {
            Ok(_) => Some(Some(name.to_owned())),
            Err(refusal) => reader.error(node.span, refusal.message, "name one of those"),
        }
    };
    let (bot, relative_to) = (bot("bot"), bot("relativeTo"));
    let says = object.get("says").map_or(Some(""), |node| reader.text(node, "\"says\""));
    let expect = reader.required(object, "expect", "\"mean(objective) > 10\"").and_then(|node| {
        let text = reader.text(node, "\"expect\"")?;
        match Measure::parse(text, arena.game, object.get("relativeTo").is_some()) {
            Ok(parsed) => Some((text, parsed)),
            Err((cause, fix)) => reader.error(node.span, cause, fix),
        }
    });
    let most =
        if matches!(expect, Some((_, (Measure::Wagered(_), _)))) { MAX_ROUNDS } else { MAX_KEPT_ROUNDS };
    let rounds =
        object.get("rounds").map_or(Some(None), |node| reader.whole(node, "\"rounds\"", 1..=most).map(Some));
    let setups = setups(reader, object, arena.game);
    let ((expect, (measure, test)), says) = (expect?, says?);
    let intention = Intention {
        says: if says.is_empty() { expect } else { says }.into(),
        expect: expect.into(),
        bot: bot?.unwrap_or_else(|| "default".into()),
        relative_to: relative_to?,
        setup: Setup::default(),
        rounds: rounds?,
        measure,
        test,
    };
    Some(setups?.into_iter().map(|setup| Intention { setup, ..intention.clone() }).collect())
}

/// Reads the `intentions` of the file whose parsed text is `root`, and gives those that are sound and every mistake.
pub fn read_intentions(root: &Node, game: &dyn AnyGame) -> (Vec<Intention>, Vec<Problem>) {
    let Some(node) = root.get("intentions") else { return Default::default() };
    let (mut reader, mut intentions) = (Reader::default(), Vec::new());
    match Arena::new(game, &Setup::default(), Seed::default(), Monitor::default()) {
        Ok(arena) => {
            for item in reader.list(node, "\"intentions\"", 0..=MAX_INTENTIONS).unwrap_or_default() {
                intentions.extend(read_one(&mut reader, item, &arena).into_iter().flatten());
            }
        }
        Err(refusal) => reader.report(Problem::error(node.span, refusal.message, "mend the game's `study`")),
    }
    (intentions, reader.finish())
}
