use oddsmith_core::erase;
use oddsmith_gamefile::Source;
use oddsmith_lab::{check_intentions, read_intentions};

use crate::effort;
use crate::toy::{Secret, Toy};

/// Greedy play hits ten times in ten here, and random play one time in four.
fn is_met(fields: &str) -> Result<bool, String> {
    let game = erase(Toy { secret: Secret::Shown, ..Toy::default() });
    let root = Source::new("", &format!("{{ \"intentions\": [{{ {fields} }}] }}")).parse().unwrap();
    let (intentions, mistakes) = read_intentions(&root, game.as_ref());
    match mistakes.first() {
        Some(mistake) => Err(format!("{}: {}", mistake.message, mistake.fix)),
        None => Ok(check_intentions(game.as_ref(), &intentions, effort(1), &|_, _| None).unwrap()[0].met),
    }
}

#[test]
fn each_figure_and_test_can_be_met_and_missed() {
    for (bot, met, missed) in [
        ("greedy", "mean(hits) >= 10", "mean(hits) > 10"),
        ("greedy", "max(thirdHit) <= 3", "min(thirdHit) < 3"),
        ("greedy", "share(hits = 10) = 100%", "share(hits != 10) > 0"),
        ("random", "mean(objective) = 2.5 ± 0.3", "mean(objective) = 3 +- 0.2"),
        ("random", "share(thirdHit) between 40% and 55%", "share(hits) < 90 %"),
        ("random", "p90(hits) between 4 and 5", "max(thirdHit) <= 1e9"),
    ] {
        let verdicts = [met, missed]
            .map(|expect| is_met(&format!(r#""bot": "{bot}", "rounds": 400, "expect": "{expect}""#)));
        assert_eq!(verdicts, [Ok(true), Ok(false)], "{met}");
    }
    assert_eq!(
        is_met(r#""bot": "greedy", "relativeTo": "random", "expect": "mean(hits) between 3.7 and 4.3""#),
        Ok(true)
    );
}

#[test]
fn a_mistake_is_explained() {
    for (fields, words) in [
        (r#""says": "x""#, "has no \"expect\""),
        (r#""expect": "mean(hitz) > 1""#, "did you mean \"hits\"?"),
        (r#""expect": "average(hits) > 1""#, "is not a figure"),
        (r#""expect": "mean(hits)""#, "is not a test"),
        (r#""expect": "mean(hits) > many""#, "is not a number"),
        (r#""expect": "mean(hits) between 5 and 1""#, "lower bound first"),
        (r#""expect": "share(hits > 0) < 10""#, "add a % sign"),
        (r#""expect": "share(hits) = 96% ± 0.1""#, "only one of the two"),
        (r#""expect": "rtp = 96%""#, "no stake"),
        (r#""expect": "é(±) ≤ ½""#, "is not a figure"),
        (r#""expect": "mean(hits) > 1", "bot": "exprt""#, "no bot named"),
        (r#""expect": "mean(hits) > 1", "profile": "low""#, "unknown profile"),
        (r#""expect": "mean(hits) > 1", "rounds": 0"#, "from 1 to"),
    ] {
        let mistake = is_met(fields).unwrap_err();
        assert!(mistake.contains(words), "{fields}: {mistake}");
    }
}
