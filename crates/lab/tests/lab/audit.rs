use oddsmith_core::{Curve, Dice, Seed, Setup, Table, erase};
use oddsmith_lab::{Budget, Effort, Finding, FindingKind, audit};

use crate::toy::Toy;

fn findings(toy: Toy, seed: u64, seconds: f64) -> Vec<Finding> {
    let effort = Effort::new(Seed::from(seed), Budget::seconds(seconds));
    audit(erase(toy).as_ref(), &Setup::default(), effort).unwrap().findings
}

fn of_table(table: Table) -> String {
    let findings = findings(Toy { tables: vec![table], ..Toy::default() }, 1, 0.0);
    findings.iter().map(|finding| format!("{:?} {}\n", finding.kind, finding.message)).collect()
}

#[test]
fn shapes_are_named_and_so_is_the_entry_that_breaks_one() {
    type Formula = fn(i64) -> i64;
    let shapes: [(Formula, &str); 7] = [
        (|n| 50 - 7 * n, "arithmetic, in steps of -7"),
        (|n| (n + 1) * (n + 2) / 2, "are the triangular numbers n(n+1)/2 for n from 1 to 12"),
        (|n| 5 * (n + 2) * (n + 3) / 2, "5 times the triangular"),
        (|n| n * n + 1, "quadratic"),
        (|n| n * n * n - n, "cubic"),
        (|n| 3 << n, "doubling"),
        (|n| (100.0 * 1.15f64.powi(n as i32)) as i64, "each about 1.15"),
    ];
    for (formula, name) in shapes {
        let values: Vec<i64> = (0..12).map(formula).collect();
        let whole = of_table(Table::new("t", values.clone()));
        assert!(whole.starts_with("Shape ") && whole.contains(name), "{whole}");
        for at in 0..values.len() {
            let mut slipped = values.clone();
            slipped[at] += 2 + values[at].abs() / 8;
            let broken = of_table(Table::new("t", slipped));
            assert!(broken.starts_with(&format!("BrokenShape t: entry {at} is")), "{name}: {broken}");
        }
    }
}

#[test]
fn random_lists_have_no_shape_and_extreme_ones_do_no_harm() {
    let mut dice = Dice::new(&Seed::from(1));
    for length in 0..200 {
        let values = (0..length % 20).map(|_| dice.below(1000) as i64).collect();
        assert_eq!(of_table(Table::new("t", values)), "");
        let mut extreme =
            || (0..length % 20).map(|_| [i64::MIN, -1, 0, 1, i64::MAX][dice.below(5) as usize]).collect();
        let said = of_table(Table::new("t", extreme()).with_effort(extreme()).with_times_paid(extreme()));
        assert!(said.lines().all(|line| line.contains(" t")), "{said}");
    }
}

#[test]
fn reward_is_set_against_effort() {
    let table = |values: [i64; 4], effort: [i64; 4]| {
        of_table(Table::new("t", values.into()).with_effort(effort.into()))
    };
    assert!(table([5, 9, 4, 7], [10, 0, 9, 12]).contains("Free t: entry 1 is free"));
    assert!(table([5, 9, 40, 7], [10, 20, 9, 12]).contains("Bargain t: entry 2"));
    assert_eq!(table([5, 9, 4, 7], [10, 20, 9, 12]), "");
    assert!(!table([1, 1, 1, 1], [1, 30, 900, 27_000]).contains("Bargain"));
    let paid = of_table(Table::new("t", vec![1, 3, 6]).with_times_paid(vec![0, 2, 1]));
    assert!(
        paid.contains("pays 12 in 3 payments")
            && paid.contains("50.00 %")
            && paid.contains("first entry (0) is never paid")
    );
}

#[test]
fn each_cliff_is_found_from_end_to_end() {
    let points = (0..).zip([1, 5, 3, 4, 5, 9, 9, 2]).collect();
    let found = findings(Toy { curves: vec![Curve::new("c", points)], ..Toy::default() }, 1, 0.0);
    let ends: Vec<_> = found
        .iter()
        .map(|cliff| ["peak", "from", "to"].map(|key| cliff.figures[key].as_i64().unwrap()))
        .collect();
    assert_eq!(ends, [[1, 2, 3], [6, 7, 7]]);
}

#[test]
fn an_entry_that_no_run_pays_is_named() {
    let tables = vec![Table::new("other", vec![1]), Table::new("doors", vec![4, 9, 2, 7, 30])];
    let found = findings(Toy { tables, ..Toy::default() }, 1, 0.01);
    assert!(matches!(&found[..], [unpaid] if unpaid.message.ends_with("entry 4.")), "{found:?}");
}

#[test]
fn clumps_and_bias_are_found_and_fair_draws_pass() {
    let kinds = |draw, seed| {
        let found = findings(Toy { draw, doors: 12, ..Toy::default() }, seed, 0.05);
        found.iter().map(|finding| finding.kind).collect::<Vec<_>>()
    };
    assert_eq!(
        kinds(|last, dice| if dice.chance(1, 20) { last } else { dice.below(12) }, 1),
        [FindingKind::Clumping]
    );
    let near = |last: u64, dice: &mut Dice| if dice.chance(1, 5) { last ^ 1 } else { dice.below(12) };
    assert_eq!(kinds(near, 1), [FindingKind::Clumping]);
    assert_eq!(kinds(|_, dice| dice.below(13), 1), [FindingKind::Bias]);
    (0..20).for_each(|seed| assert_eq!(kinds(|_, dice| dice.below(12), seed), []));
}
