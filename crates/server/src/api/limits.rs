//! Rate limits. Each server keeps its own.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash, RandomState};
use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZeroU32;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::operations::{Audience, Class, Operation};
use crate::config::Limits;
use crate::engine::Reply;
use crate::wire::ProblemCode;

/// The most callers that are tracked at once.
const MAX_TRACKED: usize = 200_000;
/// How many seconds' worth of calls may come at once.
const BURST_SECONDS: u32 = 5;

/// One household has a whole /64 of IPv6 addresses.
pub(super) fn network(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

pub(super) struct Limiter {
    limits: Limits,
    is_on: bool,
    hasher: RandomState,
    /// When each caller's allowance will be whole again (the generic cell rate algorithm).
    rested_at: Mutex<HashMap<u64, Instant>>,
}

impl Limiter {
    pub fn new(limits: Limits, is_on: bool) -> Self {
        Self { limits, is_on, hasher: RandomState::new(), rested_at: Mutex::default() }
    }

    /// Allows `count` calls in each `window`, all at once if need be.
    fn spend(&self, what: &str, caller: impl Hash, count: u32, window: Duration, now: Instant) -> Reply<()> {
        let mut rested_at = self.rested_at.lock().unwrap_or_else(PoisonError::into_inner);
        if rested_at.len() >= MAX_TRACKED {
            // Those with nearly all their allowance lose nothing by being forgotten.
            rested_at.retain(|_, at| *at > now + Duration::from_secs(1));
            if rested_at.len() >= MAX_TRACKED / 2 {
                rested_at.clear();
            }
        }
        let at = rested_at.entry(self.hasher.hash_one((what, caller))).or_insert(now);
        let next = now.max(*at) + window / count;
        if next > now + window {
            let wait = (next - (now + window)).as_millis() as i64 + 1;
            return Err(ProblemCode::RateLimited
                .because(format!("too many {what}; slow down"))
                .retry_after(wait));
        }
        *at = next;
        Ok(())
    }

    pub fn admit(
        &self,
        operation: &Operation,
        address: IpAddr,
        token: Option<&str>,
        now: Instant,
    ) -> Reply<()> {
        self.admit_as(operation.audience, operation.class, address, token, now)
    }

    /// Inputs have an allowance of their own, so that a classroom behind one address can tap at once.
    pub fn admit_input(&self, token: &str, now: Instant) -> Reply<()> {
        let count = self.limits.inputs_per_second.get().saturating_mul(BURST_SECONDS);
        let window = Duration::from_secs(BURST_SECONDS.into());
        if self.is_on { self.spend("inputs", token, count, window, now) } else { Ok(()) }
    }

    pub fn admit_as(
        &self,
        audience: Audience,
        class: Class,
        address: IpAddr,
        token: Option<&str>,
        now: Instant,
    ) -> Reply<()> {
        if !self.is_on {
            return Ok(());
        }
        let (limits, address) = (&self.limits, network(address));
        let per_second = |what, caller: (Option<IpAddr>, Option<&str>), rate: NonZeroU32| {
            let window = Duration::from_secs(BURST_SECONDS.into());
            self.spend(what, caller, rate.get().saturating_mul(BURST_SECONDS), window, now)
        };
        if audience == Audience::Operator {
            return per_second("operator calls", (Some(address), None), limits.operator_calls_per_second);
        }
        per_second("calls from this address", (Some(address), None), limits.calls_per_second_per_address)?;
        if token.is_some() {
            per_second("calls in this session", (None, token), limits.calls_per_second_per_session)?;
        }
        let (what, per_minute) = match class {
            Class::NewSession => ("new sessions", limits.sessions_per_minute_per_address),
            Class::Run => ("runs and replays", limits.runs_per_minute_per_address),
            Class::Report => ("reports", limits.reports_per_minute_per_address),
            Class::Plain | Class::Play => return Ok(()),
        };
        self.spend(what, address, per_minute.get(), Duration::from_secs(60), now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::api::operations::OPERATIONS;

    #[test]
    fn a_burst_is_allowed_and_then_the_steady_rate() {
        let limiter = Limiter::new(Limits::default(), true);
        let spin = OPERATIONS.iter().find(|operation| operation.name == "spin").unwrap();
        let (address, start) = ("192.0.2.1".parse().unwrap(), Instant::now());
        let admitted =
            |token, at| (0..200).filter(|_| limiter.admit(spin, address, Some(token), at).is_ok()).count();
        assert_eq!(admitted("a", start), 150);
        assert_eq!(admitted("b", start), 150);
        assert_eq!(admitted("a", start + Duration::from_secs(1)), 30);
    }

    #[test]
    fn addresses_in_one_ipv6_network_count_as_one() {
        let of = |text: &str| network(text.parse().unwrap());
        assert_eq!(of("2001:db8::1"), of("2001:db8::ffff:2"));
        assert_ne!(of("2001:db8::1"), of("2001:db8:0:1::1"));
        assert_ne!(of("::ffff:192.0.2.1"), of("::ffff:192.0.2.2"));
    }
}
