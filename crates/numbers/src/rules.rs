//! Spawning, taking and landing.

use oddsmith_core::{Dice, GameInfo, Refusal, Sink, Tick};

use crate::{Event, File, State, Take, Ticket, TicketKind};

/// The rules, with the numbers of one file.
#[derive(Debug, Clone)]
pub struct Numbers {
    pub file: File,
    pub info: GameInfo,
    pub definition: String,
    /// What a point of entropy adds to the objective: more than any run can keep.
    pub entropy_weight: i64,
}

/// A value from `min` to `max` away from 0, on either side.
pub(crate) fn draw_signed(min: u32, max: u32, dice: &mut Dice) -> i64 {
    let size = i64::from(min) + dice.below(u64::from(max - min + 1)) as i64;
    if dice.chance(1, 2) { size } else { -size }
}

impl Numbers {
    /// The first tick at which no ticket can be taken.
    pub(crate) fn closes_at(&self) -> Tick {
        self.file.clock.run.into()
    }

    pub(crate) fn lands_at(&self, ticket: &Ticket) -> Tick {
        ticket.born + Tick::from(self.file.tickets.fall)
    }

    pub(crate) fn is_in_the_air(&self, ticket: &Ticket, tick: Tick) -> bool {
        (ticket.born..self.lands_at(ticket).min(self.closes_at())).contains(&tick)
    }

    /// What a ticket shows at a tick.
    pub fn value_at(&self, ticket: &Ticket, tick: Tick) -> i64 {
        let flips = tick.saturating_sub(ticket.born) / Tick::from(self.file.tickets.flip_every);
        if ticket.kind == TicketKind::Flipping && flips % 2 == 1 { -ticket.value } else { ticket.value }
    }

    /// The tick after `now` at which a ticket flips, if it is still in the air then.
    pub(crate) fn next_flip(&self, ticket: &Ticket, now: Tick) -> Option<Tick> {
        let every = Tick::from(self.file.tickets.flip_every);
        let tick = now + every - (now - ticket.born) % every;
        (ticket.kind == TicketKind::Flipping && self.is_in_the_air(ticket, tick)).then_some(tick)
    }

    /// The settlement waits for the clicks that are still on their way.
    fn settles_at(&self) -> Tick {
        self.closes_at() + Tick::from(self.file.clock.lag)
    }

    fn next_spawn(&self, state: &State) -> Option<Tick> {
        Some(Tick::from(state.spawned) * Tick::from(self.file.tickets.every))
            .filter(|&tick| tick < self.closes_at())
    }

    pub(crate) fn next_happening(&self, state: &State) -> Option<Tick> {
        let marked = state.tickets.iter().find(|ticket| ticket.kind == TicketKind::Marked);
        let ticks =
            [self.next_spawn(state), marked.map(|ticket| self.lands_at(ticket)), Some(self.settles_at())];
        ticks.into_iter().flatten().min().filter(|_| state.receipt.is_none())
    }

    pub(crate) fn pass_time(
        &self,
        state: &mut State,
        to: Tick,
        dice: &mut Dice,
        events: &mut impl Sink<Event>,
    ) {
        while let Some(tick) = self.next_happening(state).filter(|&tick| tick <= to) {
            self.move_clock(state, tick);
            self.charge_landed(state, events);
            if self.next_spawn(state) == Some(tick) {
                self.spawn(state, dice, events);
            }
            if tick == self.settles_at() {
                let receipt = self.file.settlement.settle(state.bank);
                state.receipt = Some(receipt);
                events.emit(|| Event::Settled { receipt });
            }
        }
        self.move_clock(state, to.min(self.settles_at()));
    }

    fn move_clock(&self, state: &mut State, tick: Tick) {
        let (now, lag) = (state.now.max(tick), Tick::from(self.file.clock.lag));
        state.now = now;
        state.tickets.retain(|ticket| now < self.lands_at(ticket) + lag);
    }

    /// A click that is still on its way would add the same value, so the charge need not wait for it.
    fn charge_landed(&self, state: &mut State, events: &mut impl Sink<Event>) {
        let is_due =
            |ticket: &Ticket| ticket.kind == TicketKind::Marked && self.lands_at(ticket) <= state.now;
        if let Some(index) = state.tickets.iter().position(is_due) {
            let ticket = state.tickets.remove(index);
            state.bank += ticket.value;
            events.emit(|| Event::Charged { ticket: ticket.id, value: ticket.value, bank: state.bank });
        }
    }

    /// Every spawn draws alike whatever the player has done, so a seed gives the same tickets to all.
    fn spawn(&self, state: &mut State, dice: &mut Dice, events: &mut impl Sink<Event>) {
        let rules = &self.file.tickets;
        let value = draw_signed(rules.min, rules.max, dice);
        let is_marked = dice.chance(rules.marked_percent.into(), 100);
        let flips = dice.chance(rules.flipping_percent.into(), 100);
        let may_be_marked = state.now + Tick::from(rules.fall + rules.unmarked_last) <= self.closes_at();
        let kind = match (is_marked && may_be_marked, flips) {
            (true, _) => TicketKind::Marked,
            (false, true) => TicketKind::Flipping,
            (false, false) => TicketKind::Plain,
        };
        let ticket =
            Ticket { id: state.spawned, lane: self.draw_lane(state, dice), value, born: state.now, kind };
        state.spawned += 1;
        state.tickets.push(ticket);
        events.emit(|| Event::Spawned { ticket });
    }

    /// One of the lanes whose last ticket has had time to land.
    fn draw_lane(&self, state: &mut State, dice: &mut Dice) -> u32 {
        let rules = &self.file.tickets;
        let mut free = (0..rules.lanes).filter(|&lane| state.lanes_free_at[lane as usize] <= state.now);
        let pick = dice.below(free.clone().count() as u64);
        let lane = free.nth(pick as usize).unwrap_or_default();
        state.lanes_free_at[lane as usize] = state.now + Tick::from(rules.fall);
        lane
    }

    pub(crate) fn take(
        &self,
        state: &mut State,
        take: &Take,
        events: &mut impl Sink<Event>,
    ) -> Result<(), Refusal> {
        let Take { ticket: id, tick } = *take;
        let (now, lag) = (state.now, self.file.clock.lag);
        if state.receipt.is_some() {
            return Err(Refusal::illegal("the run is settled"));
        }
        if now.checked_sub(tick).is_none_or(|age| age > lag.into()) {
            return Err(Refusal::illegal(format!(
                "at tick {now}, a click must name one of the last {lag} ticks"
            )));
        }
        let index =
            state.tickets.iter().position(|ticket| ticket.id == id && self.is_in_the_air(ticket, tick));
        let index =
            index.ok_or_else(|| Refusal::illegal(format!("ticket {id} is not in the air at tick {tick}")))?;
        let value = self.value_at(&state.tickets.remove(index), tick);
        state.bank += value;
        state.taken += 1;
        events.emit(|| Event::Taken { ticket: id, value, bank: state.bank });
        Ok(())
    }
}
