use std::fs;

use oddsmith_pack::{Folder, Packages, Theme};
use proptest::prelude::*;

use crate::support::*;

fn refusal(files: &[(&str, &[u8])]) -> String {
    open(files).and_then(|theme| theme.pack()).map(drop).expect_err("the theme was accepted").to_string()
}

#[test]
fn every_mistake_in_the_file_is_named_at_once_with_its_line() {
    need_fonts!();
    let text = r#"{
        "colors": { "accent": "gold" },
        "symbols": { "A": "art/aec.svg" },
        "backgroundz": {},
        "cues": { "click": "synth:clik", "reel_stop": "stop_%{index}.ogg" },
        "scores": { "x": { "tracks": [{ "instrument": "bel", "notes": "C4 H9" }] } },
        "logo": "../../secret.png",
        "lobby": "npm:no-such-package/picture.png",
        "fonts": { "body": { "family": "x\"; }", "file": "art/ace.svg" } }
    }"#;
    let error = open(&[("theme.json", text.as_bytes()), ("art/ace.svg", SQUARE.as_bytes())]).err().unwrap();
    let expected: [&[&str]; 10] = [
        &["theme.json:2:", "gold", "#rrggbb"],
        &["theme.json:3:", "art/ace.svg"],
        &["theme.json:4:", "\"backgrounds\""],
        &["theme.json:5:", "\"click\""],
        &["theme.json:5:", "stop_0.ogg"],
        &["theme.json:6:", "\"bell\""],
        &["theme.json:6:", "H9"],
        &["theme.json:7:", "outside"],
        &["theme.json:8:", "npm install"],
        &["theme.json:9:", "letters"],
    ];
    assert_eq!(error.problems.len(), expected.len(), "{error}");
    error.problems.iter().zip(expected).for_each(|(problem, parts)| assert_says(&problem.to_string(), parts));
}

