//! The notation of a score's tracks, such as `C4 E4:2 - C4+G4:0.5`.

use oddsmith_gamefile::quoted;

/// A note or chord, timed in the track's steps.
#[derive(Debug, PartialEq)]
pub(crate) struct Note {
    pub start: f64,
    pub length: f64,
    pub pitch: i32,
}

/// The notes of a track, and its length in steps.
pub(crate) fn parse(text: &str) -> Result<(Vec<Note>, f64), String> {
    let (mut notes, mut start) = (Vec::new(), 0.0);
    for word in text.split(|c: char| c.is_whitespace() || c == '|').filter(|word| !word.is_empty()) {
        let (chord, length) = word.split_once(':').unwrap_or((word, "1"));
        let length = length.parse().ok().filter(|length| (0.01..=1000.0).contains(length));
        let length: f64 = length
            .ok_or_else(|| format!("the length in {} must be from 0.01 to 1000 steps.", quoted(word)))?;
        for name in chord.split('+').filter(|_| chord != "-") {
            let pitch = pitch(name).ok_or_else(|| {
                let fix = "Write C4, F#3:2 for two steps, C4+G4 for a chord, or - for a rest.";
                format!("{} is not a note. {fix}", quoted(word))
            })?;
            notes.push(Note { start, length, pitch });
        }
        start += length;
    }
    Ok((notes, start))
}

/// The MIDI number of a name such as `Bb3`.
fn pitch(name: &str) -> Option<i32> {
    let mut chars = name.chars();
    let letter = chars.next().filter(char::is_ascii_alphabetic)?.to_ascii_uppercase();
    let octave = chars.next_back()?.to_digit(10)? as i32;
    let accidental = match chars.as_str() {
        "" => 0,
        "#" | "♯" => 1,
        "b" | "♭" => -1,
        _ => return None,
    };
    Some(12 * (octave + 1) + "C.D.EF.G.A.B".find(letter)? as i32 + accidental)
}
