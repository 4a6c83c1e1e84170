//! A file as an HTTP reply: its type, caching and compression.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::Write;
use std::sync::{Mutex, PoisonError};

use axum::body::Bytes;
use axum::http::header::{
    ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, CONTENT_TYPE, ETAG, IF_NONE_MATCH, VARY,
};
use axum::http::{HeaderMap, HeaderName, StatusCode};
use axum::response::{IntoResponse, Response};
use flate2::write::GzEncoder;

const MAX_KEPT_BYTES: usize = 64 << 20;

/// Contents by their plain hash and whether they are compressed. However many slow readers want one, they share it.
static KEPT: Mutex<BTreeMap<(u64, bool), Bytes>> = Mutex::new(BTreeMap::new());

fn kept(key: (u64, bool), make: impl FnOnce() -> Option<Bytes>) -> Option<Bytes> {
    let known = || KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(bytes) = known().get(&key) {
        return Some(bytes.clone());
    }
    let (bytes, mut known) = (make()?, known());
    if known.values().map(Bytes::len).sum::<usize>() > MAX_KEPT_BYTES {
        known.clear();
    }
    Some(known.entry(key).or_insert(bytes).clone())
}

#[derive(Clone, Copy)]
pub enum Caching {
    /// The name holds a hash of the content.
    Forever,
    Revalidate,
}

#[derive(Clone)]
pub struct Asset {
    bytes: Bytes,
    hash: u64,
    media_type: &'static str,
    caching: Caching,
}

impl Asset {
    pub fn new(name: &str, bytes: Bytes, caching: Caching) -> Self {
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(&bytes[..]);
        Self { bytes, hash, media_type: oddsmith_pack::media_type(name), caching }
    }

    pub fn reply(&self, request: &HeaderMap) -> Response {
        // Weak, as both encodings have it.
        let tag = format!("W/\"{:016x}\"", self.hash);
        let is_known =
            items(request, IF_NONE_MATCH).any(|known| known == "*" || known == tag || known == &tag[2..]);
        let caching = match self.caching {
            Caching::Forever => "public, max-age=31536000, immutable",
            Caching::Revalidate => "no-cache",
        };
        let headers = [
            (CACHE_CONTROL, caching),
            (ETAG, &tag),
            (VARY, "Accept-Encoding"),
            (CONTENT_TYPE, self.media_type),
        ];
        if is_known {
            return (StatusCode::NOT_MODIFIED, headers).into_response();
        }
        let shrinks = ["text/", "json", "svg", "wasm", "/ttf", "/otf"]
            .iter()
            .any(|part| self.media_type.contains(part));
        match (shrinks && accepts_gzip(request)).then(|| self.gzipped()).flatten() {
            Some(bytes) => (headers, [(CONTENT_ENCODING, "gzip")], bytes).into_response(),
            None => (headers, self.bytes.clone()).into_response(),
        }
    }

    /// For a file that is read afresh for each request.
    pub fn shared(self) -> Self {
        Self { bytes: kept((self.hash, false), || Some(self.bytes.clone())).unwrap_or(self.bytes), ..self }
    }

    fn gzipped(&self) -> Option<Bytes> {
        kept((self.hash, true), || {
            let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::best());
            encoder.write_all(&self.bytes).and_then(|()| encoder.finish()).ok().map(Bytes::from)
        })
    }
}

fn items(request: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    let lines = request.get_all(name).into_iter().filter_map(|line| line.to_str().ok());
    lines.flat_map(|line| line.split(',')).map(str::trim)
}

fn accepts_gzip(request: &HeaderMap) -> bool {
    items(request, ACCEPT_ENCODING).any(|item| {
        let (coding, weight) = item.split_once(';').unwrap_or((item, "q=1"));
        let weight = weight.trim().trim_start_matches(['q', 'Q', '=']).parse::<f32>();
        coding.trim().eq_ignore_ascii_case("gzip") && weight.is_ok_and(|weight| weight > 0.0)
    })
}

pub fn refusal(status: StatusCode, message: &'static str) -> Response {
    (status, [(CACHE_CONTROL, "no-store")], message).into_response()
}
