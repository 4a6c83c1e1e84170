//! Reads the JSON files that people type, and says what is wrong with them.
//!
//! A [`Source`] parses into [`Node`]s that remember where they stood. A [`Reader`] takes typed values out of
//! them and collects every [`Problem`] on the way, so that one pass reports them all.

#![warn(missing_docs)]

mod identity;
mod node;
mod pretty;
mod problem;
mod reader;
mod source;

pub use identity::{Identity, check_format};
pub use node::{Data, Member, Node, Span};
pub use pretty::to_pretty;
pub use problem::{Problem, Problems, Severity};
pub use reader::{Object, Reader, nearest, quoted};
pub use source::{MAX_FILE_BYTES, Source, decode_text};
