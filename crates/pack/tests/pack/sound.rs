use oddsmith_pack::manifest::SoundSource;

use crate::support::*;

const OGG: &[u8] = b"OggS and the rest";
const AAC: &[u8] = b"\0\0\0\x20ftypM4A ";

#[test]
fn a_score_becomes_timed_notes() {
    need_fonts!();
    let audio = &FIXTURE.manifest().audio;
    let SoundSource::Synth { score } = &audio.sounds[&audio.cues["win_small"]] else { panic!("not a score") };
    let first = [(0.0, 0.5, 72), (0.0, 0.5, 79), (1.0, 1.0, 70)];
    assert_eq!(
        score.tracks[0].notes,
        [first, first.map(|(start, length, pitch)| (start + 2.0, length, pitch))].concat()
    );
    assert_eq!((score.seconds, score.step, score.tracks[0].pan), (4.0, 2.0, -1.0));
    assert_eq!(score.tracks[0].instrument.partials, [(1.0, 0.8, 1.0), (2.0, 0.2, 0.5)]);
}

#[test]
fn a_cue_keeps_its_default_unless_it_is_silenced() {
    need_fonts!();
    let audio = &FIXTURE.manifest().audio;
    assert!(!audio.cues.contains_key("click"));
    for cue in
        ["spin_start", "reel_stop", "big_win", "feature_enter", "max_win", "music_base", "music_feature"]
    {
        assert!(audio.sounds.contains_key(&audio.cues[cue]), "{cue}");
    }
}

#[test]
fn recordings_are_found_by_cue_map_or_name_with_their_fallbacks() {
    need_fonts!();
    let map = br#"{
      "cues": {
        "spin_start": "sfx/spin_start.ogg",
        "reel_stop": "sfx/reel_stop_%{index}.ogg",
        "big_win": "music/big_win_loop.ogg"
      }
    }"#;
    let oggs = ["sfx/spin_start.ogg", "sfx/reel_stop_0.ogg", "sfx/reel_stop_1.ogg", "music/big_win_loop.ogg"];
    let aacs = [
        "sfx/spin_start.m4a",
        "sfx/reel_stop_0.m4a",
        "sfx/reel_stop_1.m4a",
        "sounds/click.m4a",
        "sounds/cascade_1.m4a",
    ];
    let files =
        [&oggs.map(|path| (path, OGG))[..], &aacs.map(|path| (path, AAC)), &[("theme.json", map)]].concat();
    let theme = open(&files).unwrap();
    assert_eq!(
        theme.warnings().iter().map(|warning| &warning.place).collect::<Vec<_>>(),
        ["music/big_win_loop.ogg"]
    );

    let packed = theme.pack().unwrap();
    let audio = &packed.manifest().audio;
    let encodings = |cue: &str| match &audio.sounds[&audio.cues[cue].replace("%{index}", "1")] {
        SoundSource::Recorded { files } => files.iter().map(|path| packed.file(path).unwrap()).collect(),
        _ => Vec::new(),
    };
    assert_eq!(audio.cues["reel_stop"], "sfx/reel_stop_%{index}.ogg");
    assert_eq!(["spin_start", "reel_stop"].map(encodings), [[OGG, AAC]; 2]);
    assert_eq!(["click", "cascade"].map(encodings), [[AAC]; 2]);
}

#[test]
fn a_file_that_is_no_audio_is_refused() {
    need_fonts!();
    let error = open(&[("sounds/click.mp3", b"<html>")]).err().unwrap().to_string();
    assert!(error.starts_with("sounds/click.mp3: it holds no audio"), "{error}");
}

#[test]
fn the_manuals_examples_are_themes() {
    need_fonts!();
    let read = |path: &str| std::fs::read(oddsmith_testkit::repo_path(path)).unwrap();
    let manual = String::from_utf8(read("docs/themes.md")).unwrap();
    let font = read("web/node_modules/@fontsource/lalezar/files/lalezar-latin-400-normal.woff2");
    let examples: Vec<&str> =
        manual.split("```json").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(examples.len() >= 2);
    for example in examples {
        let named = example.replace("%{index}", "0");
        let paths = named.split('"').filter(|text| text.contains('/'));
        let files = paths.map(|path| (path, if path.ends_with(".ogg") { OGG } else { &font }));
        open(&files.chain([("theme.json", example.as_bytes())]).collect::<Vec<_>>()).unwrap();
    }
}
