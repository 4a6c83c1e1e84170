//! A jurisdiction's rules as data, and the checks that come before a round.

use std::collections::BTreeMap;

use oddsmith_core::Money;
use serde::Deserialize;

use crate::config::Amount;
use crate::records::{PlayerClocks, SessionData};
use crate::wire::{Activity, Problem, ProblemCode, Rules, SessionLimits};
use crate::world::{DAY, MINUTE};

#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct YoungStakeCaps {
    below_age: u8,
    caps: BTreeMap<String, Amount>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields, default)]
pub(crate) struct Jurisdiction {
    min_round_ms: u32,
    stake_caps: BTreeMap<String, Amount>,
    young_stake_caps: Option<YoungStakeCaps>,
    launch_may_raise_stake_cap: bool,
    reality_check_minutes: Option<std::num::NonZeroU16>,
    pub break_every_minutes: Option<std::num::NonZeroU16>,
    pub break_minutes: u16,
    autoplay: Option<bool>,
    turbo: Option<bool>,
    slam_stop: Option<bool>,
    bonus_buy: Option<bool>,
    celebrate_losses: Option<bool>,
    show_net_position: bool,
    show_session_time: bool,
    show_odds: bool,
}

pub(crate) fn built_in() -> BTreeMap<String, Jurisdiction> {
    serde_json::from_str(include_str!("jurisdictions.json")).expect("the built-in jurisdictions are valid")
}

/// Who a session's rules are for.
pub(crate) struct Applicant<'a> {
    pub currency: &'a str,
    pub is_play_money: bool,
    pub age: Option<u8>,
    pub limits: &'a SessionLimits,
}

fn tighter(a: Option<i64>, b: Option<i64>) -> Option<i64> {
    a.into_iter().chain(b).min()
}

impl Jurisdiction {
    /// Each currency that has a cap, with the fields that lead to it.
    pub fn capped_currencies(&self) -> impl Iterator<Item = (&'static [&'static str], &str)> {
        let young = self.young_stake_caps.iter().flat_map(|young| young.caps.keys());
        let for_all = self.stake_caps.keys().map(|code| (&["stakeCaps"][..], code.as_str()));
        for_all.chain(young.map(|code| (&["youngStakeCaps", "caps"][..], code.as_str())))
    }

    fn stake_cap(&self, applicant: &Applicant) -> Result<Option<i64>, Problem> {
        let asked = applicant.limits.max_stake;
        // A player of unknown age gets the stricter cap.
        let young =
            self.young_stake_caps.as_ref().filter(|young| applicant.age.unwrap_or(0) < young.below_age);
        let caps = young.map_or(&self.stake_caps, |young| &young.caps);
        if applicant.is_play_money {
            return Ok(tighter(caps.values().map(|cap| cap.0.micros()).min(), asked));
        }
        match caps.get(applicant.currency) {
            Some(_) if self.launch_may_raise_stake_cap && asked.is_some() => Ok(asked),
            Some(cap) => Ok(tighter(Some(cap.0.micros()), asked)),
            None if caps.is_empty() || asked.is_some() => Ok(asked),
            None => Err(ProblemCode::BadRequest.because(format!(
                "the jurisdiction caps stakes, but not in {}; give the cap in limits.maxStake",
                applicant.currency
            ))),
        }
    }

    pub fn rules_for(&self, applicant: &Applicant) -> Result<Rules, Problem> {
        let limits = applicant.limits;
        for (name, value, most) in [
            ("maxStake", limits.max_stake, Money::MAX.micros()),
            ("lossLimit", limits.loss_limit, Money::MAX.micros()),
            ("timeLimitMs", limits.time_limit_ms, 365 * DAY),
            ("realityCheckMs", limits.reality_check_ms, 365 * DAY),
        ] {
            if value.is_some_and(|value| !(1..=most).contains(&value)) {
                return Err(
                    ProblemCode::BadRequest.because(format!("limits.{name} must be from 1 to {most}"))
                );
            }
        }
        let in_ms = |minutes: std::num::NonZeroU16| i64::from(minutes.get()) * MINUTE;
        Ok(Rules {
            min_round_ms: self.min_round_ms.into(),
            max_stake: self.stake_cap(applicant)?,
            loss_limit: limits.loss_limit,
            time_limit_ms: limits.time_limit_ms,
            reality_check_ms: tighter(self.reality_check_minutes.map(in_ms), limits.reality_check_ms),
            break_every_ms: self.break_every_minutes.map(in_ms),
            break_ms: i64::from(self.break_minutes) * MINUTE,
            autoplay: self.autoplay.unwrap_or(true),
            turbo: self.turbo.unwrap_or(true),
            slam_stop: self.slam_stop.unwrap_or(true),
            bonus_buy: self.bonus_buy.unwrap_or(true),
            celebrate_losses: self.celebrate_losses.unwrap_or(true),
            show_net_position: self.show_net_position,
            show_session_time: self.show_session_time,
            show_odds: self.show_odds,
        })
    }
}

