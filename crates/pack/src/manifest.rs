//! What the browser loads. Lengths are design pixels unless they say otherwise, and every path is a key of
//! [`ThemeManifest::files`], relative to the manifest's URL.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// The version of [`SignedManifest`] and its payload.
pub const MANIFEST_FORMAT: u32 = 1;

macro_rules! wire {
    ($($item:item)*) => {$(
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
        #[non_exhaustive]
        $item
    )*};
}

wire! {
    /// The content of `manifest.json`.
    pub struct SignedManifest {
        /// The format's version.
        pub format: u32,
        /// The signer's Ed25519 public key, in hex. Trust it only if the page names it.
        pub key: String,
        /// The Ed25519 signature of the UTF-8 bytes of `payload`, in hex.
        pub signature: String,
        /// A `ThemeManifest` as JSON text.
        pub payload: String,
    }

    /// A packed theme.
    #[serde(rename_all = "camelCase")]
    pub struct ThemeManifest {
        /// The format's version.
        pub format: u32,
        /// The id of the game that it was packed for.
        pub game: String,
        /// The colour tokens.
        pub colors: ThemeColors,
        /// The typefaces.
        pub fonts: ThemeFonts,
        /// The side of a reel's square cell.
        pub symbol_size: u32,
        /// Every symbol of the game, by name.
        pub symbols: BTreeMap<String, SymbolArt>,
        /// Always `base`; also `freeGames` or another feature's id if the theme has one.
        pub backgrounds: BTreeMap<String, Backdrop>,
        /// The logo's texture.
        pub logo: String,
        /// The pictures that stretch.
        pub panels: Panels,
        /// Always `coin`, `spark` and `ambient`, which drifts up behind the reels.
        pub particles: BTreeMap<String, SpriteAnimation>,
        /// The textures of the pictures that features show, by name. They are in the bundle `props`.
        #[serde(default)]
        pub props: BTreeMap<String, String>,
        /// The lobby's picture, 3:2.
        pub lobby: Picture,
        /// The atlases by bundle. Only `main` and one of `base/landscape` and `base/portrait` are needed to play.
        pub bundles: BTreeMap<String, Vec<Atlas>>,
        /// The cues and their sounds.
        pub audio: ThemeAudio,
        /// ICU messages by language and key. They take the place of the runtime's own.
        #[serde(default)]
        pub messages: BTreeMap<String, BTreeMap<String, String>>,
        /// Every file, by path.
        pub files: BTreeMap<String, FileEntry>,
    }

    /// Colours as `#rrggbb`.
    #[serde(rename_all = "camelCase")]
    pub struct ThemeColors {
        /// The page, behind everything.
        pub background: String,
        /// Bars and dialogs.
        pub surface: String,
        /// Text on `surface`.
        pub text: String,
        /// Labels on `surface`.
        pub muted: String,
        /// Borders and headings.
        pub accent: String,
        /// Text on `accent`.
        pub accent_text: String,
        /// The spin button.
        pub action: String,
        /// Text on `action`.
        pub action_text: String,
        /// Amounts won.
        pub win: String,
        /// The outline of text on the canvas.
        pub outline: String,
        /// Warnings.
        pub danger: String,
        /// Win lines take these in turn.
        pub lines: Vec<String>,
    }

    /// The typefaces. Each list names families in order of preference, and ends with a generic one.
    pub struct ThemeFonts {
        /// For headings and banners.
        pub display: Vec<String>,
        /// For amounts, labels and text.
        pub body: Vec<String>,
        /// The files.
        pub faces: Vec<FontFile>,
    }

    /// One font file, to be registered for every weight.
    pub struct FontFile {
        /// Its family.
        pub family: String,
        /// Its path.
        pub file: String,
        /// An ISO 15924 code such as `Arab`: load the file only for locales in that script. `null` for all.
        pub script: Option<String>,
    }

    /// One symbol. Its textures are in the `main` bundle, and share their centre.
    pub struct SymbolArt {
        /// Its name for players.
        pub label: String,
        /// Whether it shows nothing.
        pub blank: bool,
        /// At rest; the size of a cell.
        pub still: String,
        /// At speed; taller than a cell.
        pub blur: String,
        /// A halo to draw behind it; larger than a cell.
        pub glow: String,
        /// A loop for wins, the size of a cell, in the `animations` bundle.
        pub win: Option<SpriteAnimation>,
        /// The symbol alone, for an `<img>`.
        pub picture: Picture,
    }

    /// Textures shown in turn.
    pub struct SpriteAnimation {
        /// At least one.
        pub frames: Vec<String>,
        /// Frames a second.
        pub fps: u32,
    }

    /// The textures that cover the screen. Each is alone in the bundle `NAME/landscape` or `NAME/portrait`.
    pub struct Backdrop {
        /// For screens wider than tall.
        pub landscape: String,
        /// For the others.
        pub portrait: String,
    }

    /// The pictures that stretch, all in the `main` bundle.
    pub struct Panels {
        /// Hollow, and drawn over the edges of the grid.
        pub frame: NineSlice,
        /// Behind each reel.
        pub reel: NineSlice,
        /// Hollow, around a reel that may complete a feature.
        pub anticipation: NineSlice,
        /// Behind the text of a feature's entrance or a big win.
        pub banner: NineSlice,
    }

    /// A texture whose corners keep their size.
    pub struct NineSlice {
        /// Its id.
        pub texture: String,
        /// The side of each corner.
        pub corner: u32,
        /// How far it reaches beyond the box that it surrounds, on every side.
        pub outset: u32,
    }

    /// One picture in both formats.
    pub struct Picture {
        /// The path of the WebP file.
        pub webp: String,
        /// The path of the PNG file.
        pub png: String,
        /// In real pixels.
        pub width: u32,
        /// In real pixels.
        pub height: u32,
    }

    /// A set of textures at several resolutions.
    pub struct Atlas {
        /// By ascending scale. Load one: the first whose scale is enough, or else the last.
        pub variants: Vec<AtlasVariant>,
    }

    /// An atlas at one resolution.
    pub struct AtlasVariant {
        /// Real pixels to a design pixel.
        pub scale: f64,
        /// The sheet.
        pub picture: Picture,
        /// Each texture's `[x, y, width, height]` in real pixels, by id. None is trimmed or rotated.
        pub frames: BTreeMap<String, [u32; 4]>,
    }

    /// What a file must be.
    pub struct FileEntry {
        /// In hex.
        pub sha256: String,
        /// Its size.
        pub bytes: u64,
    }

    /// A theme's sound.
    pub struct ThemeAudio {
        /// The id of each cue's sound. `%{index}` in it stands for the index that the cue is played with.
        pub cues: BTreeMap<String, String>,
        /// The sounds, by id.
        pub sounds: BTreeMap<String, SoundSource>,
    }

    /// Where a sound comes from.
    #[serde(tag = "type", rename_all = "camelCase")]
    pub enum SoundSource {
        /// A recording.
        Recorded {
            /// Its encodings, best first.
            files: Vec<String>,
        },
        /// Notes for the browser's synthesiser.
        Synth {
            /// The notes.
            score: Score,
        },
    }

    /// A piece for the synthesiser.
    pub struct Score {
        /// Its length. When it loops, what rings on past the end is heard at the start.
        pub seconds: f64,
        /// The share of reverberation, from 0 to 1.
        pub reverb: f64,
        /// The semitones that it rises by for each step of a cue's index.
        pub step: f64,
        /// The parts.
        pub tracks: Vec<Track>,
    }

    /// One instrument's part.
    pub struct Track {
        /// What plays it.
        pub instrument: Instrument,
        /// From 0 to 1.
        pub volume: f64,
        /// From -1 (left) to 1 (right).
        pub pan: f64,
        /// Each `[start, length, pitch]`, in seconds and MIDI note numbers.
        pub notes: Vec<(f64, f64, i32)>,
    }

    /// A voice of the synthesiser. Times are in seconds.
    pub struct Instrument {
        /// The shape of each partial.
        pub wave: Wave,
        /// Each `[frequency ratio, level, share of the decay time]`.
        pub partials: Vec<(f64, f64, f64)>,
        /// The time to reach full level.
        pub attack: f64,
        /// The time to fall most of the way to `sustain`.
        pub decay: f64,
        /// The level while a note is held, from 0 to 1.
        pub sustain: f64,
        /// The time to fade after a note's end.
        pub release: f64,
        /// How many semitones off its pitch a note starts.
        pub bend: f64,
        /// The time to reach the pitch.
        pub glide: f64,
        /// The depth of vibrato, in semitones.
        pub vibrato: f64,
        /// A low-pass filter's corner in hertz, or 0 for none.
        pub lowpass: f64,
    }

    /// The shape of a wave.
    #[serde(rename_all = "camelCase")]
    #[derive(Copy)]
    pub enum Wave {
        /// Pure.
        Sine,
        /// Soft.
        Triangle,
        /// Hollow.
        Square,
        /// Bright.
        Saw,
        /// Noise in a band around the pitch.
        Noise,
    }
}

impl Default for Instrument {
    fn default() -> Self {
        Self {
            wave: Wave::Sine,
            partials: vec![(1.0, 1.0, 1.0)],
            attack: 0.004,
            decay: 0.5,
            sustain: 0.0,
            release: 0.1,
            bend: 0.0,
            glide: 0.05,
            vibrato: 0.0,
            lowpass: 0.0,
        }
    }
}
