// Generated from the Rust types of oddsmith-pack. Do not edit.

/**
 * The content of `manifest.json`.
 */
export type SignedManifest = {
/**
 * The format's version.
 */
format: number,
/**
 * The signer's Ed25519 public key, in hex. Trust it only if the page names it.
 */
key: string,
/**
 * The Ed25519 signature of the UTF-8 bytes of `payload`, in hex.
 */
signature: string,
/**
 * A `ThemeManifest` as JSON text.
 */
payload: string, };

/**
 * A packed theme.
 */
export type ThemeManifest = {
/**
 * The format's version.
 */
format: number,
/**
 * The id of the game that it was packed for.
 */
game: string,
/**
 * The colour tokens.
 */
colors: ThemeColors,
/**
 * The typefaces.
 */
fonts: ThemeFonts,
/**
 * The side of a reel's square cell.
 */
symbolSize: number,
/**
 * Every symbol of the game, by name.
 */
symbols: { [key in string]: SymbolArt },
/**
 * Always `base`; also `freeGames` or another feature's id if the theme has one.
 */
backgrounds: { [key in string]: Backdrop },
/**
 * The logo's texture.
 */
logo: string,
/**
 * The pictures that stretch.
 */
panels: Panels,
/**
 * Always `coin`, `spark` and `ambient`, which drifts up behind the reels.
 */
particles: { [key in string]: SpriteAnimation },
/**
 * The textures of the pictures that features show, by name. They are in the bundle `props`.
 */
props: { [key in string]: string },
/**
 * The lobby's picture, 3:2.
 */
lobby: Picture,
/**
 * The atlases by bundle. Only `main` and one of `base/landscape` and `base/portrait` are needed to play.
 */
bundles: { [key in string]: Array<Atlas> },
/**
 * The cues and their sounds.
 */
audio: ThemeAudio,
/**
 * ICU messages by language and key. They take the place of the runtime's own.
 */
messages: { [key in string]: { [key in string]: string } },
/**
 * Every file, by path.
 */
files: { [key in string]: FileEntry }, };

/**
 * Colours as `#rrggbb`.
 */
export type ThemeColors = {
/**
 * The page, behind everything.
 */
background: string,
/**
 * Bars and dialogs.
 */
surface: string,
/**
 * Text on `surface`.
 */
text: string,
/**
 * Labels on `surface`.
 */
muted: string,
/**
 * Borders and headings.
 */
accent: string,
/**
 * Text on `accent`.
 */
accentText: string,
/**
 * The spin button.
 */
action: string,
/**
 * Text on `action`.
 */
actionText: string,
/**
 * Amounts won.
 */
win: string,
/**
 * The outline of text on the canvas.
 */
outline: string,
/**
 * Warnings.
 */
danger: string,
/**
 * Win lines take these in turn.
 */
lines: Array<string>, };

/**
 * The typefaces. Each list names families in order of preference, and ends with a generic one.
 */
export type ThemeFonts = {
/**
 * For headings and banners.
 */
display: Array<string>,
/**
 * For amounts, labels and text.
 */
body: Array<string>,
/**
 * The files.
 */
faces: Array<FontFile>, };

/**
 * One font file, to be registered for every weight.
 */
export type FontFile = {
/**
 * Its family.
 */
family: string,
/**
 * Its path.
 */
file: string,
/**
 * An ISO 15924 code such as `Arab`: load the file only for locales in that script. `null` for all.
 */
script: string | null, };

/**
 * One symbol. Its textures are in the `main` bundle, and share their centre.
 */
export type SymbolArt = {
/**
 * Its name for players.
 */
label: string,
/**
 * Whether it shows nothing.
 */
blank: boolean,
/**
 * At rest; the size of a cell.
 */
still: string,
/**
 * At speed; taller than a cell.
 */
blur: string,
/**
 * A halo to draw behind it; larger than a cell.
 */
glow: string,
/**
 * A loop for wins, the size of a cell, in the `animations` bundle.
 */
win: SpriteAnimation | null,
/**
 * The symbol alone, for an `<img>`.
 */
picture: Picture, };

/**
 * Textures shown in turn.
 */
export type SpriteAnimation = {
/**
 * At least one.
 */
frames: Array<string>,
/**
 * Frames a second.
 */
fps: number, };

