//! Shows a stored run again, at its own pace and with the updates of live play.

use std::sync::Arc;
use std::time::Duration;

use oddsmith_core::{AnyGame, AnyRun, Refusal, Step, Tick, Transcript};
use serde::Deserialize;
use serde_json::Value;

use super::clock::{Clock, beat, update_period};
use super::feed::{Feed, describe};
use super::profiles::find_ended;
use super::stream::{Outbox, Outlet, Stream, guarded};
use super::upload::{Packed, Uploaded};
use super::{check_range, has_sound_ticks, no_open_run};
use crate::engine::{Context, Engine, Reply};
use crate::store::Access;
use crate::wire::{EndReason, Problem, ProblemCode, RunEnd, RunEntry, RunMode, RunUpdate, Watch};

const MAX_SPEED: u32 = 16;
/// A turn-based run records no times.
const TURN: Duration = Duration::from_millis(1200);
/// A wait in which the game stands still is cut down to its last second, if it is longer than this.
const LONGEST_WAIT_SECONDS: u64 = 3;

struct Playback {
    context: Arc<Context>,
    game: Arc<dyn AnyGame>,
    /// Less its inputs, which are in `script`.
    transcript: Transcript,
    script: Uploaded,
    /// `None` for a transcript that was sent in.
    entry: Option<RunEntry>,
    run: Box<dyn AnyRun>,
    /// Ticks in a second of the game's time; 0 if it is turn-based.
    rate: u64,
    clock: Clock,
    feed: Feed,
}

fn does_not_replay(refusal: Refusal) -> Problem {
    ProblemCode::BadRequest.because(format!("the run does not replay: {:.200}", refusal.message))
}

impl Playback {
    fn tick(&self) -> Tick {
        self.run.transcript().tick
    }

    fn played(&self) -> usize {
        self.run.transcript().inputs.len()
    }

    /// The feed goes by the game's time, so that the updates are the same at any speed.
    fn milliseconds(&self) -> i64 {
        (self.tick() * 1000).checked_div(self.rate).unwrap_or(0) as i64
    }

    fn is_done(&self) -> bool {
        self.run.is_over() || self.tick() >= self.transcript.tick && self.played() == self.script.inputs.len()
    }

    fn introduce(&mut self, step: Step) -> Result<RunUpdate, Refusal> {
        let names = self.entry.as_ref().map_or(("", true), |entry| (entry.id.as_str(), entry.practice));
        let run = self.run.as_ref();
        let mut info =
            describe(&self.context, names, RunMode::Replay, (self.game.as_ref(), run), &self.clock)?;
        info.length =
            Some(if self.rate > 0 { self.transcript.tick } else { self.script.inputs.len() as u64 });
        self.feed.first(info, run, step, self.played() as u32, self.milliseconds())
    }

    fn next_input_tick(&self) -> Tick {
        self.script.inputs.get(self.played()).map_or(self.transcript.tick, |input| input.tick)
    }

    /// Live play has an update at each beat and at each input.
    fn next_stop(&self) -> Tick {
        let period = update_period(self.game.info()).unwrap_or_default();
        let stride = (self.rate * period.as_millis() as u64 / 1000).max(1);
        self.next_input_tick().min((self.tick() / stride + 1) * stride)
    }

    fn step(&mut self) -> Result<Option<RunUpdate>, Refusal> {
        let until = self.next_input_tick();
        if self.run.next_tick().is_none() && until > self.tick() + LONGEST_WAIT_SECONDS * self.rate {
            let step = self.run.advance_to(until - self.rate)?;
            self.clock.set(self.tick());
            return self.introduce(step).map(Some);
        }
        let stop = self.next_stop();
        let (mut step, mut played) = (self.run.advance_to(stop)?, None);
        if let Some(input) = self.script.inputs.get(self.played()).filter(|input| input.tick == stop) {
            step.events.extend(self.run.act(&input.action())?.events);
            played = Some(self.played() as u32);
        }
        self.feed.next(self.run.as_ref(), step, played, self.milliseconds())
    }

    async fn catch_up(&mut self, outlet: &mut Outlet) -> Reply<()> {
        self.clock.read(self.context.world.now());
        while !self.is_done() && self.next_stop() <= self.clock.tick() {
            outlet.push(self.step().map_err(does_not_replay)?).await;
            if self.rate == 0 {
                break;
            }
        }
        Ok(())
    }

