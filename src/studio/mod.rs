//! The studio: a local page on which one game is edited, measured and played. Its routes are private to that page.

mod document;
mod draft;
mod guard;
mod rewrite;
mod rounds;
mod routes;
mod tasks;
mod worker;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Mutex;

use axum::body::Bytes;

pub use self::document::Document;
use self::worker::Worker;
use crate::Registry;

pub struct Studio {
    document: Document,
    registry: Registry,
    port: u16,
    web_dir: Option<PathBuf>,
    /// The newest PAR sheets and lab report, by name.
    outputs: Mutex<BTreeMap<String, Bytes>>,
    game_server: Mutex<Option<Worker>>,
}

impl Studio {
    pub fn new(document: Document, registry: Registry, port: u16, web_dir: Option<PathBuf>) -> Self {
        Self { document, registry, port, web_dir, outputs: Mutex::default(), game_server: Mutex::default() }
    }
}
