//! The task that plays one run: it keeps the clock, takes inputs, saves, and tells the socket.

use std::time::Duration;

use oddsmith_core::{Step, Tick};
use tokio::sync::watch;
use tokio::task::JoinHandle;

use super::clock::{Clock, beat, update_period};
use super::feed::{Feed, describe};
use super::lease::Lease;
use super::no_open_run;
use super::run::{Depth, LiveRun};
use super::storage::Start;
use super::stream::{Outlet, guarded};
use crate::api::stopped;
use crate::engine::{Engine, Reply};
use crate::metrics;
use crate::wire::{Problem, ProblemCode, RunInput, RunMode};
use crate::world::MINUTE;

/// Play waits for one save before it sends the next, so a crash loses less than two of these and two updates.
const SAVE_EVERY_MS: i64 = 750;
/// A turn-based run is saved with each input. In between, this finds out whether another server has taken it.
const CHECK_EVERY: Duration = Duration::from_secs(20);
/// A run against the clock plays on this long with no socket. After that it catches up when its player returns.
const UNATTENDED_MS: i64 = 10 * MINUTE;

/// The segment before, which inputs that were on their way at the cut still name.
struct Previous {
    id: String,
    ticks: Tick,
    seq: u32,
}

pub(super) struct Host {
    engine: Engine,
    token: String,
    live: LiveRun,
    clock: Clock,
    feed: Feed,
    outlet: Outlet,
    previous: Option<Previous>,
    saving: Option<JoinHandle<Reply<Option<Problem>>>>,
    saved_at: i64,
    /// Why the session no longer holds, once a save has found that it does not.
    dismissal: Option<Problem>,
}

impl Host {
    pub fn new(engine: Engine, token: String, live: LiveRun, speed: u32, feed: Feed, outlet: Outlet) -> Self {
        let now = engine.context.world.now();
        let clock = Clock::new(live.info(), speed, live.tick(), now);
        Self {
            engine,
            token,
            live,
            clock,
            feed,
            outlet,
            previous: None,
            saving: None,
            saved_at: now,
            dismissal: None,
        }
    }

    fn now(&self) -> i64 {
        self.engine.context.world.now()
    }

    pub async fn introduce(&mut self, mode: RunMode, step: Step) -> Reply<()> {
        let (now, LiveRun { row, game, run, .. }) = (self.now(), &self.live);
        let names = (row.id.as_str(), row.data.is_practice);
        let update = describe(&self.engine.context, names, mode, (game.as_ref(), run.as_ref()), &self.clock)
            .and_then(|info| self.feed.first(info, run.as_ref(), step, row.data.seq, now))
            .map_err(|refusal| self.live.failed(&refusal))?;
        self.outlet.push(Some(update)).await;
        Ok(())
    }

    async fn tell(&mut self, step: Step, played: Option<u32>) -> Reply<()> {
        let update = self.feed.next(self.live.run.as_ref(), step, played, self.now());
        let update = update.map_err(|refusal| self.live.failed(&refusal))?;
        self.outlet.push(update).await;
        Ok(())
    }

    async fn await_save(&mut self) -> Reply<()> {
        let Some(saving) = self.saving.take() else { return Ok(()) };
        let failed = |_| ProblemCode::Internal.because("a save failed; see the server's log");
        self.dismissal = saving.await.map_err(failed)??;
        Ok(())
    }

    /// Play goes on while the disk works.
    async fn begin_save(&mut self, depth: Depth) -> Reply<()> {
        self.await_save().await?;
        let (save, engine, token) = (self.live.save(depth)?, self.engine.clone(), self.token.clone());
        self.saving = Some(tokio::spawn(async move { engine.save_run(&token, save).await }));
        self.saved_at = self.now();
        Ok(())
    }

    async fn save(&mut self, depth: Depth) -> Reply<()> {
        self.begin_save(depth).await?;
        self.await_save().await
    }

    fn read_clock(&mut self) {
        let missed = self.clock.read(self.now());
        if missed > 0 {
            self.engine.context.metrics.record(metrics::MISSED_TICKS, &[&self.live.row.game], missed as f64);
        }
    }

    fn advance_to(&mut self, tick: Tick) -> Reply<Step> {
        let tick = tick.min(self.live.last_tick());
        self.live.run.advance_to(tick).map_err(|refusal| self.live.failed(&refusal))
    }

    /// Checks all but an input's action. Gives the tick to play it at, and whether it names the present segment.
    fn admit(&self, input: &RunInput) -> Reply<(Tick, bool)> {
        let (latest, offset, is_present) = match &self.previous {
            _ if input.run == self.live.row.id => (self.live.row.data.seq, 0, true),
            Some(previous) if input.run == previous.id => (previous.seq, previous.ticks, false),
            _ => return Err(no_open_run()),
        };
        if input.seq <= latest {
            let detail = format!("the run has accepted input {latest}; give each new input a higher seq");
            return Err(ProblemCode::RepeatedInput.because(detail));
        }
        self.clock.admit(i128::from(input.tick) - i128::from(offset))?;
        Ok((self.clock.tick().max(input.tick.saturating_sub(offset)), is_present))
    }

