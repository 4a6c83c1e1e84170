//! What a run may be started with.

use oddsmith_core::{Refusal, Setup};

/// For the `start` of a game that has neither profiles nor modes: refuses a setup that names one.
pub fn check_plain(setup: &Setup) -> Result<(), Refusal> {
    match (&setup.profile, &setup.mode) {
        (Some(profile), _) => Err(Refusal::unknown("profile", profile)),
        (_, Some(mode)) => Err(Refusal::unknown("mode", mode)),
        _ => Ok(()),
    }
}