#[test]
fn a_bad_setting_is_refused_with_its_fix() {
    need_fonts!();
    let cases = [
        (r#"{ "format": 2, "sparkle": 1 }"#, "newer Oddsmith"),
        (r#"{ "logo": "C:\\art\\logo.png" }"#, "relative path"),
        (r#"{ "logo": "logo.psd" }"#, "not a kind of file"),
        (r#"{ "messages": { "stage.wheel": "Big wheel" } }"#, "under codes such as \"en\""),
        (r#"{ "messages": { "en": { "stage.wheel": 7 } } }"#, "a message"),
        (r#"{ "fonts": { "body": { "family": "X", "file": "a.svg" } } }"#, "not a WOFF2"),
        (r#"{ "cues": { "click": "a.svg" } }"#, "needs a sound file"),
        (
            r#"{ "scores": { "x": { "tracks": [{ "instrument": "bell", "notes": "C4:999" }] } } }"#,
            "120 seconds",
        ),
        (r#"{ "panels": { "frame": { "image": "a.svg", "corner": 9 } } }"#, "Lower \"corner\""),
        (r#"{ "particles": { "coin": { "image": "a.svg", "columns": 20 } } }"#, "400 frames"),
    ];
    for (text, expected) in cases {
        assert_says(&refusal(&[("theme.json", text.as_bytes()), ("a.svg", SQUARE.as_bytes())]), &[expected]);
    }
}

#[test]
fn art_that_would_go_unused_is_warned_of() {
    need_fonts!();
    let files = folder(&[
        ("symbols/CHERY.svg", b""),
        ("logo.svg", b""),
        ("logo.png", b""),
        ("particles/sprak.svg", b""),
    ]);
    let theme = Theme::open(files, subject(&["CHERRY"]), &packages()).unwrap();
    let warnings: String = theme.warnings().iter().map(ToString::to_string).collect();
    assert_says(
        &warnings,
        &["Did you mean \"CHERRY\"", "Did you mean \"spark\"", "logo.png: \"logo.svg\" has the same name"],
    );
    assert_eq!(theme.generated_symbols(), ["CHERRY"]);
}

#[test]
fn a_build_without_fonts_says_so() {
    let error = Theme::open(Folder::default(), subject(&["A"]), &Packages::default()).err().unwrap();
    assert_says(&error.to_string(), &["`web` feature"]);
}

#[test]
fn a_folder_is_read_within_limits_and_its_stamp_follows_it() {
    let root = scratch("limits");
    fs::File::create(root.join("sources.psd")).unwrap().set_len(500 << 20).unwrap();
    assert!(Folder::read(&root).is_ok(), "what a theme cannot use is not read");
    let before = Folder::stamp(&root);
    assert_eq!(before, Folder::stamp(&root));
    fs::write(root.join("logo.png"), "x").unwrap();
    assert_ne!(before, Folder::stamp(&root));

    fs::rename(root.join("sources.psd"), root.join("logo.png")).unwrap();
    assert_says(&Folder::read(&root).unwrap_err().to_string(), &["logo.png", "32 MB"]);
    fs::remove_file(root.join("logo.png")).unwrap();
    fs::create_dir_all(root.join("a/".repeat(12))).unwrap();
    assert_says(&Folder::read(&root).unwrap_err().to_string(), &["8 folders deep"]);
}

#[test]
fn any_edit_of_a_theme_file_is_read_or_refused_with_a_place() {
    need_fonts!();
    let root = oddsmith_testkit::repo_path("crates/pack/tests/fixtures/theme-v1");
    let (files, text) = (Folder::read(&root).unwrap(), fs::read_to_string(root.join("theme.json")).unwrap());
    let starts: Vec<usize> = text.match_indices("\": ").map(|(at, _)| at + 3).collect();
    let values = [
        "null",
        "-1",
        "1e999",
        "[]",
        "[[]]",
        "{}",
        "\"\"",
        "\"é\"",
        "\"synth:\"",
        "\"%{index}\"",
        "\"npm:#\"",
        "true",
    ];
    let edits = (proptest::sample::select(starts), proptest::sample::select(values.to_vec()));
    proptest!(oddsmith_testkit::seeded(150), |((at, value) in edits)| {
        let mut old = serde_json::Deserializer::from_str(&text[at..]).into_iter::<serde_json::Value>();
        old.next();
        let mut files = files.clone();
        files.insert("theme.json", format!("{}{value}{}", &text[..at], &text[at + old.byte_offset()..]).into_bytes());
        for problem in Theme::open(files, subject(&["RED"]), &packages()).err().iter().flat_map(|error| &error.problems) {
            prop_assert!(problem.place.contains("theme.json:"), "{problem}");
        }
    });
}

#[test]
fn a_theme_too_large_to_hold_is_refused() {
    need_fonts!();
    let many = |count: usize, kind: &str, value: &str| {
        let entries: Vec<String> = (0..count).map(|index| format!("\"n{index}\": {value}")).collect();
        let text = format!("{{ \"{kind}\": {{ {} }} }}", entries.join(","));
        refusal(&[("theme.json", text.as_bytes()), ("a.svg", SQUARE.as_bytes())])
    };
    assert_says(&many(20, "backgrounds", r#""a.svg""#), &["at most 16"]);
    let track =
        serde_json::json!({ "instrument": "bell", "notes": "C4 ".repeat(15), "repeat": 256, "beats": 0.01 });
    let score = serde_json::json!({ "tracks": vec![track; 16] }).to_string();
    assert_says(&many(2, "scores", &score), &["theme.json:1:", "over 100000 notes"]);
    assert_says(&many(257, "props", r#""a.svg""#), &["theme.json:1:", "over 256"]);
    let props: Vec<String> = (0..257).map(|index| format!("props/{index}.svg")).collect();
    let files: Vec<_> = props.iter().map(|path| (path.as_str(), SQUARE.as_bytes())).collect();
    assert_says(&refusal(&files), &["props: ", "at most 256"]);
    assert_says(&many(33, "particles", r#"{ "image": "a.svg", "columns": 8 }"#), &["over 2048 frames"]);
}

#[test]
fn a_damaged_font_is_used_or_refused_by_name() {
    need_fonts!();
    let path = oddsmith_testkit::repo_path(
        "web/node_modules/@fontsource/lilita-one/files/lilita-one-latin-400-normal",
    );
    let fonts = ["woff", "woff2"].map(|extension| fs::read(path.with_extension(extension)).unwrap());
    let theme = br#"{ "fonts": { "display": { "family": "X", "file": "x.woff" } } }"#;
    proptest!(oddsmith_testkit::seeded(120), |(kind in 0..2usize, at in 4..400usize, byte: u8, cut: bool)| {
        let mut font = fonts[kind].clone();
        font[at] = byte;
        font.truncate(if cut { at } else { usize::MAX });
        match open(&[("theme.json", theme), ("x.woff", &font)]) {
            Ok(_) => prop_assert!(!cut),
            Err(error) => prop_assert_eq!(&error.problems[0].place, "x.woff"),
        }
    });
}
