//! Four players, none of whom sees more than the view.

use oddsmith_core::{Bot, DefaultBot, Dice, Tick};

use crate::{Numbers, Take, Ticket, TicketKind, View};

pub(crate) const NAMES: [&str; 4] = ["idle", "random", "human", "expert"];

/// From deciding on a ticket to clicking it.
const REACTION_MS: (u64, u64) = (450, 900);
/// From a click to the next decision, or between two looks at the board.
const ADDING_UP_MS: (u64, u64) = (300, 900);
/// A click lands on another ticket.
const SLIP_PERCENT: u64 = 10;
/// The marked tickets in the air are left out of the sum.
const OVERSIGHT_PERCENT: u64 = 40;
/// The sum comes out wrong by one or two.
const MISCOUNT_PERCENT: u64 = 12;

pub(crate) fn named(name: &str) -> Option<Box<dyn Bot<Numbers>>> {
    Some(match name {
        "idle" => Box::new(DefaultBot),
        "random" => Box::new(Random::default()),
        "human" => Box::new(Human::default()),
        "expert" => Box::new(Expert::default()),
        _ => return None,
    })
}

fn after(game: &Numbers, now: Tick, (least, most): (u64, u64), dice: &mut Dice) -> Tick {
    let milliseconds = least + dice.below(most - least + 1);
    now + (milliseconds * u64::from(game.file.clock.ticks_per_second)).div_ceil(1000)
}

fn any_of(tickets: &[Ticket], dice: &mut Dice) -> Option<u32> {
    tickets.get(dice.below(tickets.len().max(1) as u64) as usize).map(|ticket| ticket.id)
}

/// Where the bank is heading if nothing more is clicked.
pub(crate) fn projected_bank(view: &View) -> i64 {
    let marked = view.tickets.iter().filter(|ticket| ticket.kind == TicketKind::Marked);
    view.bank + marked.map(|ticket| ticket.value).sum::<i64>()
}

fn optional(view: &View) -> impl Iterator<Item = &Ticket> {
    view.tickets.iter().filter(|ticket| ticket.kind != TicketKind::Marked)
}

/// Clicks any ticket, about once a second.
#[derive(Default)]
struct Random {
    next: Tick,
}

impl Bot<Numbers> for Random {
    fn choose(&mut self, game: &Numbers, view: &View, now: Tick, dice: &mut Dice) -> Option<Take> {
        if now < self.next {
            return None;
        }
        self.next = after(game, now, (250, 1750), dice);
        any_of(&view.tickets, dice).map(|ticket| Take::new(ticket, view.tick))
    }

    fn wake_at(&self, now: Tick) -> Option<Tick> {
        Some(self.next).filter(|&next| next > now)
    }
}

/// Goes for the one ticket that helps most. By the time of the click it may have flipped or landed.
#[derive(Default)]
struct Human {
    busy_until: Tick,
    aim: Option<u32>,
}

impl Bot<Numbers> for Human {
    fn choose(&mut self, game: &Numbers, view: &View, now: Tick, dice: &mut Dice) -> Option<Take> {
        if now < self.busy_until {
            return None;
        }
        if let Some(aim) = self.aim.take() {
            self.busy_until = after(game, now, ADDING_UP_MS, dice);
            let hit = if dice.chance(SLIP_PERCENT, 100) { any_of(&view.tickets, dice)? } else { aim };
            return view.tickets.iter().any(|ticket| ticket.id == hit).then(|| Take::new(hit, view.tick));
        }
        let mut bank = if dice.chance(OVERSIGHT_PERCENT, 100) { view.bank } else { projected_bank(view) };
        if bank != 0 && dice.chance(MISCOUNT_PERCENT, 100) {
            bank += crate::rules::draw_signed(1, 2, dice);
        }
        let distance = |ticket: &&Ticket| (bank + game.value_at(ticket, view.tick)).abs();
        let best = optional(view).min_by_key(distance).filter(|ticket| distance(ticket) < bank.abs());
        self.aim = best.map(|ticket| ticket.id);
        self.busy_until = after(game, now, if best.is_some() { REACTION_MS } else { ADDING_UP_MS }, dice);
        None
    }

    fn wake_at(&self, now: Tick) -> Option<Tick> {
        Some(self.busy_until).filter(|&next| next > now)
    }
}

/// Finds the fewest tickets in the air that bring the bank nearest to 0, and waits for a flip where that helps.
#[derive(Default)]
struct Expert {
    flip: Option<Tick>,
}

/// The lesser of two plans is the better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Plan {
    distance: i64,
    clicks: u32,
    /// The earliest click, as its tick and ticket.
    first: Option<(Tick, u32)>,
}

fn best_plan(game: &Numbers, tickets: &[Ticket], now: Tick, bank: i64) -> Plan {
    let Some((ticket, rest)) = tickets.split_first().filter(|_| bank != 0) else {
        return Plan { distance: bank.abs(), clicks: 0, first: None };
    };
    let moments = [Some(now), game.next_flip(ticket, now)].into_iter().flatten();
    let taking = moments.filter(|_| ticket.kind != TicketKind::Marked).map(|tick| {
        let plan = best_plan(game, rest, now, bank + game.value_at(ticket, tick));
        let first = plan.first.into_iter().chain([(tick, ticket.id)]).min();
        Plan { clicks: plan.clicks + 1, first, ..plan }
    });
    taking.fold(best_plan(game, rest, now, bank), Plan::min)
}

impl Bot<Numbers> for Expert {
    fn choose(&mut self, game: &Numbers, view: &View, _now: Tick, _dice: &mut Dice) -> Option<Take> {
        let first = best_plan(game, &view.tickets, view.tick, projected_bank(view)).first;
        self.flip = first.map(|(tick, _)| tick);
        first.filter(|&(tick, _)| tick == view.tick).map(|(tick, ticket)| Take::new(ticket, tick))
    }

    fn wake_at(&self, now: Tick) -> Option<Tick> {
        self.flip.filter(|&flip| flip > now)
    }
}
