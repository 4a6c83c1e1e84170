use std::sync::atomic::AtomicBool;

use oddsmith_core::{Seed, Setup, erase};
use oddsmith_lab::{Budget, Effort, Exploits, FindingKind, Monitor, exploits, ladder, simulate, watch};
use oddsmith_testkit::games::catch::Catch;

use crate::toy::{Secret, Toy};
use crate::{effort, plan};

#[test]
fn search_sees_what_is_shown_and_neither_hidden_state_nor_future_draws() {
    for bot in ["greedy", "search:16"] {
        let hits = |secret| {
            let game = erase(Toy { secret, ..Toy::default() });
            simulate(game.as_ref(), &plan(300, 1, Some(bot)), &|_| {}).unwrap().mean()
        };
        assert!(hits(Secret::Shown).value > 9.0, "{bot}");
        for blind in [hits(Secret::Hidden), hits(Secret::Future)] {
            assert!((blind.value - 2.5).abs() < 2.0 * blind.margin(), "{bot}: {blind:?}");
        }
    }
}

#[test]
fn the_ladder_rises_where_skill_pays() {
    let game = erase(Toy { secret: Secret::Shown, ..Toy::default() });
    let small = Effort::new(Seed::from(1), Budget::seconds(0.08));
    let ladder = ladder(game.as_ref(), &Setup::default(), small).unwrap();
    let mean = |bot: &str| ladder.rungs.iter().find(|rung| rung.bot == bot).unwrap().objective.mean.value;
    assert!(mean("random") < 3.0 && mean("search:4") > 8.0 && mean("greedy") == 10.0);
    assert_eq!(ladder.rungs[2].progress[4], [4.0, 4.0]);
    assert_eq!(ladder.skipped, ["search:256"]);
}

fn search(toy: Toy, seed: u64, threads: usize) -> Exploits {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    pool.install(|| exploits(erase(toy).as_ref(), &[Setup::default()], effort(seed))).unwrap()
}

#[test]
fn a_threshold_rule_is_found_where_it_is_enough_and_nothing_where_it_is_not() {
    let toy = |doors| Toy { secret: Secret::Shown, doors, ..Toy::default() };
    let found = search(toy(2), 1, 1);
    let [finding] = &found.findings[..] else { panic!("{found:?}") };
    assert_eq!(finding.kind, FindingKind::Threshold);
    let (replay, game) = (finding.replay.as_ref().unwrap(), erase(toy(2)));
    assert_eq!(replay.transcript.as_ref().unwrap().replay(game.as_ref()).unwrap().objective, 10);
    assert_eq!(
        watch(game.as_ref(), &plan(1, 1, Some(&replay.bot)), replay.round).unwrap().transcript,
        replay.transcript
    );
    assert_eq!(search(toy(2), 1, 3), found);
    (0..5).for_each(|seed| assert_eq!(search(toy(4), seed, 2).findings, []));
}

#[test]
fn a_game_of_pure_luck_is_called_one_once() {
    let kinds: Vec<_> = search(Toy::default(), 1, 2).findings.iter().map(|finding| finding.kind).collect();
    assert!(matches!(kinds[..], [FindingKind::Idle | FindingKind::Random]), "{kinds:?}");
}

#[test]
fn a_stopped_search_says_so() {
    let (stop, mut effort) = (AtomicBool::new(true), effort(1));
    effort.monitor = Monitor::default().stopped_by(&stop);
    assert!(exploits(erase(Toy::default()).as_ref(), &[Setup::default()], effort).unwrap().interrupted);
}

#[test]
fn a_run_against_a_clock_has_a_transcript_that_replays() {
    let game = erase(Catch::default());
    let watched = watch(game.as_ref(), &plan(1, 9, Some("keeper")), 3).unwrap();
    let replay = watched.transcript.unwrap().replay(game.as_ref()).unwrap();
    assert_eq!((replay.objective, replay.events.len()), (watched.objective, watched.step.events.len()));
}

#[test]
fn a_player_that_cannot_be_read_is_refused_with_the_cause() {
    let game = erase(Toy::default());
    for (bot, cause) in [
        ("search:0", "1 to 100000"),
        ("rule:", "no verb named \"\"; it has left, right"),
        ("rule:gold>=1?left", "no observation named \"gold\""),
        ("rule:door>=x?left", "not a condition"),
        ("rule:option:axe", "it declares none"),
    ] {
        let refusal = simulate(game.as_ref(), &plan(1, 1, Some(bot)), &|_| {}).unwrap_err();
        assert!(refusal.message.contains(cause), "{bot}: {refusal}");
    }
}