    async fn show(&mut self, outlet: &mut Outlet) -> Reply<()> {
        let mut beat = beat(update_period(self.game.info()).unwrap_or(TURN / self.clock.speed));
        while !self.is_done() {
            tokio::select! {
                input = outlet.inputs.recv() => match input {
                    Some((id, _)) => outlet.answer(id, Err(no_open_run())).await,
                    None => return Ok(()),
                },
                _ = beat.tick() => self.catch_up(outlet).await?,
            }
        }
        if self.run.transcript().fingerprint != self.transcript.fingerprint {
            return Err(does_not_replay(Refusal::new("fingerprint", "it gives other events than it did")));
        }
        let end = RunEnd { entry: self.entry.clone(), ..RunEnd::new(EndReason::Over) };
        let update = self.feed.last(self.run.as_ref(), end).map_err(does_not_replay)?;
        outlet.push(Some(update)).await;
        Ok(())
    }
}

fn check_sent(game: &dyn AnyGame, sent: &Value, uploaded: &[Packed]) -> Reply<Transcript> {
    let refused = |cause: &str| ProblemCode::BadRequest.because(format!("transcript: {cause:.200}"));
    let transcript = Transcript::deserialize(sent.get("transcript").unwrap_or(sent));
    let transcript = transcript.map_err(|error| refused(&error.to_string()))?;
    if &transcript.rules != game.rules() {
        return Err(refused("it was played on another game file than this session's"));
    }
    let next = transcript.inputs.first().map_or(transcript.tick, |input| input.tick);
    let leads_up = uploaded.iter().map(|input| input.tick).chain([next]).is_sorted();
    if !(leads_up && has_sound_ticks(&transcript, game.info())) {
        return Err(refused("its ticks are out of order, or past the longest run"));
    }
    Ok(transcript)
}

impl Engine {
    pub async fn watch(&self, token: &str, watch: Watch, held: Uploaded, outbox: Outbox) -> Reply<Stream> {
        let mut script = if watch.uploaded.is_some() { held } else { Uploaded::default() };
        if watch.uploaded.is_some_and(|count| count as usize != script.inputs.len() || watch.run_id.is_some())
        {
            let cause = "uploaded goes with a transcript, and counts the inputs that this socket holds";
            return Err(ProblemCode::BadRequest.because(format!("{cause}: {}", script.inputs.len())));
        }
        let (speed, shared) = (check_range("speed", watch.speed, 1, MAX_SPEED)?, self.context.clone());
        let found = self.seated(Access::Read, token, move |context, db, table, now| {
            let served = context.run_game(table)?;
            let (game, mut transcript, entry) = match (watch.run_id, watch.transcript) {
                (Some(id), None) => {
                    let (row, transcript) = find_ended(db, table, &id)?;
                    (context.catalog.rules(db, &transcript.rules)?, transcript, Some(row.entry()))
                }
                (None, Some(sent)) => {
                    (served.clone(), check_sent(served.as_ref(), &sent, &script.inputs)?, None)
                }
                _ => return Err(ProblemCode::BadRequest.because("send either runId or transcript")),
            };
            let (run, step) = game.start(transcript.opening.clone()).map_err(does_not_replay)?;
            let rate = game.info().ticks_per_second.unwrap_or(0).into();
            let inputs = std::mem::take(&mut transcript.inputs);
            script.inputs.extend(inputs.iter().map(|input| Packed::new(input.tick, &input.action)));
            let clock = Clock::new(game.info(), speed, 0, now);
            let feed = Feed::new(false, watch.patches == Some(true));
            let mut playback =
                Playback { context: shared, game, transcript, script, entry, run, rate, clock, feed };
            let first = playback.introduce(step).map_err(does_not_replay)?;
            Ok((playback, first))
        });
        let (mut playback, first) = found.await?;
        let (stream, mut outlet) = super::stream::connect(outbox);
        outlet.push(Some(first)).await;
        tokio::spawn(async move {
            let result = guarded(playback.show(&mut outlet)).await;
            outlet.close(result).await;
        });
        Ok(stream)
    }
}
