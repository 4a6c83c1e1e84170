//! What every game must do, checked by playing it at random.

use oddsmith_core::{AnyGame, AnyRun, Checkpoint, Dice, Opening, Seed, Setup, Step, Tick};
use serde_json::{Value, json};

use crate::script::{self, Player, Script};

const AT_RANDOM: Player = Player { bot: None, inputs: 120 };
/// A bot gets further into a game than chance does.
const AS_A_PERSON: Player = Player { bot: Some("human"), inputs: 1500 };
/// About so many moments of each run are examined, besides its first few.
const EXAMINED: usize = 16;

fn texts(step: Step) -> impl Iterator<Item = String> {
    step.events.into_iter().map(|event| event.get().to_owned())
}

/// The default set-up, and one for each profile, mode and option.
fn setups(game: &dyn AnyGame) -> Vec<Setup> {
    let info = game.info();
    let modes = info.wager.iter().flat_map(|wager| &wager.modes).map(|mode| Some(mode.id.clone()));
    let options =
        info.options.iter().flat_map(|(name, values)| values.iter().map(move |value| (name, value)));
    let mut setups = vec![Setup::default()];
    setups.extend(info.profiles.iter().map(|profile| Setup::new(Some(profile.clone()), None)));
    setups.extend(modes.map(|mode| Setup::new(None, mode)));
    setups.extend(options.map(|(name, value)| Setup::default().with_option(name, value)));
    setups
}

/// The same action with every number replaced.
fn with_numbers(action: &Value, number: &Value) -> Value {
    match action {
        Value::Number(_) => number.clone(),
        Value::Array(items) => items.iter().map(|item| with_numbers(item, number)).collect(),
        Value::Object(fields) => {
            fields.iter().map(|(name, value)| (name.clone(), with_numbers(value, number))).collect()
        }
        other => other.clone(),
    }
}

/// Holds one moment of a run to the contract, on copies of it.
struct Moment<'a> {
    game: &'a dyn AnyGame,
    saved: Checkpoint,
}

impl<'a> Moment<'a> {
    fn of(game: &'a dyn AnyGame, run: &dyn AnyRun) -> Self {
        let stored = serde_json::to_string(&run.checkpoint().unwrap()).unwrap();
        Self { game, saved: serde_json::from_str(&stored).unwrap() }
    }

    fn copy(&self) -> Box<dyn AnyRun> {
        self.game.resume(self.saved.clone()).unwrap()
    }

    /// Whether an action is accepted. If it is not, it must change nothing.
    fn accepts(&self, action: &Value) -> bool {
        let mut run = self.copy();
        let is_accepted = run.act(action).is_ok();
        assert!(is_accepted || run.checkpoint().unwrap() == self.saved, "refusing {action} changed the run");
        is_accepted
    }

    fn check_inputs(&self, earlier: Option<&Value>, dice: &mut Dice) {
        for junk in [json!("no such action"), json!(250), json!(null), json!({ "type": "no such action" })] {
            assert!(!self.accepts(&junk), "{junk} was accepted");
        }
        let mut choices = self.copy().choices().unwrap();
        dice.shuffle(&mut choices);
        for choice in choices.iter().take(3) {
            assert!(self.accepts(choice), "{choice} is listed as legal, and was refused");
        }
        // These may be legal or not, but must not panic or be refused half way.
        for action in choices.first().into_iter().chain(earlier) {
            self.accepts(action);
            for number in [json!(-1), json!(255), json!(u32::MAX), json!(u64::MAX)] {
                self.accepts(&with_numbers(action, &number));
            }
        }
    }

    fn check_secrets(&self, dice: &mut Dice) {
        let is_endless = self.game.info().live.endless;
        let shown = |run: &dyn AnyRun| {
            json!({
                "view": run.view().unwrap(),
                "frame": run.frame(),
                "choices": run.choices().unwrap(),
                "carry": is_endless.then(|| run.carry().unwrap()),
            })
        };
        let mut run = self.copy();
        let before = shown(run.as_ref());
        run.redraw_hidden(dice);
        assert_eq!(shown(run.as_ref()), before, "the player is shown something hidden");
        let seed = self.saved.transcript.opening.seed.to_string();
        assert!(!before.to_string().contains(&seed), "the player is shown the seed");
    }

    /// An endless game may be cut anywhere.
    fn check_cut(&self) {
        let (run, mut opening) = (self.copy(), self.saved.transcript.opening.clone());
        opening.carry = run.carry().unwrap();
        let (next, _) = self.game.start(opening).unwrap();
        assert_eq!(next.objective(), run.objective(), "a cut changed the score");
        assert_eq!(next.carry().unwrap(), run.carry().unwrap(), "a cut changed the carry");
    }
}

