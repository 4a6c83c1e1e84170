//! Time and chance from outside the rules, which a simulator can replace.

use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use oddsmith_core::{Digest, Seed};
use oddsmith_entropy::EntropyPool;
use rustls::crypto::CryptoProvider;

pub(crate) const MINUTE: i64 = 60_000;
pub(crate) const HOUR: i64 = 60 * MINUTE;
pub(crate) const DAY: i64 = 24 * HOUR;

pub(crate) trait World: Send + Sync {
    /// Unix milliseconds.
    fn now(&self) -> i64;
    /// A server seed, from the entropy pool.
    fn server_seed(&self) -> Seed;
    /// Unguessable bytes, for tokens and ids.
    fn secret(&self) -> [u8; 32];

    /// A version 7 UUID: it sorts by time, so a new row lands at the end of its index.
    fn id(&self, at: i64) -> String {
        let mut bytes = self.secret();
        bytes[..6].copy_from_slice(&at.to_be_bytes()[2..]);
        uuid(bytes, 7)
    }
}

pub(crate) struct RealWorld(pub EntropyPool);

impl World for RealWorld {
    fn now(&self) -> i64 {
        SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |elapsed| elapsed.as_millis() as i64)
    }

    fn server_seed(&self) -> Seed {
        self.0.seed()
    }

    fn secret(&self) -> [u8; 32] {
        system_secret()
    }
}

pub(crate) fn system_secret() -> [u8; 32] {
    let bytes = ring::rand::generate(&ring::rand::SystemRandom::new());
    bytes.expect("the system's random generator works").expose()
}

fn uuid(mut bytes: [u8; 32], version: u8) -> String {
    bytes[6] = version << 4 | bytes[6] & 0x0f;
    bytes[8] = 0x80 | bytes[8] & 0x3f;
    let digits = hex::encode(&bytes[..16]);
    [&digits[..8], &digits[8..12], &digits[12..16], &digits[16..20], &digits[20..]].join("-")
}

/// The same UUID for the same two names, on every server and at every attempt.
pub(crate) fn derived_id(parent: &str, purpose: &str) -> String {
    uuid(Digest::of(format!("{parent}/{purpose}").as_bytes()).0, 8)
}

/// Sorts before every [`World::id`] of this time or later, and after all earlier ones.
pub(crate) fn id_floor(at: i64) -> String {
    let digits = format!("{:012x}", at.clamp(0, (1 << 48) - 1));
    format!("{}-{}", &digits[..8], &digits[8..])
}

/// Sorts after every id.
pub(crate) const LAST_ID: &str = "g";

pub(crate) fn is_id(text: &str) -> bool {
    text.len() == 36 && text.bytes().all(|byte| byte == b'-' || byte.is_ascii_hexdigit())
}

/// What is stored in place of a token or a key.
pub(crate) fn hash_of(secret: &str) -> String {
    Digest::of(secret.as_bytes()).to_string()
}

/// Call before making a TLS client. A provider that the program has already chosen stays.
pub(crate) fn prepare_tls() -> Arc<CryptoProvider> {
    #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but builds with no CMake or NASM")]
    let ours = rustls::crypto::ring::default_provider();
    let _ = ours.clone().install_default();
    CryptoProvider::get_default().cloned().unwrap_or_else(|| Arc::new(ours))
}
