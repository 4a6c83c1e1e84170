use oddsmith_core::erase;
use oddsmith_gamefile::Source;
use oddsmith_lab::{Axis, Monitor, Revaluation, compare, revalue, watch, with_overrides};

use crate::plan;
use crate::toy::Toy;

#[test]
fn pairing_shows_a_change_that_is_far_smaller_than_the_noise() {
    let [a, b] = [1000, 1001].map(|prize| erase(Toy { prize, ..Toy::default() }));
    let comparison =
        compare(a.as_ref(), b.as_ref(), &plan(1000, 1, Some("random")), Monitor::default()).unwrap();
    let [objective, hits, ..] = &comparison.figures[..] else { panic!() };
    assert!(objective.is_clear && objective.a.margin() > 20.0 * objective.difference.value);
    assert!((objective.difference.value - hits.a.value).abs() < 1e-9);
    assert_eq!((hits.is_clear, hits.difference.interval), (false, [0.0, 0.0]));
}

#[test]
fn a_stored_run_is_kept_revalued_or_lost() {
    let old = erase(Toy::default());
    let watched = watch(old.as_ref(), &plan(1, 1, Some("random")), 0).unwrap();
    let (before, transcript) = (watched.objective, watched.transcript.unwrap());
    let on = |new: Toy| revalue(old.as_ref(), erase(new).as_ref(), &transcript).unwrap();
    assert_eq!(on(Toy::default()), Revaluation::Same);
    assert_eq!(on(Toy { prize: 3, ..Toy::default() }), Revaluation::Revalued { before, after: 3 * before });
    for turns in [9, 11] {
        assert!(matches!(on(Toy { turns, ..Toy::default() }), Revaluation::Diverges { .. }));
    }
}

#[test]
fn an_override_changes_one_number_and_nothing_else() {
    let source = Source::new(
        "game.json",
        "{ \"cards\": [{ \"id\": \"fig\", \"value\": 5 }], // five\n \"on\": true }",
    );
    let set = |edit: &str| {
        with_overrides(&source, &[edit.parse().unwrap()]).map_err(|problems| problems.to_string())
    };
    for path in ["cards.0.value", "cards[0].value", "cards.fig.value"] {
        assert_eq!(set(&format!("{path}=-1.5")).unwrap().text, source.text.replace('5', "-1.5"));
    }
    assert!(set("cards.0.valeu=1").unwrap_err().contains("did you mean \"value\"?"));
    assert!(set("cards=1").unwrap_err().contains("it is a list, not a number"));
    assert!("on=1,\"off\":2".parse::<oddsmith_lab::Override>().is_err());
}

#[test]
fn an_axis_steps_in_exact_decimals() {
    let values = |text: &str| text.parse::<Axis>().map(|axis| axis.values.join(" "));
    assert_eq!(values("a=-0.2..0.1:0.1").unwrap(), "-0.2 -0.1 0 0.1");
    assert_eq!(values("a=0..100:50").unwrap(), "0 50 100");
    assert_eq!(values("a=3, 1,true").unwrap(), "3 1 true");
    for text in ["a", "a=", "a=5..1", "a=1..9:0", "a=1..1000", "a=x,y", "a=1..99999999999999999999"] {
        assert!(values(text).is_err(), "{text}");
    }
}