/// When the forced break that is due or under way ends. It runs from the end of the allowed stretch of play.
fn break_end(rules: &Rules, clocks: &PlayerClocks, now: i64) -> Option<i64> {
    let begins = clocks.playing_since + rules.break_every_ms?;
    (begins..begins + rules.break_ms).contains(&now).then_some(begins + rules.break_ms)
}

fn pace_wait(rules: &Rules, clocks: &PlayerClocks, now: i64) -> i64 {
    // Another server's clock may be ahead of this one's.
    (clocks.last_round_at + rules.min_round_ms - now).clamp(0, rules.min_round_ms)
}

pub(crate) fn activity(session: &SessionData, clocks: &PlayerClocks, now: i64) -> Activity {
    let rules = &session.rules;
    let on_break = break_end(rules, clocks, now).map_or(0, |end| end - now);
    Activity {
        rounds: session.rounds,
        staked: session.staked,
        won: session.won,
        net_position: session.won - session.staked,
        elapsed_ms: (now - session.started_at).max(0),
        reality_check_in_ms: rules.reality_check_ms.map(|every| (session.checked_at + every - now).max(0)),
        next_round_in_ms: on_break.max(pace_wait(rules, clocks, now)),
    }
}

/// Refuses a round that the rules forbid, or else starts the player's clocks for it.
pub(crate) fn admit(
    session: &SessionData,
    clocks: &mut PlayerClocks,
    price: Money,
    buys_feature: bool,
    now: i64,
) -> Result<(), Problem> {
    let rules = &session.rules;
    let so_far = activity(session, clocks, now);
    if buys_feature && !rules.bonus_buy {
        return Err(ProblemCode::BonusBuyBanned.because("this jurisdiction forbids buying a feature"));
    }
    if rules.max_stake.is_some_and(|cap| price.micros() > cap) {
        return Err(ProblemCode::StakeLimit.because(format!("{price} is above this session's stake cap")));
    }
    if rules.time_limit_ms.is_some_and(|limit| so_far.elapsed_ms >= limit) {
        return Err(ProblemCode::TimeLimit.because("this session has reached its time limit"));
    }
    if rules.loss_limit.is_some_and(|limit| price.micros().saturating_sub(so_far.net_position) > limit) {
        return Err(
            ProblemCode::LossLimit.because(format!("losing {price} would pass this session's loss limit"))
        );
    }
    if let Some(end) = break_end(rules, clocks, now) {
        return Err(ProblemCode::OnBreak.because("play goes on after the break").retry_after(end - now));
    }
    if so_far.reality_check_in_ms == Some(0) {
        return Err(ProblemCode::RealityCheckDue
            .because("show the player their time and net position, then POST /v1/reality-check"));
    }
    if so_far.next_round_in_ms > 0 {
        let detail = format!("rounds must start at least {} ms apart", rules.min_round_ms);
        return Err(ProblemCode::TooSoon.because(detail).retry_after(so_far.next_round_in_ms));
    }
    let has_rested = now - clocks.last_round_at >= rules.break_ms;
    if has_rested || rules.break_every_ms.is_some_and(|every| now >= clocks.playing_since + every) {
        clocks.playing_since = now;
    }
    clocks.last_round_at = now;
    Ok(())
}
