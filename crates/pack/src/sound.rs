//! A theme's cues, as the manifest has them.

use std::collections::BTreeMap;

use crate::Folder;
use crate::folder::{SOUNDS, extension, stem};
use crate::manifest::{SoundSource, ThemeAudio};
use crate::packed::Output;
use crate::recordings::recordings;
use crate::spec::{Cue, Findings, Spec};

fn is_audio(bytes: &[u8]) -> bool {
    let starts = [&b"OggS"[..], b"RIFF", b"ID3", b"\x1a\x45\xdf\xa3"];
    starts.iter().any(|start| bytes.starts_with(start))
        || matches!(bytes, [0xff, 0xe0..=0xff, ..] | [_, _, _, _, b'f', b't', b'y', b'p', ..])
}

pub(crate) fn check(spec: &Spec, folder: &Folder, findings: &mut Findings) {
    for cue in spec.cues.values() {
        let Cue::Recording(path) = cue else { continue };
        let sounds = recordings(folder, path);
        if sounds.is_empty() {
            let message =
                format!("a cue needs a sound file, numbered without leading zeros: {}.", SOUNDS.join(", "));
            findings.errors.push(folder.problem(path, message));
        }
        for files in sounds.values() {
            for file in files.iter().filter(|file| !is_audio(folder.get(file).unwrap_or_default())) {
                findings
                    .errors
                    .push(folder.problem(file, "it holds no audio that browsers play. Export it again."));
            }
            if files.iter().all(|file| matches!(extension(file).as_str(), "opus" | "ogg" | "webm")) {
                let message =
                    "older Safari cannot play it. Put an AAC copy beside it, with the extension .m4a.";
                findings.warnings.push(folder.problem(&files[0], message));
            }
        }
    }
}

pub(crate) fn pack(spec: &Spec, folder: &Folder, output: &mut Output) -> ThemeAudio {
    let mut audio = ThemeAudio { cues: BTreeMap::new(), sounds: BTreeMap::new() };
    for (name, cue) in &spec.cues {
        match cue {
            Cue::Silent => {}
            Cue::Score(score) => {
                let id = format!("synth:{score}");
                let source = spec.scores.get(score).map(|score| SoundSource::Synth { score: score.clone() });
                audio.sounds.extend(source.map(|source| (id.clone(), source)));
                audio.cues.insert(name.clone(), id);
            }
            Cue::Recording(path) => {
                for (id, files) in recordings(folder, path) {
                    let add = |file: &String| {
                        output.add(stem(file), &extension(file), folder.get(file).unwrap_or_default().into())
                    };
                    audio.sounds.insert(id, SoundSource::Recorded { files: files.iter().map(add).collect() });
                }
                audio.cues.insert(name.clone(), path.clone());
            }
        }
    }
    audio
}
