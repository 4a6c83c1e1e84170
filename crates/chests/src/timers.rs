//! What happens by the clock: offers, effectors, and things that run out.

use oddsmith_core::{Dice, Refusal, Sink, Tick};

use crate::amount::Amount;
use crate::names::Effector;
use crate::rules::{Chests, ticks};
use crate::wire::Event;
use crate::world::{Offer, State, World};

impl Chests {
    /// Takes the offer. An effector that is running starts its time afresh, at the same strength.
    pub(crate) fn claim(&self, state: &mut State, events: &mut impl Sink<Event>) -> Result<(), Refusal> {
        let world = &mut state.save.world;
        let Offer { effector, .. } =
            world.offer.take().ok_or_else(|| Refusal::illegal("nothing is on offer"))?;
        world.effectors[effector] = Some(world.now + state.shop.effector_ticks[effector]);
        events.emit(|| Event::EffectorStarted { effector });
        Ok(())
    }

    /// `amount` under an effector, if that is running.
    pub(crate) fn boosted(&self, world: &World, effector: Effector, amount: Amount) -> Amount {
        match world.effectors[effector] {
            Some(_) => amount.percent(self.file.effectors[effector].percent),
            None => amount,
        }
    }

    pub(crate) fn offer_weights(&self) -> [u32; Effector::ALL.len()] {
        Effector::ALL.map(|effector| self.file.effectors[effector].weight)
    }

    /// Moves the world's clock on to `time`, stopping at each timer on the way.
    pub(crate) fn pass_time(
        &self,
        world: &mut World,
        time: Tick,
        dice: &mut Dice,
        events: &mut impl Sink<Event>,
    ) {
        while let Some(due) = world.timers().min().filter(|&due| due <= time) {
            world.now = world.now.max(due);
            self.fire_timers(world, dice, events);
        }
        world.now = world.now.max(time);
    }

    fn fire_timers(&self, world: &mut World, dice: &mut Dice, events: &mut impl Sink<Event>) {
        let now = world.now;
        let ends = |timer: &mut Option<Tick>| timer.take_if(|until| *until <= now).is_some();
        if ends(&mut world.button_until) {
            events.emit(|| Event::Returned);
        }
        if ends(&mut world.frenzy_until) {
            events.emit(|| Event::FrenzyEnded);
        }
        for effector in Effector::ALL {
            if ends(&mut world.effectors[effector]) {
                events.emit(|| Event::EffectorEnded { effector });
            }
        }
        for lost in world.drops.extract_if(.., |drop| drop.until <= now) {
            events.emit(|| Event::DropLost { drop: lost.id });
        }
        if world.offer.take_if(|offer| offer.until <= now).is_some() {
            events.emit(|| Event::OfferLost);
        }
        if world.next_offer_at <= now {
            let effector = Effector::ALL[dice.weighted(&self.offer_weights()).unwrap_or(0)];
            world.offer = Some(Offer { effector, until: now + ticks(self.file.offers.open_ms) });
            world.next_offer_at = now + ticks(self.file.offers.every_ms);
            events.emit(|| Event::Offered { effector });
        }
    }
}
