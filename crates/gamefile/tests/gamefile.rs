use oddsmith_gamefile::{MAX_FILE_BYTES, Problem, Problems, Source, Span, nearest, to_pretty};
use proptest::prelude::*;
use serde_json::{Value, json};

fn parse(bytes: &[u8]) -> Result<Value, String> {
    Source::from_bytes("game.json", bytes)
        .and_then(|source| source.parse())
        .map(|node| node.to_json())
        .map_err(|problems| problems.to_string())
}

#[test]
fn a_file_means_the_same_however_it_was_saved() {
    let text = "{\n  // cerises\n  \"name\": \"é\", /* pays */ \"pays\": [1, 2,],\n}\n";
    let utf16 = |bom: &str, unit: fn(u16) -> [u8; 2]| {
        format!("{bom}{text}").encode_utf16().flat_map(unit).collect::<Vec<u8>>()
    };
    let saved = [
        text.into(),
        format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        utf16("\u{feff}", u16::to_le_bytes),
        utf16("\u{feff}", u16::to_be_bytes),
        utf16("", u16::to_le_bytes),
    ];
    for bytes in saved {
        assert_eq!(parse(&bytes), Ok(json!({ "name": "é", "pays": [1, 2] })));
    }
}

#[test]
fn each_refusal_has_its_place_and_its_fix() {
    let faulty: [(&[u8], &str, &str); 7] = [
        (b"{\n \"a\": 1\n \"b\": 2 }", "game.json:2:8", "add a comma"),
        (b"{ \"a\": 1,\r\n  \"a\": 2 }", "game.json:2:3", "given twice"),
        (b"{\n\"name\": \"caf\xe9\" }", "game.json:2:13", "encoding UTF-8"),
        ("{ \"a\": “b” }".as_bytes(), "game.json:1:8", "straight quotes"),
        (b"{ \"a\": True }", "game.json:1:8", "lower case"),
        (b"{ \"a\": [1, 2", "game.json:1:8", "close this list"),
        (b" // nothing", "game.json", "the file is empty"),
    ];
    for (bytes, place, words) in faulty {
        let message = parse(bytes).unwrap_err();
        assert!(message.contains(place) && message.contains(words), "{message}");
    }
}

#[test]
fn size_and_nesting_have_limits() {
    assert!(parse(&vec![b' '; MAX_FILE_BYTES + 1]).unwrap_err().contains("16 MiB"));
    let nested = |depth| parse(("[".repeat(depth) + &"]".repeat(depth)).as_bytes());
    assert!(nested(32).is_ok());
    assert!(
        [33, 100_000]
            .into_iter()
            .all(|depth| nested(depth).unwrap_err().contains("nested more than 32 deep"))
    );
}

#[test]
fn a_flood_of_mistakes_is_cut_short() {
    let source = Source::new("game.json", &format!("{{{}}}", "a: 1,\n".repeat(5000)));
    assert_eq!(source.parse().unwrap_err().list().len(), 1000);
}

#[test]
fn numbers_are_read_exactly() {
    let decimal = |text| Source::new("n", text).parse().unwrap().as_decimal();
    assert_eq!(
        ["0.10", "2.5e2", "9007199254740993", "1E-3"].map(decimal),
        [(1, 10), (250, 1), (9007199254740993, 1), (1, 1000)].map(Some)
    );
    assert_eq!(["-1", "1e400", "1e-2147483648"].map(decimal), [None; 3]);
}

#[test]
fn a_long_line_is_cut_around_the_problem() {
    let source = Source::new("wide.json", &format!("{}é!{}", "x".repeat(500), "y".repeat(500)));
    let shown = Problems::new(source, vec![Problem::error(Span { start: 502, end: 503 }, "cause", "mend")])
        .to_string();
    let column_of = |mark| shown.lines().find_map(|line| line.chars().position(|c| c == mark));
    assert_eq!(column_of('!'), column_of('^'));
    assert!(shown.contains("wide.json:1:502") && shown.len() < 300, "{shown}");
}

#[test]
fn only_near_words_are_suggested() {
    let fields = ["paytable", "maxWin", "wilds"];
    assert_eq!(
        ["payTable", "max_win", "wild", "colour"].map(|word| nearest(word, fields)),
        [Some("paytable"), Some("maxWin"), Some("wilds"), None]
    );
}

fn any_json() -> impl Strategy<Value = Value> {
    let plain = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        ".{0,8}".prop_map(Value::from)
    ];
    plain.prop_recursive(4, 40, 6, |inner| {
        let object = prop::collection::btree_map(".{0,5}", inner.clone(), 0..6)
            .prop_map(|members| members.into_iter().collect());
        prop_oneof![prop::collection::vec(inner, 0..6).prop_map(Value::from), object]
    })
}

proptest! {
    #![proptest_config(oddsmith_testkit::seeded(512))]

    #[test]
    fn what_is_written_reads_back(value in any_json()) {
        prop_assert_eq!(parse(to_pretty(&value).as_bytes()), Ok(value));
    }

    #[test]
    fn damage_gives_a_value_or_a_message(value in any_json(), at in any::<prop::sample::Index>(), damage in prop::collection::vec(any::<u8>(), 1..4)) {
        let mut bytes = to_pretty(&value).into_bytes();
        let at = at.index(bytes.len());
        bytes.splice(at..=at, damage);
        prop_assert!(parse(&bytes).err().is_none_or(|message| message.contains("fix: ")));
    }
}
