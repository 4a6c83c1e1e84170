//! What holds in any run of any file.

use crate::{Action, Carry, Equalizer, Phase};
use oddsmith_arcade::Kind;
use oddsmith_core::{Dice, Game, NoEvents, Seed, Setup, play_out};
use proptest::prelude::*;
use serde_json::{Value, json};

use super::support::{Table, shipped_file};

fn every_action() -> Vec<Action> {
    let plain = [Action::Learn, Action::Fight, Action::Pass, Action::EndTurn, Action::Skip, Action::Restart];
    let numbered = (0..=255)
        .flat_map(|n| [Action::Choose { hero: n }, Action::Play { card: n }, Action::Take { card: n }]);
    plain.into_iter().chain([Action::Retire]).chain(numbered).collect()
}

/// Sets some of the numbers and switches under `node` to an end of the range that the schema gives them.
fn push_to_limits(node: &mut Value, schema: &Value, root: &Value, dice: &mut Dice) {
    let reference = schema["$ref"].as_str().or(schema["anyOf"][0]["$ref"].as_str());
    let schema = reference.and_then(|path| root.pointer(&path[1..])).unwrap_or(schema);
    for item in node.as_array_mut().into_iter().flatten() {
        push_to_limits(item, &schema["items"], root, dice);
    }
    for (key, field) in schema["properties"].as_object().into_iter().flatten() {
        let is_tied_to_another = ["ownCards", "endure", "goal"].contains(&key.as_str());
        let end = match key.as_str() {
            "min" => "minimum",
            "max" | "health" => "maximum",
            _ => ["minimum", "maximum"][dice.below(2) as usize],
        };
        if field["type"] == "integer" && !is_tied_to_another && dice.chance(1, 3) {
            node[key] = field[end].clone();
        } else if field["type"] == "boolean" {
            node[key] = dice.chance(1, 2).into();
        } else if let Some(child) = node.get_mut(key) {
            push_to_limits(child, field, root, dice);
        }
    }
}

proptest! {
    #![proptest_config(oddsmith_testkit::seeded(12))]

    #[test]
    fn the_listed_actions_are_the_accepted_ones_and_no_card_is_lost(seed: u64) {
        let mut table = Table::new(&shipped_file("equalizer"));
        let (mut dice, all) = (Dice::new(&Seed::from(seed)), every_action());
        let mut expert = table.game.bot("expert").unwrap();
        let mut cards = 0;
        while !table.game.is_over(&table.state) {
            let (view, mut legal) = (table.view(), Vec::new());
            table.game.legal_actions(&view, &mut legal);
            if !matches!(view.phase, Phase::Card | Phase::Reply) || dice.chance(1, 10) {
                let accepted: Vec<_> = all.iter().filter(|&&action| table.allows(action)).collect();
                prop_assert!(accepted.len() == legal.len() && legal.iter().all(|action| accepted.contains(&action)));
            }
            let held = view.hand.len() + view.draw_pile.len() + view.discard_pile.len();
            prop_assert!(held == cards || view.lesson.is_some() || !matches!(view.phase, Phase::Card | Phase::Reply));
            cards = held;
            table.game.redraw_hidden(&mut table.state, &mut dice);
            prop_assert_eq!(table.view(), view);
            let any = legal[dice.below(legal.len() as u64) as usize];
            let best = expert.choose(&table.game, &view, 0, &mut dice).unwrap();
            table.act(if view.phase == Phase::Heroes || dice.chance(1, 20) { any } else { best });
        }
    }

    #[test]
    fn a_file_at_its_limits_plays_to_the_end(seed: u64) {
        let (mut file, mut dice) = (shipped_file("equalizer"), Dice::new(&Seed::from(seed)));
        let schema = crate::kind().schema();
        file.as_object_mut().unwrap().remove("tutorial");
        file["duel"]["ownCards"] = 1.into();
        for fight in file["fights"].as_array_mut().unwrap() {
            fight["enemy"]["deck"] = json!(["x999", "x999", "x999", "-999", "/999", "+999"]);
        }
        push_to_limits(&mut file, &schema, &schema, &mut dice);
        file["duel"]["turns"] = 20.into();
        let game: Equalizer = Kind::load(&file.to_string()).unwrap();
        for bot in game.bot_names() {
            for fight in &game.file.fights {
                let setup = Setup::new(None, Some(fight.enemy.id.clone()));
                let mut state = game.start(&setup, Carry::default(), &mut dice, &mut NoEvents).unwrap();
                let (mut bot, mut own) = (game.bot(bot).unwrap(), Dice::new(&Seed::from(!seed)));
                play_out(&game, &mut state, &mut dice, bot.as_mut(), &mut own, &mut NoEvents).unwrap();
                prop_assert!(game.objective(&state) >= 0);
            }
        }
    }
}
