//! Turns the server's time into a run's ticks.

use std::time::Duration;

use oddsmith_core::{GameInfo, Tick};
use tokio::time::{Interval, MissedTickBehavior};

use crate::engine::Reply;
use crate::wire::ProblemCode;

/// How far a browser's estimate of the tick may run ahead of the server.
const LEAD_MS: u64 = 100;
/// After a longer stall, the rest of it counts as a pause, since the player could not act in it.
const LONGEST_STEP_MS: u64 = 1000;

pub(super) struct Clock {
    /// Ticks a second, at this speed. 0 in a turn-based game.
    rate: u64,
    pub speed: u32,
    pub lag_ticks: Tick,
    thousandths: u64,
    read_at: i64,
    may_pause: bool,
}

impl Clock {
    pub fn new(info: &GameInfo, speed: u32, tick: Tick, now: i64) -> Self {
        Self {
            rate: u64::from(info.ticks_per_second.unwrap_or(0)) * u64::from(speed),
            speed,
            lag_ticks: info.lag_ticks().saturating_mul(speed.into()),
            thousandths: tick.saturating_mul(1000),
            read_at: now,
            may_pause: !info.live.against_clock,
        }
    }

    pub fn tick(&self) -> Tick {
        self.thousandths / 1000
    }

    fn ticks_in(&self, milliseconds: u64) -> Tick {
        milliseconds.saturating_mul(self.rate) / 1000
    }

    /// Moves on to `now`, and gives the number of ticks that a stall has cost.
    pub fn read(&mut self, now: i64) -> Tick {
        let elapsed = u64::try_from(now - self.read_at).unwrap_or(0);
        let counted = if self.may_pause { elapsed.min(LONGEST_STEP_MS) } else { elapsed };
        self.thousandths = self.thousandths.saturating_add(counted.saturating_mul(self.rate));
        self.read_at = now;
        self.ticks_in(elapsed - counted)
    }

    pub fn time_until(&self, tick: Tick) -> Duration {
        let ahead = tick.saturating_mul(1000).saturating_sub(self.thousandths);
        Duration::from_millis(ahead.checked_div(self.rate).unwrap_or(0))
    }

    pub fn set(&mut self, tick: Tick) {
        self.thousandths = tick.saturating_mul(1000);
    }

    /// Refuses a tick that the player cannot have had on screen.
    pub fn admit(&self, named: i128) -> Reply<()> {
        let (now, lag) = (self.tick(), self.lag_ticks);
        let age = i128::from(now) - named;
        if age > lag.into() {
            let detail =
                format!("the input came {age} ticks after the tick that it names; the limit is {lag}");
            return Err(ProblemCode::LateInput.because(detail));
        }
        if -age > self.ticks_in(LEAD_MS).into() {
            let detail =
                format!("the input names tick {named}, and the run is at {now}; send the tick on screen");
            return Err(ProblemCode::EarlyInput.because(detail));
        }
        Ok(())
    }
}

pub(super) fn beat(period: Duration) -> Interval {
    let mut beat = tokio::time::interval_at(tokio::time::Instant::now() + period, period);
    beat.set_missed_tick_behavior(MissedTickBehavior::Skip);
    beat
}

/// The time between the updates of a game with ticks.
pub(super) fn update_period(info: &GameInfo) -> Option<Duration> {
    info.ticks_per_second.map(|_| Duration::from_secs(1) / info.live.updates_per_second.clamp(5, 60))
}
