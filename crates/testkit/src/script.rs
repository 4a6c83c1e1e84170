//! Lists of inputs to hold a game to: played at random, or by one of its bots.

use oddsmith_core::{Dice, GameInfo, Input, Seed, Tick, Trial};

/// Who plays a script, and for how many inputs at most.
#[derive(Clone, Copy)]
pub(crate) struct Player<'a> {
    /// `None` plays at random.
    pub bot: Option<&'a str>,
    pub inputs: usize,
}

pub(crate) struct Script {
    pub inputs: Vec<Input>,
    /// How far time has passed at its end.
    pub tick: Tick,
}

/// Any move but one such as "give up", which would end most runs before they had begun.
fn random_move(trial: &mut dyn Trial, dice: &mut Dice) -> Option<usize> {
    let moves = trial.moves().iter().enumerate().filter(|(_, label)| !label.is_aside);
    let places: Vec<usize> = moves.map(|(place, _)| place).collect();
    places.get(dice.below(places.len().max(1) as u64) as usize).copied()
}

/// Plays a recorded trial until it is over or the player has had their inputs.
pub(crate) fn write(trial: &mut dyn Trial, info: &GameInfo, player: Player, seed: u64) -> Script {
    let (mut dice, mut now, mut played) = (Dice::new(&Seed::from(!seed)), 0, 0);
    if let Some(bot) = player.bot {
        trial.seat(bot).unwrap();
    }
    // A player who mostly waits must not keep an endless game going.
    for _ in 0..player.inputs * 100 {
        if trial.is_over() || played == player.inputs {
            break;
        }
        let (choice, wake_at) = match (player.bot, info.ticks_per_second) {
            (Some(_), _) => {
                (trial.ask(&mut dice), trial.next_tick().into_iter().chain(trial.wake_at()).min())
            }
            (None, None) => (random_move(trial, &mut dice), None),
            (None, Some(rate)) => {
                let pause = now + 1 + dice.below(u64::from(rate).div_ceil(2));
                let choice = if dice.below(2) == 0 { random_move(trial, &mut dice) } else { None };
                (choice, Some(trial.next_tick().map_or(pause, |tick| tick.max(pause))))
            }
        };
        if let (None, Some(tick)) = (choice, wake_at) {
            now = tick.max(now);
            trial.advance_to(now);
            continue;
        }
        let place = choice.or_else(|| trial.default_move()).expect("the run is stuck");
        trial
            .play(place)
            .unwrap_or_else(|refusal| panic!("{}: a legal action was refused: {refusal}", info.id));
        played += 1;
    }
    Script { inputs: trial.inputs().unwrap(), tick: now }
}
