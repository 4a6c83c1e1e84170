//! Packs a theme folder into atlases and a signed manifest.
//!
//! [`Theme::open`] checks a [`Folder`] against the [`Subject`] that it dresses, and fills in whatever it lacks.
//! [`Theme::pack`] draws it, and [`Packed::signed_manifest`] signs the result with a [`StudioKey`].
//!
//! This crate serves the `oddsmith` command. Its Rust API may change in any release.

#![doc(hidden)]
#![warn(missing_docs)]

mod atlas;
mod cache;
mod draw;
mod folder;
mod generated;
mod key;
pub mod manifest;
mod packages;
mod packed;
mod paint;
mod problem;
mod recordings;
mod sound;
mod spec;
mod subject;
mod theme;

pub use cache::Cache;
pub use folder::Folder;
pub use key::StudioKey;
pub use packages::Packages;
pub use packed::{Packed, media_type};
pub use paint::try_picture;
pub use problem::{PackError, Problem};
pub use subject::{Role, Subject};
pub use theme::Theme;
