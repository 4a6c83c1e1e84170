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
