//! Bounds the connections or the sockets that are open, in all and from one address. When the room is full, the one
//! that has been idle longest gives way, so that idle ones cannot keep players out.

use std::collections::{BTreeMap, HashMap};
use std::net::IpAddr;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tokio::sync::Notify;

use super::limits::network;
use crate::engine::Reply;
use crate::wire::ProblemCode;

#[derive(Default)]
struct Guests {
    turns: u64,
    /// When each was last active, idlest first, and how to send it away.
    by_turn: BTreeMap<u64, (Instant, Arc<Notify>)>,
    by_address: HashMap<IpAddr, u32>,
}

impl Guests {
    fn queue(&mut self, now: Instant, dismissal: Arc<Notify>) -> u64 {
        self.turns += 1;
        self.by_turn.insert(self.turns, (now, dismissal));
        self.turns
    }
}

pub(crate) struct Room {
    what: &'static str,
    most: u32,
    most_per_address: Option<u32>,
    /// None that was active so lately is sent away.
    grace: Duration,
    guests: Mutex<Guests>,
}

/// A place in a room, until it is dropped.
pub(super) struct Pass {
    room: Arc<Room>,
    address: IpAddr,
    /// Changed only under the room's lock.
    turn: AtomicU64,
    dismissal: Arc<Notify>,
}

impl Room {
    pub fn of_connections(most: u32, most_per_address: Option<u32>) -> Arc<Self> {
        let grace = Duration::from_secs(2);
        Arc::new(Self { what: "connections", most, most_per_address, grace, guests: Mutex::default() })
    }

    pub fn of_sockets(most: u32, most_per_address: Option<u32>) -> Arc<Self> {
        let grace = Duration::from_secs(15);
        Arc::new(Self { what: "sockets", most, most_per_address, grace, guests: Mutex::default() })
    }

    fn guests(&self) -> MutexGuard<'_, Guests> {
        self.guests.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn count(&self) -> u64 {
        self.guests().by_turn.len() as u64
    }

    pub(super) fn admit(self: &Arc<Self>, address: IpAddr, now: Instant) -> Reply<Pass> {
        let (address, what, mut guests) = (network(address), self.what, self.guests());
        let refusal = |detail: String| ProblemCode::RateLimited.because(detail).retry_after(2000);
        let own = guests.by_address.get(&address).copied().unwrap_or(0);
        if self.most_per_address.is_some_and(|most| own >= most) {
            return Err(refusal(format!(
                "this address has {own} open {what}, which is the limit; close one"
            )));
        }
        if guests.by_turn.len() >= self.most as usize {
            let idlest = guests.by_turn.first_entry().filter(|idlest| idlest.get().0 + self.grace <= now);
            let idlest =
                idlest.ok_or_else(|| refusal(format!("all the server's {what} are in use; try again")))?;
            idlest.remove().1.notify_one();
        }
        guests.by_address.insert(address, own + 1);
        let dismissal = Arc::new(Notify::new());
        let turn = guests.queue(now, dismissal.clone()).into();
        Ok(Pass { room: self.clone(), address, turn, dismissal })
    }
}

impl Pass {
    /// Notes that its holder is active.
    pub fn touch(&self, now: Instant) {
        let mut guests = self.room.guests();
        if let Some((_, dismissal)) = guests.by_turn.remove(&self.turn.load(Relaxed)) {
            self.turn.store(guests.queue(now, dismissal), Relaxed);
        }
    }

    /// Resolves once its place has gone to another.
    pub async fn dismissed(&self) {
        self.dismissal.notified().await;
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        let mut guests = self.room.guests();
        guests.by_turn.remove(self.turn.get_mut());
        if let Some(others @ 1..) = guests.by_address.remove(&self.address).map(|own| own - 1) {
            guests.by_address.insert(self.address, others);
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn a_full_room_sends_away_only_the_idlest_and_only_after_its_grace() {
        let (room, start) = (Room::of_connections(3, Some(2)), Instant::now());
        let admit =
            |last: u8, seconds| room.admit([192, 0, 2, last].into(), start + Duration::from_secs(seconds));
        let [first, second] = [1, 1].map(|last| admit(last, 0).unwrap());
        assert!(admit(1, 0).is_err_and(|problem| problem.detail.contains("this address")));
        let third = admit(2, 0).unwrap();
        assert!(admit(3, 1).is_err_and(|problem| problem.detail.contains("in use")));

        first.touch(start + Duration::from_secs(1));
        let fourth = admit(3, 2).unwrap();
        second.touch(start + Duration::from_secs(2));
        let passes = [first, second, third, fourth];
        let dismissed = passes.each_ref().map(|pass| pass.dismissed().now_or_never().is_some());
        assert_eq!((dismissed, room.count()), ([false, true, false, false], 3));
        drop(passes);
        assert!(room.count() == 0 && room.guests().by_address.is_empty());
    }
}