/// A run, and a copy of it that was stored and taken up again, and whose time passes in shorter steps.
struct Pair {
    run: Box<dyn AnyRun>,
    twin: Box<dyn AnyRun>,
    events: Vec<String>,
    dice: Dice,
}

impl Pair {
    fn advance_to(&mut self, tick: Tick) {
        let from = self.run.transcript().tick;
        self.events.extend(texts(self.run.advance_to(tick).unwrap()));
        let between = from + self.dice.below(tick.saturating_sub(from) + 1);
        for stop in [tick.min(from + 1), between, tick] {
            self.twin.advance_to(stop).unwrap();
        }
    }

    fn assert_alike(&self) {
        let [run, twin] = [&self.run, &self.twin].map(|run| {
            (run.transcript().fingerprint, run.view().unwrap(), run.frame(), run.objective(), run.is_over())
        });
        assert_eq!(twin, run, "a run went another way once it was restored, or with time in shorter steps");
    }

    fn examine(&mut self, game: &dyn AnyGame) {
        self.assert_alike();
        let mut moment = Moment::of(game, self.run.as_ref());
        self.twin = moment.copy();
        // The copies below do without the inputs so far, which are slow to clone.
        let earlier = std::mem::take(&mut moment.saved.transcript.inputs).pop().map(|input| input.action);
        moment.check_inputs(earlier.as_ref(), &mut self.dice);
        moment.check_secrets(&mut self.dice);
        if game.info().live.endless {
            moment.check_cut();
        }
    }
}

/// Plays a script through JSON, as a server does, and gives the run at its end.
fn check_script(game: &dyn AnyGame, opening: Opening, script: &Script, simulated: Step) -> Box<dyn AnyRun> {
    let dice = Dice::new(&opening.seed.for_round("conformance", 0));
    let (twin, (run, first)) = (game.start(opening.clone()).unwrap().0, game.start(opening).unwrap());
    let mut pair = Pair { run, twin, events: texts(first).collect(), dice };
    let every = script.inputs.len().div_ceil(EXAMINED).max(1);
    for (number, input) in script.inputs.iter().enumerate() {
        pair.advance_to(input.tick);
        if number < 4 || number % every == 0 {
            pair.examine(game);
        }
        pair.events.extend(texts(pair.run.act(&input.action).unwrap()));
        pair.twin.act(&input.action).unwrap();
    }
    pair.advance_to(script.tick);
    pair.assert_alike();
    let Pair { mut run, mut events, .. } = pair;
    assert!(texts(simulated).eq(events.iter().cloned()), "a simulated run and a live one differ");

    if !game.info().live.endless {
        events.extend(texts(run.finish().unwrap()));
        assert!(run.choices().unwrap().is_empty());
    }
    let replay = run.transcript().replay(game).unwrap();
    assert!(replay.events.iter().map(|event| event.get()).eq(&events), "a replay gave other events");
    assert_eq!(
        (replay.is_over, replay.objective, replay.outcome),
        (run.is_over(), run.objective(), run.outcome())
    );
    run
}

/// Plays `runs` runs at random, on every set-up in turn, and one more with the bot `human` if the game has it. Each
/// starts from the carry of the last.
///
/// - A listed action is accepted. A refused one changes nothing, and none panics.
/// - A run that is stored and taken up again goes on alike, and so does one whose time passes in shorter steps.
/// - Dealing what is hidden afresh changes nothing that the player is shown.
/// - An endless game loses nothing when it is cut into segments, and any other can be finished by default actions.
/// - The transcript replays to the same events, which are also those of a simulated run.
pub fn assert_conforms(game: &dyn AnyGame, runs: u64) {
    let person = AS_A_PERSON.bot.is_some_and(|bot| game.bot_names().contains(&bot)).then_some(AS_A_PERSON);
    let setups = setups(game);
    let at_random = setups.iter().cycle().take(runs as usize).map(|setup| (AT_RANDOM, setup));
    let mut last: Option<(Box<dyn oddsmith_core::Trial>, Value)> = None;
    for (number, (player, setup)) in (0..).zip(at_random.chain(person.map(|player| (player, &setups[0])))) {
        let mut opening = Opening::new(Seed::from(number).for_round("", 0));
        opening.setup = setup.clone();
        let dice = Dice::new(&opening.seed);
        let mut trial = match last.take() {
            Some((mut trial, carry)) => {
                opening.carry = carry;
                trial.again(setup, dice, true).unwrap();
                trial
            }
            None => game.trial(setup, dice, true).unwrap(),
        };
        let script = script::write(trial.as_mut(), game.info(), player, number);
        let run = check_script(game, opening, &script, trial.events().unwrap());
        last = (trial.is_over() || game.info().live.endless).then(|| (trial, run.carry().unwrap()));
    }
}
