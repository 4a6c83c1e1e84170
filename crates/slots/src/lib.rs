//! The slot file and the plain, readable slot rules.

mod event;
mod sheet;

pub use event::*;
pub use sheet::*;
