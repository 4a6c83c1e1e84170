//! The files that need no entry in `theme.json`, as their names say what they are.

use std::collections::BTreeMap;

use super::look::PANELS;
use super::{Background, Clip, Cue, Findings, Panel, Spec};
use crate::Folder;
use crate::folder::{IMAGES, SOUNDS, extension, stem};
use crate::recordings::INDEX;

pub(super) fn apply(spec: &mut Spec, folder: &Folder, findings: &mut Findings) {
    let mut backgrounds: BTreeMap<String, Background> = BTreeMap::new();
    let mut wins = Vec::new();
    for path in folder.files.keys().filter(|path| !path.contains(':')) {
        let (parent, name) = stem(path).rsplit_once('/').unwrap_or(("", stem(path)));
        let parent = parent.to_lowercase();
        if parent == "sounds" && SOUNDS.contains(&extension(path).as_str()) {
            let (cue, file) = cue_of(name, path);
            spec.cues.insert(cue, Cue::Recording(file));
        }
        if !IMAGES.contains(&extension(path).as_str()) {
            continue;
        }
        let first = folder.named(stem(path), IMAGES).swap_remove(0);
        if first != *path {
            let message = format!(
                "\"{first}\" has the same name, and is used instead. Remove one, or choose in theme.json."
            );
            findings.warnings.push(folder.problem(path, message));
            continue;
        }
        let image = path.clone();
        let clip = Clip { image: image.clone(), ..Clip::default() };
        match (parent.as_str(), name.to_lowercase().as_str()) {
            ("", "logo") => spec.logo = Some(image),
            ("", "lobby") => spec.lobby = Some(image),
            ("", "background") => backgrounds.entry("base".into()).or_default().landscape = Some(image),
            ("backgrounds", _) => match name.strip_suffix(".portrait") {
                Some(name) => backgrounds.entry(name.into()).or_default().portrait = Some(image),
                None => backgrounds.entry(name.into()).or_default().landscape = Some(image),
            },
            ("symbols", _) => match name.strip_suffix(".win") {
                Some(name) => wins.push((name, clip)),
                None => spec.symbols.entry(name.into()).or_default().image = Some(image),
            },
            ("particles", name) => drop(spec.particles.insert(name.into(), clip)),
            ("props", name) => drop(spec.props.insert(name.into(), image)),
            ("panels", name) if PANELS.contains(&name) => {
                spec.panels.insert(name.into(), Panel { image, corner: None, outset: None, scale: 1.0 });
            }
            _ => {}
        }
    }
    for (name, background) in backgrounds {
        spec.backgrounds.insert(super::key_like(&spec.backgrounds, &name), background);
    }
    for (name, clip) in wins {
        let key = super::key_like(&spec.symbols, name);
        spec.symbols.entry(key).or_default().win = Some(clip);
    }
}

/// `sounds/reel_stop_2.ogg` is one of the sounds of the cue `reel_stop`.
fn cue_of(name: &str, path: &str) -> (String, String) {
    match name.rsplit_once('_').filter(|(_, index)| index.parse::<u8>().is_ok()) {
        Some((cue, index)) => {
            let prefix = stem(path).strip_suffix(index).unwrap_or_default();
            (cue.to_lowercase(), format!("{prefix}{INDEX}.{}", extension(path)))
        }
        None => (name.to_lowercase(), path.into()),
    }
}
