//! What every game must do, checked by playing it at random.

use oddsmith_core::{AnyGame, AnyRun, Checkpoint, Dice, Opening, Seed, Step};
use serde_json::json;

fn texts(step: Step) -> impl Iterator<Item = String> {
    step.events.into_iter().map(|event| event.get().to_owned())
}

/// Plays `runs` runs, each starting from the carry of the last. At every step an illegal input must change nothing, and
/// a run that is stored and taken up again must go on alike. At the end the transcript must replay to the same events.
pub fn assert_conforms(game: &dyn AnyGame, runs: u64) {
    let mut carry = json!(null);
    for number in 0..runs {
        let mut opening = Opening::new(Seed::from(number));
        opening.carry = carry;
        let (mut run, first) = game.start(opening).unwrap();
        let mut events: Vec<String> = texts(first).collect();
        let mut dice = Dice::new(&Seed::from(!number));
        while !run.is_over() {
            let before = run.checkpoint().unwrap();
            for illegal in [json!("no such action"), json!(250), json!(null)] {
                assert!(run.act(&illegal).is_err(), "{illegal} was accepted");
            }
            assert_eq!(run.checkpoint().unwrap(), before, "a refusal changed the run");

            let stored: Checkpoint = serde_json::from_str(&serde_json::to_string(&before).unwrap()).unwrap();
            let mut restored = game.resume(stored).unwrap();
            let choices = run.choices().unwrap();
            let pick = dice.below(choices.len() as u64 + u64::from(run.next_tick().is_some())) as usize;
            let play = |run: &mut Box<dyn AnyRun>| match choices.get(pick) {
                Some(choice) => run.act(choice).unwrap(),
                None => run.advance_to(run.next_tick().expect("the run is stuck")).unwrap(),
            };
            events.extend(texts(play(&mut run)));
            play(&mut restored);
            assert_eq!(
                restored.checkpoint().unwrap(),
                run.checkpoint().unwrap(),
                "a restored run went another way"
            );
        }
        assert!(run.choices().unwrap().is_empty());
        let replay = run.transcript().replay(game).unwrap();
        assert_eq!(replay.events.iter().map(|event| event.get()).collect::<Vec<_>>(), events);
        assert_eq!((replay.is_over, replay.objective), (true, run.objective()));
        carry = run.carry().unwrap();
    }
}
