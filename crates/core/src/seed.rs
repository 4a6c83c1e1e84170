//! Seeds and SHA-256 digests. Both are 32 bytes, written as hex.

use std::fmt;
use std::str::FromStr;

use hmac::{Hmac, KeyInit, Mac};
use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};

/// Text that is not a seed or a digest.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("expected 1 to 64 hex digits (0-9, a-f), such as 5eed")]
#[non_exhaustive]
pub struct HexError;

fn parse_hex(text: &str) -> Result<[u8; 32], HexError> {
    if text.is_empty() || text.len() > 64 {
        return Err(HexError);
    }
    let mut bytes = [0; 32];
    hex::decode_to_slice(format!("{text:0>64}"), &mut bytes).map_err(|_| HexError)?;
    Ok(bytes)
}

macro_rules! hex_bytes {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(into = "String", try_from = "String")]
        pub struct $name(pub [u8; 32]);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&hex::encode(self.0))
            }
        }

        impl FromStr for $name {
            type Err = HexError;
            fn from_str(text: &str) -> Result<Self, HexError> {
                parse_hex(text).map(Self)
            }
        }

        impl TryFrom<String> for $name {
            type Error = HexError;
            fn try_from(text: String) -> Result<Self, HexError> {
                text.parse()
            }
        }

        impl From<$name> for String {
            fn from(value: $name) -> String {
                value.to_string()
            }
        }
    };
}

hex_bytes! {
    /// The key of a stream of dice. Text shorter than 64 digits is padded with zeros on the left.
    Seed
}

hex_bytes! {
    /// A SHA-256 hash.
    Digest
}

impl Seed {
    /// One round's seed: HMAC-SHA256 of `"CLIENT_SEED:NONCE"`, keyed with this server seed's 32 bytes.
    pub fn for_round(&self, client_seed: &str, nonce: u64) -> Seed {
        let mut mac = Hmac::<Sha256>::new_from_slice(&self.0).expect("HMAC takes a key of any length");
        mac.update(format!("{client_seed}:{nonce}").as_bytes());
        Seed(mac.finalize().into_bytes().into())
    }

    /// What a server publishes before it uses this seed: SHA-256 of its 32 bytes.
    pub fn commitment(&self) -> Digest {
        Digest::of(&self.0)
    }

    /// The shortest text that parses to this seed.
    pub fn short(&self) -> String {
        let full = self.to_string();
        format!("{:0>1}", full.trim_start_matches('0'))
    }
}

impl From<u64> for Seed {
    fn from(number: u64) -> Self {
        let mut bytes = [0; 32];
        bytes[24..].copy_from_slice(&number.to_be_bytes());
        Self(bytes)
    }
}

// A live seed is a secret, so it must not reach a log by way of `{:?}`.
impl fmt::Debug for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Seed(..)")
    }
}

impl Digest {
    /// Hashes `bytes`.
    pub fn of(bytes: &[u8]) -> Self {
        Self(Sha256::digest(bytes).into())
    }

    /// Hashes this digest followed by `bytes`: one link of a fingerprint.
    pub fn then(&self, bytes: &[u8]) -> Self {
        Self(Sha256::new().chain_update(self.0).chain_update(bytes).finalize().into())
    }
}

impl fmt::Debug for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
