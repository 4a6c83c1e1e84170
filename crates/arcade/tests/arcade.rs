use std::collections::BTreeMap;

use oddsmith_arcade::{Faults, FileGame, Header, Kind};
use oddsmith_core::{Dice, Game, GameInfo, Refusal, Setup, Sink};
use proptest::prelude::*;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct File {
    #[schemars(range(min = -9, max = 9))]
    opening_bank: i32,
    #[schemars(length(min = 1, max = 3), inner(range(max = 50)))]
    ladder: Vec<u32>,
    #[serde(default)]
    is_hard: bool,
    mood: Option<Mood>,
    cards: Vec<Card>,
    prices: BTreeMap<String, (u8, Price)>,
    favourite: String,
}

#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
enum Mood {
    /// Documented, which gives it a schema of its own.
    Calm,
    Wild,
}

#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "camelCase")]
enum Card {
    Add { value: u8 },
    Poison(Dose),
    Skip,
}

#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
struct Dose {
    turns: u8,
}

#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
enum Price {
    Free,
    Coins(u16),
}

struct Toy(Header, File);

impl FileGame for Toy {
    const KIND: &str = "toy";
    const TEMPLATE: &str = r#"{
  // A comment.
  "kind": "toy", "id": "my-game", "title": "My Game",
  "openingBank": -3,
  "ladder": [1, 3, 6],
  "mood": "calm",
  "cards": [{ "type": "add", "value": 2 }, { "type": "poison", "turns": 3 }, { "type": "skip" }],
  "prices": { "hat": [1, "free"], "boots": [2, { "coins": 40 }] },
  "favourite": "hat"
}"#;
    type File = File;

    fn build(file: File, header: Header, faults: &mut Faults<'_>) -> Option<Self> {
        let names: Vec<&str> = file.prices.keys().map(String::as_str).collect();
        faults.find("favourite", "item", &file.favourite, &names);
        if !file.ladder.is_sorted() {
            faults.warning("ladder.1", "the ladder falls", "sort it");
        }
        Some(Self(header, file))
    }
}

impl Game for Toy {
    type State = ();
    type View = ();
    type Action = ();
    type Event = ();
    type Carry = ();

    fn info(&self) -> &GameInfo {
        &self.0.info
    }
    fn definition(&self) -> &str {
        &self.0.definition
    }
    fn start(&self, _: &Setup, _: (), _: &mut Dice, _: &mut impl Sink<()>) -> Result<(), Refusal> {
        Ok(())
    }
    fn is_over(&self, _: &()) -> bool {
        true
    }
    fn view(&self, _: &()) {}
    fn legal_actions(&self, _: &(), _: &mut Vec<()>) {}
    fn apply(&self, _: &mut (), _: &(), _: &mut Dice, _: &mut impl Sink<()>) -> Result<(), Refusal> {
        Err(Refusal::illegal("the run is over"))
    }
    fn objective(&self, _: &()) -> i64 {
        0
    }
}

fn edited(edits: &[(&str, &str)]) -> String {
    edits.iter().fold(Toy::TEMPLATE.to_owned(), |text, (from, to)| {
        assert!(text.contains(from), "{from}");
        text.replace(from, to)
    })
}

fn mistakes(edits: &[(&str, &str)]) -> Vec<String> {
    let problems = Kind::load::<Toy>(&edited(edits)).err().expect("the file is refused").to_json();
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    problems
        .iter()
        .map(|it| format!("{}: {}; {}", it["line"], text(&it["message"]), text(&it["fix"])))
        .collect()
}

#[test]
fn every_mistake_is_named_at_once_at_its_line() {
    let found = mistakes(&[
        ("-3", "-10"),
        ("6]", "51]"),
        ("\"calm\"", "\"clam\""),
        ("\"value\": 2", "\"valeu\": 2"),
        (", \"turns\": 3", ""),
        ("\"skip\"", "\"skp\""),
        ("\"free\"", "\"fre\""),
        ("40", "\"40\""),
    ]);
    assert_eq!(
        found,
        [
            "4: \"openingBank\" must be a whole number from -9 to 9, not -10; use a number in that range",
            "5: \"ladder.2\" must be a whole number from 0 to 50, not 51; use a number in that range",
            "6: unknown value of \"mood\" \"clam\"; did you mean \"calm\"?",
            "7: unknown field \"valeu\"; did you mean \"value\"?",
            "7: \"cards.1\" has no \"turns\"; add \"turns\": 1",
            "7: unknown type \"skp\"; did you mean \"skip\"?",
            "8: unknown value of \"prices.hat.1\" \"fre\"; did you mean \"free\"?",
            "8: \"prices.boots.1.coins\" must be a whole number from 0 to 65535, not the text \"40\"; write the number with no quotes",
        ]
    );
}

#[test]
fn a_games_own_checks_point_into_the_file() {
    assert_eq!(
        mistakes(&[("\"favourite\": \"hat\"", "\"favourite\": \"boot\""), ("3, 6", "6, 3")]),
        ["9: unknown item \"boot\"; did you mean \"boots\"?", "5: the ladder falls; sort it"]
    );
}

#[test]
fn a_newer_format_is_all_that_is_said_of_a_file() {
    assert_eq!(
        mistakes(&[("\"openingBank\": -3", "\"format\": 2")]),
        ["4: the file has format 2, and this release reads format 1; use a newer release of Oddsmith"]
    );
}

#[test]
fn a_file_as_people_save_it_is_the_same_game() {
    let clean = Kind::load::<Toy>(Toy::TEMPLATE).unwrap();
    let saved = edited(&[("-3,", "-3.0, \"isHard\": null,"), ("6]", "6e0,]"), ("\n", "\r\n")]);
    let saved = Kind::load::<Toy>(&format!("\u{feff}{saved}")).unwrap();
    assert_eq!((&saved.1, saved.definition()), (&clean.1, clean.definition()));
    assert_eq!(Kind::load::<Toy>(clean.definition()).unwrap().definition(), clean.definition());
}

#[test]
fn a_template_takes_its_new_names_and_keeps_its_comments() {
    let text = Kind::of::<Toy>().template("tin-toy");
    let toy = Kind::load::<Toy>(&text).unwrap();
    assert_eq!((toy.info().id.as_str(), toy.info().title.as_str()), ("tin-toy", "Tin Toy"));
    assert!(text.contains("// A comment."));
}

proptest! {
    #![proptest_config(oddsmith_testkit::seeded(500))]

    #[test]
    fn whatever_serde_would_refuse_has_a_place(
        from in prop::sample::select(&["-3", "[1, 3, 6]", "\"calm\"", "\"add\"", "2", "{ \"type\": \"skip\" }", "[1, \"free\"]", "{ \"coins\": 40 }"][..]),
        to in prop::sample::select(&["null", "true", "-1", "0.5", "300", "1e40", "\"\"", "[]", "[null]", "{}", "{ \"type\": 1 }"][..]),
    ) {
        if let Err(problems) = Kind::load::<Toy>(&edited(&[(from, to)])) {
            prop_assert!(problems.has_errors() && problems.list().iter().all(|problem| problem.span.is_some()), "{problems}");
        }
    }
}