/**
 * The textures that cover the screen. Each is alone in the bundle `NAME/landscape` or `NAME/portrait`.
 */
export type Backdrop = {
/**
 * For screens wider than tall.
 */
landscape: string,
/**
 * For the others.
 */
portrait: string, };

/**
 * The pictures that stretch, all in the `main` bundle.
 */
export type Panels = {
/**
 * Hollow, and drawn over the edges of the grid.
 */
frame: NineSlice,
/**
 * Behind each reel.
 */
reel: NineSlice,
/**
 * Hollow, around a reel that may complete a feature.
 */
anticipation: NineSlice,
/**
 * Behind the text of a feature's entrance or a big win.
 */
banner: NineSlice, };

/**
 * A texture whose corners keep their size.
 */
export type NineSlice = {
/**
 * Its id.
 */
texture: string,
/**
 * The side of each corner.
 */
corner: number,
/**
 * How far it reaches beyond the box that it surrounds, on every side.
 */
outset: number, };

/**
 * One picture in both formats.
 */
export type Picture = {
/**
 * The path of the WebP file.
 */
webp: string,
/**
 * The path of the PNG file.
 */
png: string,
/**
 * In real pixels.
 */
width: number,
/**
 * In real pixels.
 */
height: number, };

/**
 * A set of textures at several resolutions.
 */
export type Atlas = {
/**
 * By ascending scale. Load one: the first whose scale is enough, or else the last.
 */
variants: Array<AtlasVariant>, };

/**
 * An atlas at one resolution.
 */
export type AtlasVariant = {
/**
 * Real pixels to a design pixel.
 */
scale: number,
/**
 * The sheet.
 */
picture: Picture,
/**
 * Each texture's `[x, y, width, height]` in real pixels, by id. None is trimmed or rotated.
 */
frames: { [key in string]: [number, number, number, number] }, };

/**
 * What a file must be.
 */
export type FileEntry = {
/**
 * In hex.
 */
sha256: string,
/**
 * Its size.
 */
bytes: number, };

/**
 * A theme's sound.
 */
export type ThemeAudio = {
/**
 * The id of each cue's sound. `%{index}` in it stands for the index that the cue is played with.
 */
cues: { [key in string]: string },
/**
 * The sounds, by id.
 */
sounds: { [key in string]: SoundSource }, };

/**
 * Where a sound comes from.
 */
export type SoundSource = { "type": "recorded",
/**
 * Its encodings, best first.
 */
files: Array<string>, } | { "type": "synth",
/**
 * The notes.
 */
score: Score, };

/**
 * A piece for the synthesiser.
 */
export type Score = {
/**
 * Its length. When it loops, what rings on past the end is heard at the start.
 */
seconds: number,
/**
 * The share of reverberation, from 0 to 1.
 */
reverb: number,
/**
 * The semitones that it rises by for each step of a cue's index.
 */
step: number,
/**
 * The parts.
 */
tracks: Array<Track>, };

/**
 * One instrument's part.
 */
export type Track = {
/**
 * What plays it.
 */
instrument: Instrument,
/**
 * From 0 to 1.
 */
volume: number,
/**
 * From -1 (left) to 1 (right).
 */
pan: number,
/**
 * Each `[start, length, pitch]`, in seconds and MIDI note numbers.
 */
notes: Array<[number, number, number]>, };

/**
 * A voice of the synthesiser. Times are in seconds.
 */
export type Instrument = {
/**
 * The shape of each partial.
 */
wave: Wave,
/**
 * Each `[frequency ratio, level, share of the decay time]`.
 */
partials: Array<[number, number, number]>,
/**
 * The time to reach full level.
 */
attack: number,
/**
 * The time to fall most of the way to `sustain`.
 */
decay: number,
/**
 * The level while a note is held, from 0 to 1.
 */
sustain: number,
/**
 * The time to fade after a note's end.
 */
release: number,
/**
 * How many semitones off its pitch a note starts.
 */
bend: number,
/**
 * The time to reach the pitch.
 */
glide: number,
/**
 * The depth of vibrato, in semitones.
 */
vibrato: number,
/**
 * A low-pass filter's corner in hertz, or 0 for none.
 */
lowpass: number, };

/**
 * The shape of a wave.
 */
export type Wave = "sine" | "triangle" | "square" | "saw" | "noise";
