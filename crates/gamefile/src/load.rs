//! Reads a file, whichever way an editor saved it.

use std::io::Read;
use std::path::Path;

use crate::{Problem, Problems, Source, Span};

/// The largest file that is read.
pub const MAX_FILE_BYTES: usize = 16 << 20;

/// Decodes UTF-8 or UTF-16, with or without a BOM. The error holds the text before the first bad byte.
pub fn decode_text(bytes: &[u8]) -> Result<String, String> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, odd) = bytes.as_chunks::<2>();
        let mut text = String::new();
        for decoded in char::decode_utf16(pairs.iter().copied().map(unit)) {
            text.push(decoded.map_err(|_| text.clone())?);
        }
        if odd.is_empty() { Ok(text) } else { Err(text) }
    };
    match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [1..=127, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0, 1..=127, ..] => utf16(bytes, u16::from_be_bytes),
        _ => match std::str::from_utf8(bytes) {
            Ok(text) => Ok(text.trim_start_matches('\u{feff}').to_owned()),
            Err(error) => Err(String::from_utf8_lossy(&bytes[..error.valid_up_to()]).into_owned()),
        },
    }
}

impl Source {
    /// A file's bytes.
    pub fn from_bytes(name: impl Into<String>, bytes: &[u8]) -> Result<Self, Problems> {
        if bytes.len() > MAX_FILE_BYTES {
            let problem = Problem::error(
                None,
                "the file is larger than the limit of 16 MiB",
                "check that it is the right file",
            );
            return Err(Problems::new(Self::new(name, ""), vec![problem]));
        }
        match decode_text(bytes) {
            Ok(text) => Ok(Self::new(name, &text)),
            Err(before) => {
                let source = Self::new(name, &format!("{before}\u{fffd}"));
                let place = Span { start: source.text.len() - '\u{fffd}'.len_utf8(), end: source.text.len() };
                let problem = Problem::error(
                    place,
                    "this character is not UTF-8 or UTF-16, so what it stands for is unknown",
                    "save the file with the encoding UTF-8",
                );
                Err(Problems::new(source, vec![problem]))
            }
        }
    }

    /// Reads a file.
    pub fn read(path: &Path) -> Result<Self, Problems> {
        let name = path.display().to_string();
        let mut bytes = Vec::new();
        let read = std::fs::File::open(path)
            .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes));
        if let Err(error) = read {
            let problem = Problem::error(
                None,
                format!("the file cannot be read: {error}"),
                "check its path and permissions",
            );
            return Err(Problems::new(Self::new(name, ""), vec![problem]));
        }
        Ok(Self { folder: path.parent().map(Path::to_owned), ..Self::from_bytes(name, &bytes)? })
    }
}
