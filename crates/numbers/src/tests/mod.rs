mod bots;
mod file;
mod play;
mod settlement;

use crate::file::{Clock, Opening, Tickets};
use crate::*;
use oddsmith_arcade::Kind;
use oddsmith_core::{Dice, Game, Seed, Setup};
use oddsmith_testkit::{TypeScript, repo_path};

fn text_of(id: &str) -> String {
    std::fs::read_to_string(repo_path(&format!("games/{id}/game.json"))).unwrap()
}

fn shipped(id: &str) -> Numbers {
    Kind::load(&text_of(id)).unwrap()
}

/// A run, with all that it has told so far.
struct Table {
    game: Numbers,
    state: State,
    dice: Dice,
    events: Vec<Event>,
}

impl Table {
    fn open(game: &Numbers, seed: u64) -> Self {
        let (mut dice, mut events) = (Dice::new(&Seed::from(seed)), Vec::new());
        let state = game.start(&Setup::default(), Account::default(), &mut dice, &mut events).unwrap();
        Self { game: game.clone(), state, dice, events }
    }

    fn advance_to(&mut self, tick: u64) -> View {
        self.game.advance_to(&mut self.state, tick, &mut self.dice, &mut self.events);
        self.game.view(&self.state)
    }

    /// What the click added, or `None` if it was refused without a trace.
    fn take(&mut self, ticket: u32, tick: u64) -> Option<i64> {
        let before = (self.state.clone(), self.events.len());
        let result =
            self.game.apply(&mut self.state, &Take::new(ticket, tick), &mut self.dice, &mut self.events);
        if result.is_err() {
            assert_eq!((&self.state, self.events.len()), (&before.0, before.1));
            return None;
        }
        Some(self.game.view(&self.state).bank - self.game.view(&before.0).bank)
    }

    fn play(game: &Numbers, bot: &str, seed: u64) -> Self {
        let mut table = Self::open(game, seed);
        let (mut bot, mut own) = (game.bot(bot).unwrap(), Dice::new(&Seed::from(!seed)));
        oddsmith_core::play_out(
            game,
            &mut table.state,
            &mut table.dice,
            bot.as_mut(),
            &mut own,
            &mut table.events,
        )
        .unwrap();
        table
    }

    fn spawned(&self) -> Vec<Ticket> {
        let ticket = |event: &Event| if let Event::Spawned { ticket } = event { Some(*ticket) } else { None };
        self.events.iter().filter_map(ticket).collect()
    }

    fn receipt(&self) -> Receipt {
        self.game.view(&self.state).receipt.unwrap()
    }
}

#[test]
fn the_browser_has_the_current_types() {
    TypeScript::generated_from("oddsmith-numbers")
        .with::<File>()
        .with::<Clock>()
        .with::<Opening>()
        .with::<Tickets>()
        .with::<Terms>()
        .with::<TaxBase>()
        .with::<Verdict>()
        .with::<Receipt>()
        .with::<TicketKind>()
        .with::<Ticket>()
        .with::<Take>()
        .with::<Account>()
        .with::<View>()
        .with::<Event>()
        .assert_committed("web/src/generated/numbers.ts");
}
