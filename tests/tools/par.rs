use calamine::{Data, Reader, Xlsx};
use serde_json::Value;

use crate::{Desk, assert_has};

fn workbook(desk: &Desk) -> Xlsx<std::io::BufReader<std::fs::File>> {
    calamine::open_workbook(desk.path("par.xlsx")).unwrap()
}

fn formulas(desk: &Desk) -> Vec<String> {
    let mut book = workbook(desk);
    let of_sheet = |name: String| {
        book.worksheet_formula(&name).unwrap().used_cells().map(|(.., text)| text.clone()).collect::<Vec<_>>()
    };
    workbook(desk).sheet_names().into_iter().flat_map(of_sheet).collect()
}

fn summary(desk: &Desk, label: &str) -> Option<Data> {
    let sheet = workbook(desk).worksheet_range("Summary").unwrap();
    sheet.rows().find(|row| row[0] == label).map(|row| row[1].clone())
}

/// The fields that decide a round, with the default that the workbook spells out.
fn rules_of(mut file: Value) -> Value {
    file["reels"].as_object_mut().unwrap().remove("setId");
    file
}

#[test]
fn the_formulas_come_to_the_exact_rtp_and_the_workbook_imports_back() {
    for name in [
        "bench-lines",
        "both-ways-edges",
        "wild-readings",
        "expanding-weighted",
        "ways-uneven",
        "hold-and-spin",
        "clusters-cascade",
        "cascade-scatters",
        "capped-free-games",
    ] {
        let desk = Desk::with_case(name);
        desk.run("par game.json --out par");
        let Some(Data::Float(rtp)) = summary(&desk, "RTP") else { panic!("{name} has no RTP") };
        assert!((rtp - desk.rtp("game.json")).abs() < 1e-10, "{name}: {rtp}");
        let has_combinations = workbook(&desk).sheet_names().contains(&"Combinations base".to_owned());
        assert_eq!(has_combinations, !name.contains("cascade"), "{name}");

        desk.run("import game.json --out original.json");
        for (files, copy) in [("par.xlsx", "alone.json"), ("game.json par.xlsx", "into.json")] {
            desk.run(&format!("import {files} --out {copy}"));
            assert_eq!(
                rules_of(desk.read_json(copy)),
                rules_of(desk.read_json("original.json")),
                "{name} from {files}"
            );
        }
    }
}

#[test]
fn the_page_has_every_section_and_says_what_is_exact() {
    let desk = Desk::with_case("hold-and-spin");
    let hash = desk.json("par game.json --out par.html")["hash"].as_str().unwrap().to_owned();
    let page = std::fs::read_to_string(desk.path("par.html")).unwrap();
    assert_has(
        &page,
        &[
            &hash,
            "Configuration",
            "Wagers",
            "Stops and cycle",
            "Symbol counts",
            "Paytable",
            "Rounds to hold-and-spin",
            "Top prize",
        ],
    );
    assert_has(
        &page,
        &[
            "Hits in the cycle",
            "Where the RTP comes from",
            "Coin values",
            "Volatility index",
            "10,000,000",
            "<svg",
        ],
    );
    assert!(!page.contains("imulated") && !desk.path("par.xlsx").exists());

    let desk = Desk::with_case("bench-clusters");
    desk.run("par game.json --rounds 1M --out par.html");
    assert_has(
        &std::fs::read_to_string(desk.path("par.html")).unwrap(),
        &["RTP, simulated", "points at 95 %", "Highest win seen"],
    );
}

#[test]
fn names_that_look_like_code_stay_text() {
    let desk = Desk::with_case("capped-free-games");
    let mut text = desk.read_json("game.json").to_string();
    let names = ["=1+1", "<script>", "@SUM(A1)", "*", "10", "1e1"];
    for (old, new) in desk.read_json("game.json")["symbols"].as_array().unwrap().iter().zip(names) {
        text = text.replace(&old.to_string(), &Value::from(new).to_string());
    }
    let mut game: Value =
        serde_json::from_str(&text.replace("\"bonus\"", "\"a'b/<i>\"").replace("\"free\"", "\"a'b/<i>\""))
            .unwrap();
    game["title"] = "</title><script>".into();
    desk.write("game.json", game.to_string());
    desk.run("par game.json --out par");

    let page = std::fs::read_to_string(desk.path("par.html")).unwrap();
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script") && !page.contains("<i>"));
    assert!(formulas(&desk).iter().all(|formula| formula != "1+1" && !formula.contains(['<', '@'])));
    let counts = workbook(&desk).worksheet_range("Counts base").unwrap();
    assert!(names.iter().all(|&name| counts.rows().any(|row| row[0] == Data::String(name.into()))));
    desk.run("import par.xlsx --out copy.json");
    assert_eq!(desk.read_json("copy.json")["reels"], game["reels"]);
}
