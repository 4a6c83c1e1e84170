//! Orchard: buy trees while they can still pay for themselves, and end the season with the most coins.

use oddsmith::arcade::{Faults, FileGame, Header, Kind};
use oddsmith::core::{
    Dice, Draw, Game, GameInfo, Label, Mark, Milestone, Refusal, Setup, Sink, Study, Table,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct File {
    #[schemars(range(min = 1, max = 100))]
    days: u16,
    coins: u16,
    /// What a day without a purchase earns.
    rest_pay: u16,
    /// The chance, in percent, that yesterday's sun simply stays.
    sticky_weather: u8,
    #[schemars(length(min = 1, max = 20))]
    trees: Vec<Tree>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Tree {
    id: String,
    /// The market asks from half of this to three times as much.
    price: u16,
    /// The coins it earns a day for each of 1 to 3 hours of sun.
    fruit: u16,
}

/// Nothing is hidden, so the state is its own view.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Season {
    days_left: i64,
    coins: i64,
    trees: i64,
    fruit: i64,
    sun: u64,
    market: Vec<Offer>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Offer {
    tree: String,
    price: i64,
    fruit: i64,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Action {
    Rest,
    Buy(usize),
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
enum Event {
    Planted { tree: String, price: i64 },
    Harvested { sun: u64, coins: i64 },
}

struct Orchard(File, Header);

impl Orchard {
    fn market(&self, dice: &mut Dice) -> Vec<Offer> {
        let offer = |_| {
            let tree = &self.0.trees[dice.below(self.0.trees.len() as u64) as usize];
            let price = i64::from(tree.price) * (50 + dice.below(251) as i64) / 100;
            Offer { tree: tree.id.clone(), price, fruit: tree.fruit.into() }
        };
        (0..3).map(offer).collect()
    }
}

impl Game for Orchard {
    type State = Season;
    type View = Season;
    type Action = Action;
    type Event = Event;
    type Carry = ();

    fn info(&self) -> &GameInfo {
        &self.1.info
    }
    fn definition(&self) -> &str {
        &self.1.definition
    }
    fn start(&self, _: &Setup, (): (), dice: &mut Dice, _: &mut impl Sink<Event>) -> Result<Season, Refusal> {
        let (days_left, coins) = (self.0.days.into(), self.0.coins.into());
        Ok(Season {
            days_left,
            coins,
            sun: 1 + dice.below(3),
            market: self.market(dice),
            ..Season::default()
        })
    }
    fn is_over(&self, season: &Season) -> bool {
        season.days_left == 0
    }
    fn view(&self, season: &Season) -> Season {
        season.clone()
    }
    fn legal_actions(&self, view: &Season, actions: &mut Vec<Action>) {
        actions.push(Action::Rest);
        actions.extend((0..3).filter(|&stall| view.market[stall].price <= view.coins).map(Action::Buy));
    }
    fn apply(
        &self,
        now: &mut Season,
        action: &Action,
        dice: &mut Dice,
        log: &mut impl Sink<Event>,
    ) -> Result<(), Refusal> {
        if let &Action::Buy(stall) = action {
            let offer = now.market.get(stall).filter(|offer| offer.price <= now.coins);
            let offer = offer.ok_or_else(|| Refusal::illegal("that is not on offer, or costs too much"))?;
            log.emit(|| Event::Planted { tree: offer.tree.clone(), price: offer.price });
            (now.coins, now.fruit, now.trees) =
                (now.coins - offer.price, now.fruit + offer.fruit, now.trees + 1);
        } else {
            now.coins += i64::from(self.0.rest_pay);
        }
        now.sun = if dice.chance(self.0.sticky_weather.into(), 100) { now.sun } else { 1 + dice.below(3) };
        let coins = now.fruit * now.sun as i64;
        log.emit(|| Event::Harvested { sun: now.sun, coins });
        (now.coins, now.days_left, now.market) = (now.coins + coins, now.days_left - 1, self.market(dice));
        Ok(())
    }
    fn objective(&self, season: &Season) -> i64 {
        season.coins
    }

    // The rest is for the lab, and all of it is optional.
    fn measure(&self, season: &Season, values: &mut [i64]) {
        values[0] = season.trees;
    }
    fn study(&self) -> Study {
        let mut study = Study::default();
        study.observations = vec!["daysLeft".into(), "coins".into()];
        study.verbs = vec!["rest".into(), "buy".into()];
        study.options = self.0.trees.iter().map(|tree| tree.id.clone()).collect();
        study.milestones = vec![Milestone::new("thirdTree", "trees", 3)];
        study.draws = vec![Draw::new("sun", vec![1; 3])];
        study
    }
    fn observe(&self, view: &Season, values: &mut [i64]) {
        values.copy_from_slice(&[view.days_left, view.coins]);
    }
    fn label(&self, view: &Season, action: &Action) -> Label {
        let &Action::Buy(stall) = action else { return Label::verb(0) };
        let tree = self.0.trees.iter().position(|tree| tree.id == view.market[stall].tree);
        Label::verb(1).with_option(tree.unwrap_or_default())
    }
    fn mark(&self, event: &Event, marks: &mut Vec<Mark>) {
        if let &Event::Harvested { sun, .. } = event {
            marks.push(Mark::Drew { draw: 0, outcome: sun as usize - 1 });
        }
    }
    fn tables(&self) -> Vec<Table> {
        let (fruit, prices) =
            self.0.trees.iter().map(|tree| (i64::from(tree.fruit), i64::from(tree.price))).unzip();
        vec![Table::new("trees.fruit", fruit).with_effort(prices)]
    }
}

impl FileGame for Orchard {
    const KIND: &str = "orchard";
    const TEMPLATE: &str = include_str!("../game/game.json");
    type File = File;

    fn build(file: File, mut header: Header, _: &mut Faults<'_>) -> Option<Self> {
        header.info.metrics = vec!["trees".into()];
        Some(Self(file, header))
    }
}

fn main() -> std::process::ExitCode {
    oddsmith::main(&oddsmith::Registry::default().with_kind(Kind::of::<Orchard>()))
}
