//! A short, readable record of a game with no stake, which changes whenever its rules do.

use oddsmith_core::{AnyGame, Dice, Opening, Seed, Setup, Step};

use crate::script::{self, Player};

const SHOWN_LINES: usize = 30;
const LINE_LENGTH: usize = 150;

fn play(game: &dyn AnyGame, player: Player, seed: u64) -> String {
    let mut trial = game.trial(&Setup::default(), Dice::new(&Seed::from(seed)), true).unwrap();
    let script = script::write(trial.as_mut(), game.info(), player, seed);
    let (mut run, first) = game.start(Opening::new(Seed::from(seed))).unwrap();
    let events = |step: Step| step.events.into_iter().map(|event| format!("  {event}"));
    let mut lines: Vec<String> = events(first).collect();
    for input in &script.inputs {
        lines.extend(events(run.advance_to(input.tick).unwrap()));
        let when = game.info().ticks_per_second.map(|_| format!(" at tick {}", input.tick));
        lines.push(format!("> {}{}", input.action, when.unwrap_or_default()));
        lines.extend(events(run.act(&input.action).unwrap()));
    }
    lines.extend(events(run.advance_to(script.tick).unwrap()));

    let more = lines.len().saturating_sub(SHOWN_LINES);
    lines.truncate(SHOWN_LINES);
    for line in lines.iter_mut().filter(|line| line.chars().count() > LINE_LENGTH) {
        *line = format!("{line:.LINE_LENGTH$}…");
    }
    format!(
        "Seed {seed:x}, played {}\n{}\n… and {more} more lines\n{} after {} inputs, at tick {}: score {}, {}\nFingerprint {}\n",
        player.bot.map_or("at random".into(), |bot| format!("by the bot {bot}")),
        lines.join("\n"),
        if run.is_over() { "Over" } else { "Left" },
        script.inputs.len(),
        script.tick,
        run.objective(),
        run.outcome(),
        run.transcript().fingerprint,
    )
}

/// The start of a run at random and of one by the bot `human`, each with a fingerprint of all its events.
pub fn playthrough(game: &dyn AnyGame) -> String {
    let person = game.bot_names().contains(&"human").then_some(Player { bot: Some("human"), inputs: 5000 });
    let players = [Player { bot: None, inputs: 200 }].into_iter().chain(person);
    (1..).zip(players).map(|(seed, player)| play(game, player, seed)).collect::<Vec<_>>().join("\n")
}
