use std::io::{Cursor, Write};

use proptest::prelude::*;
use zip::write::SimpleFileOptions;

use crate::{book, pays, strips, strips_in};

const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/// A workbook whose sheets all hold the same rows of one shared text.
fn repeating(sheets: usize, rows: usize, text: &str) -> Vec<u8> {
    let link = |kind, target| {
        format!(
            r#"<Relationships><Relationship Id="r" Type="{RELATIONS}/{kind}" Target="{target}"/></Relationships>"#
        )
    };
    let listed: String =
        (0..sheets).map(|at| format!(r#"<sheet name="{at}" sheetId="{at}" r:id="r"/>"#)).collect();
    let rows = format!("<row>{}</row>", r#"<c t="s"><v>0</v></c>"#.repeat(3)).repeat(rows);
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, xml) in [
        ("_rels/.rels", link("officeDocument", "xl/workbook.xml")),
        (
            "xl/workbook.xml",
            format!(r#"<workbook xmlns:r="{RELATIONS}"><sheets>{listed}</sheets></workbook>"#),
        ),
        ("xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/all.xml")),
        ("xl/sharedStrings.xml", format!("<sst><si><t>{text}</t></si></sst>")),
        ("xl/worksheets/all.xml", format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")),
    ] {
        archive.start_file(name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        archive.write_all(xml.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn what_is_past_a_limit_is_refused_by_name() {
    assert_eq!(strips(repeating(1, 2, "A")), "A,A / A,A / A,A");
    let files = [
        (vec![b'A'; (20 << 20) + 1], "20 MB"),
        (repeating(1001, 1, "A"), "1,000 sheets"),
        (repeating(1, 100_000, &"A".repeat(30_000)), "100 MB of text"),
        ("A,K,A\n".repeat(333_334).into(), "1,000,000 cells"),
        ("A,K,A\n".repeat(16_385).into(), "16,384 rows"),
        ("A,".repeat(16_385).into(), "16,384 rows or columns"),
    ];
    for (bytes, cause) in files {
        let found = strips(bytes);
        assert!(found.starts_with("t.csv: ") && found.contains(cause), "{found:.200}");
    }
    let names = [(1, "A".repeat(64), "too long"), (1001, "S".into(), "1,001st")];
    for (count, prefix, cause) in names {
        let rows: String = (0..count).map(|at| format!("A,A,{prefix}{at}\n")).collect();
        let found = strips_in(book(format!("R1,R2,R3\n{rows}")), None, &Default::default());
        assert!(found.contains(", cell C") && found.contains(cause), "{found:.200}");
    }
}

proptest! {
    #![proptest_config(oddsmith_testkit::seeded(200))]

    #[test]
    fn a_damaged_workbook_is_read_or_refused_with_a_fix(text in "[<>&/#;AKtsi\"]{0,9}", at: prop::sample::Index, flip in 0..3u8) {
        let mut bytes = repeating(1, 2, &text);
        *at.get_mut(&mut bytes) ^= flip;
        let error = book(bytes).and_then(|book| book.strips(None, &crate::game())).err();
        prop_assert!(error.is_none_or(|error| error.place.starts_with("t.csv") && !error.fix.is_empty()));
    }
}

/// Each of these would take minutes if a row or column looked at all the others.
#[test]
fn the_longest_and_widest_tables_are_read() {
    assert_eq!(pays(format!("Symbol,3\nA,5\n{}", "K,\n".repeat(16_000))), "A 3=5 / K");
    assert_eq!(pays(format!("{}3\n{}5\n", "Symbol,".repeat(16_000), "A,".repeat(16_000))), "A 3=5");
    let padded = format!("R1,R2,R3\nA,A,{}A{}", " ".repeat(300_000), "\"".repeat(300_000));
    assert!(strips(padded).contains("cell C2"));
}

#[test]
fn the_highest_reel_number_can_be_given_twice() {
    assert!(strips("Stop,1,2,3,R4294967295,R4294967295\n0,A,A,A,A,A\n").contains("names the same reel"));
}
