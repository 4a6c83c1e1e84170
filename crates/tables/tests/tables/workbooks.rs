use rust_xlsxwriter::{Format, Workbook};

use crate::{assert_says, book, game, pays, strips, strips_in};

/// Numbers are stored as numbers unless they start with an apostrophe.
fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    let mut workbook = Workbook::new();
    for (name, text) in sheets {
        let sheet = workbook.add_worksheet().set_name(*name).unwrap();
        for (row, line) in (0..).zip(text.lines()) {
            for (column, text) in (0..).zip(line.split(',')) {
                match text.parse::<f64>() {
                    Ok(number) => sheet.write(row, column, number),
                    _ if text == "DATE" => {
                        sheet.write_with_format(row, column, 45_000, &Format::new().set_num_format("d-mmm"))
                    }
                    _ => sheet.write(row, column, text.trim_start_matches('\'')),
                }
                .unwrap();
            }
        }
    }
    workbook.save_to_buffer().unwrap()
}

#[test]
fn each_table_is_found_among_spare_sheets() {
    let bytes = workbook(&[
        ("Read me", "Draft\nAsk before editing"),
        ("Sheet2", "Symbol,3,4\nA,0.30000000000000004,'20\nK,1.125,9"),
        ("Sheet3", "Symbol,Reel 1,Reel 2,Reel 3\nA,1,1,1\nK,1,0,1"),
        ("Sheet4", "Line,R1,R2,R3\n1,0,1,2"),
        ("Sheet5", "\n,Stop,Reel 1,Reel 2,Reel 3\n,'1,A,A,K\n,2,K,,A"),
        ("Empty", ""),
    ]);
    assert_eq!(strips(&bytes), "A,K / A / K,A");
    assert_eq!(pays(&bytes), "A 3=0.3 4=20 / K 3=1.125 4=9");
    let book = book(&bytes).unwrap();
    assert_eq!(book.lines(None, &game()).unwrap().value, [[0, 1, 2]]);
    assert_eq!(book.counts(None, &game()).unwrap().value[1].counts, [1, 0, 1]);
}

#[test]
fn a_spare_sheet_never_stands_in_for_a_faulty_one() {
    let bytes = workbook(&[("Base reels", "A,K,Q\nA,A,A"), ("Old reels", "K,K,K")]);
    assert!(strips(&bytes).contains("several sheets"));
    assert_eq!(strips_in(book(&bytes), Some("old reels"), &game()), "K / K / K");
    let mut base = game();
    base.set = Some("base".into());
    assert_says(strips_in(book(&bytes), None, &base), "C1", "sheet \"Base reels\"");
}

#[test]
fn a_count_range_that_became_a_date_is_named() {
    assert_says(pays(workbook(&[("Pays", "Symbol,4,DATE,8+\nA,1,2,3")])), "C1", "into a date");
}
