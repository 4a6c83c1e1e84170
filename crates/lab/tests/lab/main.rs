mod audit;
mod compare;
mod intentions;
mod players;
mod simulate;
mod toy;

use oddsmith_core::Seed;
use oddsmith_lab::{Budget, Effort, Plan};

fn plan(rounds: u64, seed: u64, bot: Option<&str>) -> Plan {
    let mut plan = Plan::new(rounds, Seed::from(seed));
    plan.bot = bot.map(str::to_owned);
    plan
}

fn effort(seed: u64) -> Effort<'static> {
    Effort::new(Seed::from(seed), Budget::seconds(0.2))
}
