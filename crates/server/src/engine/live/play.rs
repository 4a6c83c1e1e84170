//! Starting, resuming and giving up runs.

use oddsmith_core::{GameInfo, Step};
use oddsmith_gamefile::quoted;
use tokio::sync::watch;

use super::check_range;
use super::feed::Feed;
use super::host::Host;
use super::lease::Lease;
use super::run::LiveRun;
use super::storage::Start;
use super::stream::{Outbox, Stream};
use crate::engine::{Engine, Reply};
use crate::records::{RunRow, to_json};
use crate::store::Access;
use crate::wire::{Play, Problem, ProblemCode, RunMode};

const MAX_SPEED: u32 = 100;

fn check_options(info: &GameInfo, start: &Start) -> Reply<()> {
    let is_offered = |(name, value): &(&String, &String)| {
        info.options.get(*name).is_some_and(|values| values.contains(value))
    };
    let Some((name, value)) = start.options.iter().find(|option| !is_offered(option)) else { return Ok(()) };
    let (name, value, offered) = (quoted(name), quoted(value), to_json(&info.options));
    Err(ProblemCode::BadRequest
        .because(format!("options: {name} cannot be {value}; this game has {offered}")))
}

fn has_ended() -> Problem {
    ProblemCode::NoOpenRun.because("that run has ended; find it in GET /v1/runs, or play without resume")
}

impl Engine {
    /// Ends a run that this server holds. Against the clock there is no way out: the rest passes with no input.
    async fn give_up_run(&self, token: &str, mut live: LiveRun) -> Reply<()> {
        if live.info().live.against_clock && !live.has_ended() {
            live.run.finish().map_err(|refusal| live.failed(&refusal))?;
        }
        let ending = live.end()?;
        self.end_run(token, ending).await.map(drop)
    }

    /// Leaves the player with no open run, and none can start on this server while the lease is held.
    pub(super) async fn give_up_open_run(&self, token: &str) -> Reply<Lease> {
        let key = self.seated(Access::Read, token, |context, _, table, _| {
            context.run_game(table)?;
            Ok((table.player.id.clone(), table.game.clone()))
        });
        let lease = self.context.leases.take(key.await?).await;
        if let Some(live) = self.take_run(token, true).await? {
            self.give_up_run(token, live).await?;
        }
        Ok(lease)
    }

    /// Plays a run for a socket, until it ends, the socket leaves, another takes it, or `stopping` turns true.
    pub async fn play(
        &self,
        token: &str,
        play: Play,
        outbox: Outbox,
        stopping: watch::Receiver<bool>,
    ) -> Reply<Stream> {
        let speed = check_range("speed", play.speed, 1, MAX_SPEED)?;
        let seed = play.seed.map(|seed| seed.trim().parse()).transpose();
        let seed = seed.map_err(|error| ProblemCode::BadRequest.because(format!("seed: {error}")))?;
        let start = Start { options: play.options.unwrap_or_default(), seed, carry: play.carry, seq: 0 };
        let (restarts, resume) = (play.restart == Some(true), play.resume);
        if restarts && resume.is_some() {
            return Err(ProblemCode::BadRequest.because("send restart or resume, and not both"));
        }

        // A request that is refused must not stop the run in another tab.
        let checked = self.seated(Access::Read, token, move |context, db, table, _| {
            let info = context.run_game(table)?.info();
            if speed > 1 || start.carry.is_some() {
                context.require_dev(table, "a speed or a carry")?;
            }
            check_options(info, &start)?;
            let resume = resume.filter(|_| !info.live.endless);
            let open = RunRow::open(db, &table.player.id, &table.game)?.map(|row| row.id);
            if resume.is_some() && resume != open {
                return Err(has_ended());
            }
            Ok(((table.player.id.clone(), table.game.clone()), start, resume.is_none()))
        });
        let (key, start, may_start) = checked.await?;

        let lease = self.context.leases.take(key).await;
        let (live, step, mode) = match self.take_run(token, restarts).await? {
            Some(live) if !(restarts || live.has_ended() || live.ends_on_leaving()) => {
                (live, Step::default(), RunMode::Resumed)
            }
            earlier => {
                if let Some(live) = earlier {
                    self.give_up_run(token, live).await?;
                }
                if !may_start {
                    return Err(has_ended());
                }
                let (live, step) = self.begin_run(token, start).await?;
                (live, step, RunMode::New)
            }
        };
        let (stream, outlet) = super::stream::connect(outbox);
        let lists_choices = play.choices == Some(true) || live.info().ticks_per_second.is_none();
        let feed = Feed::new(lists_choices, play.patches == Some(true));
        let mut host = Host::new(self.clone(), token.into(), live, speed, feed, outlet);
        host.introduce(mode, step).await?;
        tokio::spawn(host.serve(lease, stopping));
        Ok(stream)
    }
}
