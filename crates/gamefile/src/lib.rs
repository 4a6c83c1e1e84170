//! Reads the JSON files that people type, and says what is wrong with them.
//!
//! A [`Source`] parses into [`Node`]s that remember where they stood. A [`Reader`] takes typed values out of
//! them and collects every [`Problem`] on the way, so that one pass reports them all.

#![warn(missing_docs)]

mod identity;
mod load;
mod node;
mod parse;
mod pretty;
mod problem;
mod reader;
mod source;
mod span;
mod visible;
mod words;

pub use identity::{Identity, check_format};
pub use node::{Data, Member, Node};
pub use problem::{Problem, Problems, Severity};
pub use reader::{Object, Reader};
pub use source::Source;
pub use span::Span;
pub use words::{nearest, quoted};

// For the other crates of Oddsmith, and no part of the API.
#[doc(hidden)]
pub use {
    load::{MAX_FILE_BYTES, decode_text},
    pretty::to_pretty,
    visible::{is_control, visible},
};
