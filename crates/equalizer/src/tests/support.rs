use crate::{Action, Carry, Equalizer, Event, State, View};
use oddsmith_arcade::Kind;
use oddsmith_core::{Dice, Game, Seed, Setup};
use serde_json::{Value, json};

pub fn shipped_file(id: &str) -> Value {
    let path = oddsmith_testkit::repo_path(&format!("games/{id}/game.json"));
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

pub fn load(file: &Value) -> Equalizer {
    Kind::load(&file.to_string()).unwrap_or_else(|problems| panic!("{problems}"))
}

/// The shipped duel with nothing left to chance: one goal, and decks that are drawn whole. Both numbers start at 1.
pub fn fixed(goal: i32, hand: &[&str], replies: &[&str]) -> Value {
    let mut file = shipped_file("equalizer");
    file["heroes"] =
        json!([{ "id": "ada", "name": "Ada", "operation": "add", "health": 100, "start": 1, "deck": hand }]);
    file["fights"] = json!([{
        "place": "Here", "scene": "meadow", "goals": { "min": goal, "max": goal },
        "enemy": {
            "id": "dummy", "name": "Dummy", "family": "integer", "look": "blob", "health": 200, "hit": 20,
            "start": 1, "deck": replies, "hand": replies.len(), "foresight": 1
        }
    }]);
    file
}

pub fn with(mut file: Value, changes: &[(&str, Value)]) -> Value {
    for (path, value) in changes {
        let path = path.replace("enemy.", "fights.0.enemy.").replace("hero.", "heroes.0.");
        *path.split('.').fold(&mut file, |node, step| match step.parse::<usize>() {
            Ok(index) => &mut node[index],
            Err(_) => &mut node[step],
        }) = value.clone();
    }
    file
}

/// A run, played by hand.
pub struct Table {
    pub game: Equalizer,
    pub state: State,
    pub dice: Dice,
}

impl Table {
    pub fn new(file: &Value) -> Self {
        let (game, mut dice) = (load(file), Dice::new(&Seed::from(7)));
        let state = game.start(&Setup::default(), Carry::default(), &mut dice, &mut Vec::new()).unwrap();
        Self { game, state, dice }
    }

    /// In the first round of the first fight.
    pub fn fighting(file: &Value) -> Self {
        let mut table = Self::new(file);
        table.act(Action::Choose { hero: 0 });
        table.act(Action::Fight);
        table
    }

    pub fn view(&self) -> View {
        self.game.view(&self.state)
    }

    pub fn card(&self, id: &str) -> u8 {
        self.game.file.cards.iter().position(|card| card.id == id).unwrap() as u8
    }

    pub fn act(&mut self, action: Action) -> Vec<Event> {
        let mut events = Vec::new();
        self.game.apply(&mut self.state, &action, &mut self.dice, &mut events).unwrap();
        events
    }

    pub fn allows(&self, action: Action) -> bool {
        let mut dice = Dice::new(&Seed::from(0));
        self.game.apply(&mut self.state.clone(), &action, &mut dice, &mut Vec::new()).is_ok()
    }

    /// Plays words such as "+7 pass x2 end", and gives the events of the last.
    pub fn play(&mut self, moves: &str) -> Vec<Event> {
        moves.split(' ').fold(Vec::new(), |_, word| {
            self.act(match word {
                "pass" => Action::Pass,
                "end" => Action::EndTurn,
                id => Action::Play { card: self.card(id) },
            })
        })
    }

    /// The hero's and the enemy's.
    pub fn health(&self) -> (i32, i32) {
        (self.view().hero.health, self.view().enemy.health)
    }

    pub fn numbers(&self) -> (i32, i32) {
        (self.view().hero.number, self.view().enemy.number)
    }
}

pub fn types(events: &[Event]) -> Vec<String> {
    events.iter().map(|event| json!(event)["type"].as_str().unwrap().to_owned()).collect()
}
