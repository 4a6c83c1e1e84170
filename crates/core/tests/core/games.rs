//! The `Game` trait suits a turn-based game and a ticking one.

use oddsmith_core::{Dice, Game, NoEvents, Opening, ReplayError, Seed, Setup, Transcript, erase};
use oddsmith_testkit::assert_conforms;
use oddsmith_testkit::games::catch::{BALLS, Catch};
use oddsmith_testkit::games::duel::Duel;
use serde_json::json;

#[test]
fn a_turn_based_game_conforms() {
    assert_conforms(erase(Duel::default()).as_ref(), 50);
}

#[test]
fn a_ticking_game_conforms() {
    assert_conforms(erase(Catch::default()).as_ref(), 20);
}

#[test]
fn redrawing_changes_what_is_hidden_and_not_the_view() {
    let (duel, mut dice) = (Duel::default(), Dice::new(&Seed::from(1)));
    let mut state = duel.start(&Setup::default(), 0, &mut dice, &mut NoEvents).unwrap();
    let before = state.clone();
    duel.redraw_hidden(&mut state, &mut dice);
    assert_eq!(duel.view(&state), duel.view(&before));
    assert_ne!(state.enemy_hand, before.enemy_hand);
}

#[test]
fn one_long_step_of_time_equals_many_short_ones() {
    let game = erase(Catch::default());
    let start = || game.start(Opening::new(Seed::from(2))).unwrap().0;
    let (mut leaping, mut stepping, mut steps) = (start(), start(), 0);
    assert_eq!(leaping.advance_to(u64::MAX).unwrap().events.len() as u32, 2 * BALLS);
    while let Some(tick) = stepping.next_tick() {
        stepping.advance_to(tick).unwrap();
        steps += 1;
    }
    assert_eq!(leaping.transcript().fingerprint, stepping.transcript().fingerprint);
    assert!(stepping.transcript().tick > 1_000_000 && steps < 100, "idle ticks must cost nothing");
}

#[test]
fn time_never_runs_backwards() {
    let (mut run, _) = erase(Catch::default()).start(Opening::new(Seed::from(3))).unwrap();
    run.advance_to(run.next_tick().unwrap()).unwrap();
    let before = run.checkpoint().unwrap();
    assert!(run.advance_to(1).unwrap().events.is_empty());
    assert_eq!(run.checkpoint().unwrap(), before);
}

#[test]
fn abandoned_runs_are_played_to_their_end() {
    for game in [erase(Duel::default()), erase(Catch::default())] {
        let (mut run, _) = game.start(Opening::new(Seed::from(4))).unwrap();
        let events = run.finish().unwrap().events.len();
        assert!(run.is_over());
        assert_eq!(run.transcript().replay(game.as_ref()).unwrap().events.len(), events);
        assert_eq!(run.act(&json!(1)).unwrap_err().code, "illegal_action");
    }
}

#[test]
fn a_state_of_another_version_is_rebuilt_from_its_transcript() {
    let game = erase(Duel::default());
    let (mut run, _) = game.start(Opening::new(Seed::from(5))).unwrap();
    run.act(&run.choices().unwrap()[1]).unwrap();
    let mut old = run.checkpoint().unwrap();
    (old.state_version, old.state) = (0, json!("an older shape"));
    assert_eq!(game.resume(old).unwrap().checkpoint().unwrap(), run.checkpoint().unwrap());
}

#[test]
fn a_stored_transcript_replays_and_a_tampered_one_does_not() {
    let game = erase(Duel::default());
    let (mut run, _) = game.start(Opening::new(Seed::from(6))).unwrap();
    run.finish().unwrap();
    let stored = serde_json::to_string_pretty(run.transcript()).unwrap() + "\n";
    oddsmith_testkit::assert_committed("crates/core/tests/fixtures/transcript-1.json", &stored);
    let transcript: Transcript = serde_json::from_str(&stored).unwrap();
    assert!(transcript.replay(game.as_ref()).unwrap().is_over);

    let tampered = |change: fn(&mut Transcript)| {
        let mut transcript = transcript.clone();
        change(&mut transcript);
        transcript.replay(game.as_ref()).unwrap_err()
    };
    assert!(matches!(tampered(|record| record.inputs.swap(0, 1)), ReplayError::Fingerprint(_)));
    assert!(matches!(tampered(|record| record.inputs[0].action = json!(99)), ReplayError::Refused(_)));
    assert_eq!(tampered(|record| record.rules.rules_version = 2), ReplayError::OtherRules);
    assert_eq!(tampered(|record| record.inputs[0].tick = 5), ReplayError::Ticks);
    assert_eq!(tampered(|record| record.tick = 5), ReplayError::Ticks);
    assert_eq!(tampered(|record| record.format = 2), ReplayError::Format(2));
}
