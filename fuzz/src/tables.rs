//! Tables. A changed zip archive fails its checksums, so the input of `xlsx` is the XML of its parts.

use std::io::{Cursor, Write};

use oddsmith_tables::{Hints, Kind, TableError, Workbook};
use serde_json::Value;
use zip::write::SimpleFileOptions;

use crate::{Target, samples};

pub const CSV: Target = Target {
    name: "csv",
    seeds: || tables().into_iter().map(String::into_bytes).collect(),
    words: "sep=; ; | \" Stop Reel R1 Weight W2 Symbol Code Name Count Pay Total Line X3 6-7 8+ oak -1 n/a 1,000 1.500 \
            7,5 1e3 4294967295 #REF! ``` é ３ \u{feff} \u{200b}",
    test,
};

pub const XLSX: Target = Target {
    name: "xlsx",
    seeds: || tables().iter().step_by(3).map(|table| parts(table).into_bytes()).collect(),
    words: r#"t="s" t="b" t="e" t="d" t="str" s="1" <f>A1</f> <f/> <v/> state="hidden" XFD1048576 A0 1e308 NaN &#0; Reels Pays"#,
    test: |input| test(&zipped(input)),
};

const PARTS: [&str; 6] = [
    "xl/workbook.xml",
    "xl/_rels/workbook.xml.rels",
    "xl/sharedStrings.xml",
    "xl/styles.xml",
    "xl/worksheets/sheet1.xml",
    "xl/worksheets/sheet2.xml",
];
const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/// Each kind of table, in several layouts, for the game in the manual.
fn tables() -> Vec<String> {
    let game = &samples::examples("docs/slot-file.md")[0];
    let cell = |reel: usize, stop: usize| game["reels"]["strips"][reel][stop].as_str().unwrap_or_default();
    let stop = |stop| format!("{},{},{}", cell(0, stop), cell(1, stop), cell(2, stop));
    let stops = |row: &dyn Fn(usize) -> String| (0..11).map(|at| row(at) + "\n").collect::<String>();
    let pays = |row: &dyn Fn(&String, &Value) -> String| {
        let rows = game["paytable"].as_object().into_iter().flatten();
        rows.map(|(symbol, pays)| row(symbol, &pays["3"]) + "\n").collect::<String>()
    };
    let tables = [
        stops(&stop),
        format!("Base game\nStop,Reel 1,Reel 2,Reel 3\n{}", stops(&|at| format!("{at},{}", stop(at)))),
        format!("R1,R2,R3,W1,W2,W3\n{}", stops(&|at| format!("{},1,2,3", stop(at)))),
        format!("Symbol,Reel 1,Reel 2,Reel 3\n{}Total,68,4,8\n", pays(&|name, n| format!("{name},{n},1,2"))),
        format!("Code,Name,2,X3,4+\n{}", pays(&|name, pay| format!("{name:.2},{name},-,{pay},7.5"))),
        format!("Symbol,Count,Pay\n{}", pays(&|name, pay| format!("{name},3,{pay}\n,4-5,100"))),
        "Count,PEAR,FIG\n3,5,2\n4,50,20\n".into(),
        "Line,R1,R2,R3\n1,1,1,1\n2,0,1,2\n".into(),
    ];
    [",", ";"].iter().flat_map(|separator| tables.iter().map(|table| table.replace(',', separator))).collect()
}

/// The contents of [`PARTS`], one a line.
fn parts(table: &str) -> String {
    let cell = |row: usize, (column, text): (char, &str)| match text {
        "PEAR" => format!(r#"<c r="{column}{row}" t="s"><v>0</v></c>"#),
        _ if text.parse::<f64>().is_ok() => format!(r#"<c r="{column}{row}" s="0"><v>{text}</v></c>"#),
        _ => format!(r#"<c r="{column}{row}" t="inlineStr"><is><t>{text}</t></is></c>"#),
    };
    let row = |(row, line): (usize, &str)| {
        let cells: String = ('A'..).zip(line.split([',', ';'])).map(|found| cell(row, found)).collect();
        format!(r#"<row r="{row}">{cells}</row>"#)
    };
    let sheet = |table: &str| {
        let rows: String = (1..).zip(table.lines()).map(row).collect();
        format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")
    };
    let listed = |n| format!(r#"<sheet name="Base {n}" sheetId="{n}" r:id="r{n}"/>"#);
    let link = |n| {
        format!(r#"<Relationship Id="r{n}" Type="{RELATIONS}/worksheet" Target="worksheets/sheet{n}.xml"/>"#)
    };
    [
        format!(r#"<workbook xmlns:r="{RELATIONS}"><sheets>{}{}</sheets></workbook>"#, listed(1), listed(2)),
        format!("<Relationships>{}{}</Relationships>", link(1), link(2)),
        r#"<sst uniqueCount="1"><si><t>PEAR</t></si></sst>"#.into(),
        r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>"#.into(),
        sheet(table),
        sheet("Draft"),
    ]
    .join("\n")
}

fn zipped(input: &[u8]) -> Vec<u8> {
    let root = format!(
        r#"<Relationships><Relationship Id="r" Type="{RELATIONS}/officeDocument" Target="xl/workbook.xml"/></Relationships>"#
    );
    let parts = PARTS.into_iter().zip(input.split(|&byte| byte == b'\n'));
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts.chain([("_rels/.rels", root.as_bytes())]) {
        let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        archive.start_file(name, stored).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn assert_helpful(error: TableError) {
    assert!(error.place.starts_with("table") && !error.cause.is_empty() && !error.fix.is_empty(), "{error}");
}

fn test(input: &[u8]) {
    let book = match Workbook::from_bytes("table", input) {
        Ok(book) => book,
        Err(error) => return assert_helpful(error),
    };
    let mut hints = Hints::default();
    if !input.len().is_multiple_of(3) {
        hints.symbols = ["PEAR", "PLUM", "FIG", "WILD", "SCATTER", "COIN"].map(Into::into).into();
        (hints.symbols_complete, hints.reels, hints.rows) = (input.len() % 3 == 1, Some(3), vec![3; 3]);
    }
    let part = input.len().is_multiple_of(7).then_some("A2:F9");
    book.sheets_with([Kind::Strips, Kind::Counts, Kind::Paytable, Kind::Lines][input.len() % 4], &hints);
    let is_whole = |reels: usize| hints.reels.is_none_or(|wanted| wanted == reels);
    let verdicts = [
        book.strips(part, &hints)
            .map(|table| table.value.reels)
            .map(|reels| is_whole(reels.len()) && reels.iter().all(|strip| !strip.is_empty())),
        book.counts(part, &hints).map(|table| table.value.iter().all(|row| is_whole(row.counts.len()))),
        book.paytable(part, &hints).map(|table| table.value.iter().all(|row| row.pays.is_sorted())),
        book.lines(part, &hints).map(|table| table.value.iter().all(|line| is_whole(line.len()))),
    ];
    for (index, verdict) in verdicts.into_iter().enumerate() {
        verdict.map_or_else(assert_helpful, |is_sound| assert!(is_sound, "table {index} is malformed"));
    }
}
