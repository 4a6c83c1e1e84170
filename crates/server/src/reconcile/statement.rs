//! An operator's own record of its wallet's transactions.

use std::path::Path;

use oddsmith_gamefile::{MAX_FILE_BYTES, Source};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use crate::Error;

/// One transaction that moved money.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Line {
    #[serde(rename = "type")]
    pub kind: Kind,
    pub transaction_uuid: String,
    pub round: String,
    pub supplier_user: Option<String>,
    pub currency: String,
    /// 100,000 to the currency unit. For a rollback, what was returned.
    #[serde(deserialize_with = "whole_amount")]
    pub amount: u64,
}

/// Databases often export a large integer as text, or with a point.
fn whole_amount<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    let value = Value::deserialize(deserializer)?;
    let digits = value.as_str().map_or_else(|| value.to_string(), String::from);
    digits.strip_suffix(".0").unwrap_or(&digits).parse().map_err(|_| {
        serde::de::Error::custom("expected an amount as a whole number, 100,000 to the currency unit")
    })
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    Bet,
    Win,
    Rollback,
}

/// What an operator's wallet has booked for the rounds that began in some period.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Statement {
    /// Unix milliseconds; from the beginning if left out.
    pub(crate) from: Option<i64>,
    /// Exclusive; without end if left out.
    pub(crate) to: Option<i64>,
    pub(crate) transactions: Vec<Line>,
}

impl Statement {
    /// Reads JSON: an object with `transactions`, a list of them, or one of them on each line.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let fail =
            |cause: String| Error::new(format!("cannot read the statement {}: {cause}", path.display()));
        let bytes = std::fs::read(path).map_err(|error| fail(error.to_string()))?;
        let text =
            oddsmith_gamefile::decode_text(&bytes).map_err(|_| fail("it is not UTF-8 or UTF-16".into()))?;
        // The strict reader is the lean one, for a large export. A file that someone has edited may have comments.
        let parsed = Self::parse(&text).or_else(|strict| {
            let edited =
                (text.len() <= MAX_FILE_BYTES).then(|| Source::new("", &text).parse().ok()).flatten();
            edited.and_then(|root| Self::parse(&root.to_json().to_string()).ok()).ok_or(strict)
        });
        parsed.map_err(|error| fail(format!("{error}; see docs/wallets.md for its shape")))
    }

    fn parse(text: &str) -> serde_json::Result<Self> {
        let listed = |transactions| Self { transactions, ..Self::default() };
        if text.trim_start().starts_with('[') {
            serde_json::from_str(text).map(listed)
        } else if text.contains("\"transactions\"") {
            serde_json::from_str(text)
        } else {
            serde_json::Deserializer::from_str(text).into_iter().collect::<Result<_, _>>().map(listed)
        }
    }

    pub(crate) fn covers(&self, started_at: i64) -> bool {
        self.from.is_none_or(|from| from <= started_at) && self.to.is_none_or(|to| started_at < to)
    }
}
