use proptest::prelude::*;

use crate::{book, game, strips};

fn encode(text: &str, encoding: usize) -> Vec<u8> {
    let marked = format!("\u{feff}{text}");
    match encoding {
        0 => text.into(),
        1 => marked.into(),
        2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        3 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        4 => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => text.chars().map(|c| c as u8).collect(),
    }
}

proptest! {
    #![proptest_config(oddsmith_testkit::seeded(500))]

    #[test]
    fn strips_survive_any_mix_of_habits(
        reels in prop::collection::vec(prop::collection::vec(0..4usize, 2..9), 3),
        separator in prop::sample::select(vec![",", ";", "\t", ", ", " ; "]),
        line_end in prop::sample::select(vec!["\n", "\r\n", "\r", "\n\n"]),
        padding in prop::sample::select(vec!["", "-1"]),
        index in prop::option::of(0..2usize),
        encoding in 0..6usize,
        [title, header, quotes, capitals] in any::<[bool; 4]>(),
    ) {
        let symbols = game().symbols;
        let mut rows: Vec<Vec<String>> = (0..reels.iter().map(Vec::len).max().unwrap()).map(|stop| {
            let cells = reels.iter().map(|reel| reel.get(stop).map_or(padding, |&at| &symbols[at]).to_owned());
            index.map(|first| (first + stop).to_string()).into_iter().chain(cells).collect()
        }).collect();
        if header {
            rows.insert(0, index.map(|_| "Stop").into_iter().chain(["Reel 1", "Reel 2", "Reel 3"]).map(Into::into).collect());
        }
        if title {
            rows.insert(0, vec!["Base game, second draft".into()]);
        }
        let field = |text: &String| if quotes { format!("\"{text}\"") } else { text.clone() };
        let lines: Vec<String> = rows.iter().map(|row| row.iter().map(field).collect::<Vec<_>>().join(separator)).collect();
        let text = if capitals { lines.join(line_end).to_uppercase() } else { lines.join(line_end) };
        let named = |reel: &Vec<usize>| reel.iter().map(|&at| &*symbols[at]).collect::<Vec<_>>().join(",");
        prop_assert_eq!(strips(encode(&text, encoding)), reels.iter().map(named).collect::<Vec<_>>().join(" / "), "{}", text);
    }

    #[test]
    fn any_jumble_is_read_or_refused_with_a_fix(
        rows in prop::collection::vec(prop::collection::vec(prop::sample::select(vec![
            "", "", "A", "K", "0", "1", "2", "3", "-1", "7.5", "R1", "R2", "R3", "W1", "R4294967295", "Stop", "Symbol", "Count", "Pay", "Total", "3+", "é",
        ]), 0..6), 0..6),
        informed: bool,
    ) {
        let book = book(rows.iter().map(|row| row.join(",") + "\n").collect::<String>()).unwrap();
        let hints = if informed { game() } else { Default::default() };
        let errors = [book.strips(None, &hints).err(), book.counts(None, &hints).err(), book.paytable(None, &hints).err(), book.lines(None, &hints).err()];
        prop_assert!(errors.iter().flatten().all(|error| error.place.starts_with("t.csv") && !error.fix.is_empty()));
    }
}

#[test]
fn files_that_are_not_tables_say_what_they_are() {
    assert!(strips("").contains("empty"));
    assert!(strips(b"\xD0\xCF\x11\xE0....").contains(".xls"));
    assert!(strips(b"PK\x03\x04 cut short").contains("not a readable XLSX"));
}
