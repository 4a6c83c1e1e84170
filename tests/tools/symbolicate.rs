use serde_json::json;

use crate::{Desk, assert_has};

/// Column 10 of the script's first line is line 2, column 3 of the source.
fn desk_with_map() -> Desk {
    let desk = Desk::new();
    let source = "function spin() {\n  throw new Error('jam');\n}";
    let map = json!({ "version": 3, "sources": ["../../src/reels.ts"], "sourcesContent": [source], "names": [], "mappings": "AAAA,SACE" });
    desk.write("play-a1.js.map", map.to_string());
    desk
}

#[test]
fn each_browsers_frames_are_traced_to_their_source() {
    let desk = desk_with_map();
    let url = "https://games.invalid:8443/assets/play-a1.js";
    let frames = [
        format!("    at n.spin ({url}:1:10)"),
        format!("    at {url}?v=2:1:12"),
        format!("spin/<@{url}:1:10"),
        format!("{url}:1:10"),
    ];
    let reports = frames.map(
        |frame| json!({ "message": "jam", "stack": format!("Error: jam\n{frame}\nforEach@[native code]") }),
    );
    desk.write("lines.jsonl", reports.iter().map(|report| format!("{report}\r\n")).collect::<String>());
    desk.write("list.json", format!("\u{feff}{:#}", json!({ "crashes": reports })));
    let text = desk.run("symbolicate lines.jsonl --maps .");
    assert_eq!(text.matches("src/reels.ts:2:3").count(), 4, "{text}");
    assert_has(
        &text,
        &["at n.spin (src/reels.ts:2:3)\n        throw new Error('jam');", "forEach@[native code]"],
    );
    assert_eq!(desk.run("symbolicate list.json --maps ."), text);
    assert_eq!(
        desk.json("symbolicate list.json --maps .")["reports"][0]["minifiedStack"],
        reports[0]["stack"]
    );
}

#[test]
fn what_cannot_be_traced_is_kept_or_named() {
    let desk = desk_with_map();
    desk.write(
        "crash.json",
        json!({ "message": "\u{1b}[2J", "stack": "f@/other.js:1:10\ng@/play-a1.js:7:1" }).to_string(),
    );
    let output = desk.command("symbolicate crash.json --maps .").output().unwrap();
    assert_eq!(
        String::from_utf8_lossy(&output.stdout),
        "Report 1: \\u001b[2J\nf@/other.js:1:10\ng@/play-a1.js:7:1\n"
    );
    assert_has(
        &String::from_utf8_lossy(&output.stderr),
        &["no source map for \"other.js\"", "\"play-a1.js\" has no source for 7:1;"],
    );
    desk.write("cut.jsonl", "{\"stack\": \"\"}\n{\"stack\": ");
    assert_has(&desk.refusal("symbolicate cut.jsonl"), &["cut.jsonl is not JSON", "line 2"]);
}

#[test]
fn positions_outside_a_map_get_one_warning_a_script() {
    let desk = desk_with_map();
    let warnings = |places: &[&str]| {
        let stack: String = places.iter().map(|place| format!("f@/play-a1.js:{place}\n")).collect();
        desk.write("crash.json", json!({ "stack": stack }).to_string());
        let output = desk.command("symbolicate crash.json --maps . --json").output().unwrap();
        assert!(output.status.success());
        String::from_utf8(output.stderr).unwrap()
    };
    assert_eq!(warnings(&["1:10"]), "");
    let said = warnings(&["1:10", "2:1", "2:1", "0:10", "4294967295:4294967295"]);
    assert_has(&said, &["no source for 0:10 and 2 other positions;"]);
    assert_eq!(said.lines().count(), 1, "{said}");
}
