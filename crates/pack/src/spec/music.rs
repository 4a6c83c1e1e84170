//! The cues, instruments and scores of `theme.json`.

use oddsmith_gamefile::{Data, Node, Object, quoted};

use super::{Cue, File, Spec, notes};
use crate::folder::join;
use crate::manifest::{Instrument, Score, Track, Wave};
use crate::recordings::{INDEX, recordings};

const MAX_SECONDS: f64 = 120.0;
const MAX_NOTES: usize = 4000;
/// The browser loads them all before the first spin.
const MAX_NOTES_IN_ALL: usize = 100_000;
const WAVES: &[(&str, Wave)] = &[
    ("sine", Wave::Sine),
    ("triangle", Wave::Triangle),
    ("square", Wave::Square),
    ("saw", Wave::Saw),
    ("noise", Wave::Noise),
];
const INSTRUMENT_FIELDS: &[&str] =
    &["wave", "partials", "attack", "decay", "sustain", "release", "bend", "glide", "vibrato", "lowpass"];
const TRACK_FIELDS: &[&str] = &["instrument", "notes", "beats", "repeat", "transpose", "volume", "pan"];

impl File<'_> {
    pub(super) fn sound(&mut self, theme: Object, spec: &mut Spec) {
        for (name, node) in self.named(theme, "instruments") {
            spec.instruments.insert(name.into(), self.instrument(node).unwrap_or_default());
        }
        let mut notes = 0;
        for (name, node) in self.named(theme, "scores") {
            // A faulty score keeps its name, so that its cues are not reported as well.
            let empty = Score { seconds: 0.0, reverb: 0.0, step: 0.0, tracks: Vec::new() };
            let score = self.score(node, spec).unwrap_or(empty);
            notes += score.tracks.iter().map(|track| track.notes.len()).sum::<usize>();
            if notes > MAX_NOTES_IN_ALL {
                let message = format!("with this score the theme has over {MAX_NOTES_IN_ALL} notes");
                self.reader.error::<()>(node.span, message, "shorten some, or use recordings");
                return;
            }
            spec.scores.insert(name.into(), score);
            spec.cues.insert(name.into(), Cue::Score(name.into()));
        }
        for (name, node) in self.named(theme, "cues") {
            spec.cues.extend(self.cue(node, spec).map(|cue| (name.into(), cue)));
        }
    }

    fn cue(&mut self, node: &Node, spec: &Spec) -> Option<Cue> {
        if node.data == Data::Null {
            return Some(Cue::Silent);
        }
        let written = self.reader.text(node, "a cue")?.trim();
        if let Some(name) = written.strip_prefix("synth:") {
            if spec.scores.contains_key(name) {
                return Some(Cue::Score(name.into()));
            }
            return self.reader.unknown(
                node.span,
                "score",
                name,
                &spec.scores.keys().map(String::as_str).collect::<Vec<_>>(),
            );
        }
        if !written.contains(INDEX) {
            return self.file(node).map(Cue::Recording);
        }
        match join(self.path, written) {
            Ok(path) if !recordings(self.folder, &path).is_empty() => Some(Cue::Recording(path)),
            Ok(path) => {
                let fix = format!("add files such as {}", quoted(&path.replace(INDEX, "0")));
                self.reader.error(node.span, format!("no file matches {}", quoted(&path)), fix)
            }
            Err(why) => self.reader.error(node.span, why, ""),
        }
    }

    fn instrument(&mut self, node: &Node) -> Option<Instrument> {
        let fields = self.reader.object(node, "an instrument", INSTRUMENT_FIELDS)?;
        let mut voice = Instrument::default();
        for (key, value, range) in [
            ("attack", &mut voice.attack, 0.0..=10.0),
            ("decay", &mut voice.decay, 0.001..=30.0),
            ("sustain", &mut voice.sustain, 0.0..=1.0),
            ("release", &mut voice.release, 0.001..=10.0),
            ("bend", &mut voice.bend, -60.0..=60.0),
            ("glide", &mut voice.glide, 0.001..=10.0),
            ("vibrato", &mut voice.vibrato, 0.0..=12.0),
            ("lowpass", &mut voice.lowpass, 0.0..=20_000.0),
        ] {
            *value = self.number(fields, key, range).unwrap_or(*value);
        }
        voice.wave =
            fields.get("wave").and_then(|node| self.reader.choice(node, "wave", WAVES)).unwrap_or(Wave::Sine);
        if let Some(partials) =
            fields.get("partials").and_then(|node| self.reader.list(node, "partials", 1..=12))
        {
            voice.partials = partials.iter().filter_map(|node| self.partial(node)).collect();
        }
        Some(voice)
    }

    fn partial(&mut self, node: &Node) -> Option<(f64, f64, f64)> {
        let numbers = self.reader.list(node, "a partial", 2..=3)?;
        let decay =
            numbers.get(2).map_or(Some(1.0), |node| self.decimal(node, "a partial's decay", 0.01..=4.0));
        let ratio = self.decimal(&numbers[0], "a partial's ratio", 0.1..=64.0);
        Some((ratio?, self.decimal(&numbers[1], "a partial's level", 0.0..=1.0)?, decay?))
    }

    fn score(&mut self, node: &Node, spec: &Spec) -> Option<Score> {
        let fields = self.reader.object(node, "a score", &["bpm", "reverb", "step", "tracks"])?;
        let beat = 60.0 / self.number(fields, "bpm", 20.0..=2000.0).unwrap_or(120.0);
        let reverb = self.number(fields, "reverb", 0.0..=1.0).unwrap_or(0.0);
        let step = self.number(fields, "step", -12.0..=12.0).unwrap_or(0.0);
        let tracks =
            self.reader.required(fields, "tracks", r#"[{ "instrument": "bell", "notes": "C5 G5" }]"#)?;
        let tracks = self.reader.list(tracks, "tracks", 1..=16)?;
        let (tracks, lengths): (_, Vec<f64>) =
            tracks.iter().filter_map(|node| self.track(node, beat, spec)).unzip();
        Some(Score { seconds: lengths.into_iter().fold(0.0, f64::max), reverb, step, tracks })
    }

    /// The track and its length in seconds.
    fn track(&mut self, node: &Node, beat: f64, spec: &Spec) -> Option<(Track, f64)> {
        let fields = self.reader.object(node, "a track", TRACK_FIELDS)?;
        let step = beat * self.number(fields, "beats", 0.01..=64.0).unwrap_or(1.0);
        let repeat = self.whole(fields, "repeat", 1..=256).unwrap_or(1);
        let transpose = self.number(fields, "transpose", -48.0..=48.0).unwrap_or(0.0).round() as i32;
        let volume = self.number(fields, "volume", 0.0..=1.0).unwrap_or(0.5);
        let pan = self.number(fields, "pan", -1.0..=1.0).unwrap_or(0.0);
        let instrument = self.reader.required(fields, "instrument", "\"bell\"").and_then(|node| {
            let name = self.reader.text(node, "instrument")?;
            let known: Vec<&str> = spec.instruments.keys().map(String::as_str).collect();
            spec.instruments
                .get(name)
                .cloned()
                .or_else(|| self.reader.unknown(node.span, "instrument", name, &known))
        });

        let written = self.reader.required(fields, "notes", "\"C4 E4 G4:2\"")?;
        let lines = if let Data::List(lines) = &written.data { lines } else { std::slice::from_ref(written) };
        let (mut phrase, mut steps) = (Vec::new(), 0.0);
        for line in lines {
            let parsed = notes::parse(self.reader.text(line, "notes")?);
            let (notes, length) = parsed.map_err(|why| self.reader.error::<()>(line.span, why, "")).ok()?;
            phrase.extend(
                notes.into_iter().map(|note| (steps + note.start, note.length, note.pitch + transpose)),
            );
            steps += length;
        }
        let seconds = |steps: f64| (steps * step * 1e4).round() / 1e4;
        let length = seconds(steps * f64::from(repeat));
        if length > MAX_SECONDS || phrase.len() * repeat as usize > MAX_NOTES {
            let message =
                format!("this track is over the limit of {MAX_SECONDS} seconds or {MAX_NOTES} notes");
            return self.reader.error(written.span, message, "shorten it, or use a recording");
        }
        let offsets = (0..repeat).map(|round| f64::from(round) * steps);
        let rounds = offsets.flat_map(|offset| {
            phrase.iter().map(move |&(start, length, pitch)| (offset + start, length, pitch))
        });
        let notes = rounds.map(|(start, length, pitch)| (seconds(start), seconds(length), pitch)).collect();
        Some((Track { instrument: instrument?, volume, pan, notes }, length))
    }
}
