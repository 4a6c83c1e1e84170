//! The JSON that crosses the wire. Amounts are millionths of a currency unit; times are Unix milliseconds.

mod lobby;
mod operator;
mod problem;
mod profile;
mod round;
mod run;
mod session;
mod socket;
mod telemetry;

pub use lobby::*;
pub use operator::*;
pub use problem::*;
pub use profile::*;
pub use round::*;
pub use run::*;
pub use session::*;
pub use socket::*;
pub use telemetry::*;

// What the OpenAPI document says of texts and amounts.
pub(crate) const PRINTABLE: &str = r"^[^\x00-\x1f\x7f-\x9f]*$";
const CURRENCY: &str = "^[A-Z]{3}$";
const DATE: &str = "^[0-9]{4}-[0-9]{2}-[0-9]{2}$";
const ID: &str = "^[0-9a-fA-F-]{36}$";
const MOST_MONEY: i64 = oddsmith_core::Money::MAX.micros();

/// Declares wire types: camelCase JSON, with a TypeScript declaration and a JSON Schema each.
macro_rules! wire {
    ($($item:item)*) => {$(
        #[derive(Debug, Clone, serde::Serialize, serde::Deserialize, ts_rs::TS, schemars::JsonSchema)]
        #[serde(rename_all = "camelCase")]
        #[non_exhaustive]
        $item
    )*};
}
pub(crate) use wire;

wire! {
    /// No parameters, or no result.
    pub struct Empty {}
}