    /// The outer error ends the stream; the inner one only refuses the input.
    async fn take(&mut self, input: RunInput) -> Reply<Reply<()>> {
        self.read_clock();
        let (tick, is_present) = match self.admit(&input) {
            Ok(admitted) => admitted,
            Err(refused) => return Ok(Err(refused)),
        };
        // A new segment's clock starts afresh, so a player who kept leaving would bank each early input's lead.
        let lead = self.clock.time_until(tick);
        if self.live.info().live.endless && !lead.is_zero() {
            tokio::time::sleep(lead).await;
        }
        let mut step = self.advance_to(tick)?;
        match self.live.run.act(&input.action) {
            Ok(played) => step.events.extend(played.events),
            Err(refusal) => {
                self.tell(step, None).await?;
                return Ok(Err(ProblemCode::IllegalChoice.because(format!("{:.200}", refusal.message))));
            }
        }
        match self.previous.as_mut().filter(|_| !is_present) {
            Some(previous) => previous.seq = input.seq,
            None => self.live.row.data.seq = input.seq,
        }
        if self.live.info().ticks_per_second.is_none() || self.live.run.must_store(&input.action) {
            self.save(Depth::Carry).await?;
        }
        self.tell(step, Some(self.live.row.data.seq)).await.map(Ok)
    }

    async fn pass_time(&mut self, delay: Duration) -> Reply<()> {
        if self.live.info().ticks_per_second.is_none() {
            return self.save(Depth::Inputs).await;
        }
        self.engine.context.metrics.record(
            metrics::UPDATE_DELAY,
            &[&self.live.row.game],
            delay.as_secs_f64(),
        );
        self.read_clock();
        let step = self.advance_to(self.clock.tick())?;
        self.tell(step, None).await
    }

    async fn next_segment(&mut self) -> Reply<()> {
        // A session that has ended cannot begin the next, and this one's inputs must not go down with that.
        self.save(Depth::Inputs).await?;
        let ending = self.live.end()?;
        if ending.transcript.tick == 0 && ending.transcript.inputs.is_empty() {
            return Err(
                ProblemCode::Internal.because("the game is endless, yet its run is over as it starts")
            );
        }
        let data = &ending.row.data;
        let mut next = Start { options: data.options.clone(), seq: data.seq, ..Start::default() };
        if data.is_practice {
            next.seed = Some(data.seed.for_round("segment", 0));
            next.carry = Some(self.live.run.carry().map_err(|refusal| self.live.failed(&refusal))?);
        }
        let previous = Previous { id: ending.row.id.clone(), ticks: data.tick, seq: data.seq };
        let (live, step) = self.engine.chain_run(&self.token, ending, next).await?;
        self.clock = Clock::new(live.info(), self.clock.speed, 0, self.now());
        (self.live, self.previous, self.saved_at) = (live, Some(previous), self.now());
        self.introduce(RunMode::Continued, step).await
    }

    async fn finish(&mut self) -> Reply<()> {
        self.await_save().await?;
        let ending = self.live.end()?;
        let end = self.engine.end_run(&self.token, ending).await?;
        let update = self.feed.last(self.live.run.as_ref(), end);
        let update = update.map_err(|refusal| self.live.failed(&refusal))?;
        self.outlet.push(Some(update)).await;
        Ok(())
    }

    async fn pause(&mut self) -> Reply<()> {
        if !self.live.ends_on_leaving() {
            return self.save(Depth::State).await;
        }
        self.await_save().await?;
        let ending = self.live.end()?;
        self.engine.end_run(&self.token, ending).await.map(drop)
    }

    async fn play(&mut self, lease: &mut Lease, stopping: &mut watch::Receiver<bool>) -> Reply<()> {
        let period = update_period(self.live.info());
        let (mut beat, mut left_at) = (beat(period.unwrap_or(CHECK_EVERY)), None);
        loop {
            if self.live.has_ended() {
                if !self.live.info().live.endless {
                    return self.finish().await;
                }
                self.next_segment().await?;
                continue;
            }
            if left_at.is_some_and(|at| self.now() - at > UNATTENDED_MS) {
                return self.pause().await;
            }
            if self.saving.as_ref().is_some_and(JoinHandle::is_finished) {
                self.await_save().await?;
            }
            if let Some(problem) = self.dismissal.take() {
                return self.pause().await.and(Err(problem));
            }
            if period.is_some() && !(0..SAVE_EVERY_MS).contains(&(self.now() - self.saved_at)) {
                self.begin_save(Depth::Inputs).await?;
            }
            // An input that has arrived comes before the clock, which could make it late.
            tokio::select! {
                biased;
                () = lease.recalled() => return self.pause().await.and(Err(no_open_run())),
                () = stopped(stopping) => return self.pause().await,
                input = self.outlet.inputs.recv(), if self.outlet.is_connected() => match input {
                    Some((id, input)) => {
                        let taken = self.take(input).await;
                        self.outlet.answer(id, taken.clone().and_then(|reply| reply)).await;
                        taken.map(drop)?;
                    }
                    None if self.live.info().live.against_clock => {
                        self.save(Depth::Inputs).await?;
                        self.outlet.close(Ok(())).await;
                        left_at = Some(self.now());
                    }
                    None => return self.pause().await,
                },
                due = beat.tick() => self.pass_time(due.elapsed()).await?,
            }
        }
    }

    pub async fn serve(mut self, mut lease: Lease, mut stopping: watch::Receiver<bool>) {
        let result = guarded(self.play(&mut lease, &mut stopping)).await;
        drop(lease);
        self.outlet.close(result).await;
    }
}
