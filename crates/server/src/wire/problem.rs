use super::wire;

macro_rules! codes {
    ($($name:ident = $status:literal, $title:literal;)*) => {
        /// Why a call was refused. Later releases may add codes.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        #[derive(serde::Serialize, serde::Deserialize, ts_rs::TS, schemars::JsonSchema)]
        #[serde(rename_all = "snake_case")]
        #[non_exhaustive]
        pub enum ProblemCode {
            $(#[doc = $title] $name,)*
        }

        impl ProblemCode {
            #[cfg(test)]
            pub(crate) const ALL: &[Self] = &[$(Self::$name),*];

            fn terms(self) -> (u16, &'static str) {
                match self {
                    $(Self::$name => ($status, $title),)*
                }
            }
        }
    };
}

codes! {
    BadRequest = 400, "The request is malformed";
    IdempotencyKeyRequired = 400, "The call needs an idempotency key";
    InvalidStake = 400, "The stake is not on offer";
    InvalidMode = 400, "The game has no such mode";
    IllegalChoice = 400, "The choice is not on offer";
    WrongKindOfGame = 400, "The call is not for this kind of game";
    Unauthorized = 401, "The token or key is missing or unknown";
    SessionExpired = 401, "The session has expired";
    InsufficientFunds = 402, "The balance is too low";
    Forbidden = 403, "This session may not do that";
    PlayMoneyDisabled = 403, "Play money is switched off";
    StakeLimit = 403, "The round costs more than the stake cap";
    LossLimit = 403, "The round could pass the loss limit";
    TimeLimit = 403, "The session's time is up";
    RealityCheckDue = 403, "A reality check must be acknowledged";
    OnBreak = 403, "The player is on a forced break";
    BonusBuyBanned = 403, "Features may not be bought here";
    WalletRefused = 403, "The wallet refused the stake";
    NotFound = 404, "There is no such thing";
    UnknownGame = 404, "There is no such game";
    MethodNotAllowed = 405, "The route does not take this method";
    RoundOpen = 409, "A round is still open";
    NoOpenRound = 409, "No round waits for a choice";
    NoFreeRounds = 409, "No such free rounds are left";
    RoundCancelled = 409, "The round is void, and any stake is returned";
    RunOpen = 409, "The run is still open";
    NoOpenRun = 409, "That run is not being played here";
    LateInput = 409, "The input came too late";
    EarlyInput = 409, "The input names a tick that is still to come";
    RepeatedInput = 409, "The run has already had this input";
    ProfileMisfit = 409, "The run cannot start from the player's profile";
    TooLarge = 413, "The request is too large";
    IdempotencyKeyReused = 422, "The key was used for another request";
    TooSoon = 429, "The shortest round time has not passed";
    RateLimited = 429, "Too many requests";
    Internal = 500, "The server failed";
    RoundSettling = 503, "The wallet has yet to confirm a round";
    Unavailable = 503, "The server cannot do this now";
}

wire! {
    /// An error, as `application/problem+json`. After a 429, a 5xx or no answer, send the same request with the
    /// same idempotency key. Any other refusal is final.
    pub struct Problem {
        /// Stable, for programs.
        pub code: ProblemCode,
        /// The HTTP status.
        pub status: u16,
        /// The same for every problem of this code.
        pub title: String,
        /// The cause and the fix, in English.
        pub detail: String,
        /// How long to wait before trying again.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        pub retry_after_ms: Option<i64>,
    }
}

impl ProblemCode {
    /// A problem of this code.
    pub(crate) fn because(self, detail: impl Into<String>) -> Problem {
        let (status, title) = self.terms();
        Problem { code: self, status, title: title.into(), detail: detail.into(), retry_after_ms: None }
    }

    /// The code as it is written on the wire.
    pub(crate) fn name(self) -> String {
        serde_json::json!(self).as_str().unwrap_or_default().into()
    }
}

impl Problem {
    pub(crate) fn retry_after(self, milliseconds: i64) -> Self {
        Self { retry_after_ms: Some(milliseconds), ..self }
    }
}

impl std::fmt::Display for Problem {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.detail)
    }
}

impl std::error::Error for Problem {}
