use crate::Verdict::*;
use oddsmith_core::Game;
use proptest::prelude::*;

use super::{Table, shipped};

#[test]
fn the_classic_table() {
    let game = shipped("numbers-classic");
    let rows = [
        (0..=0, Perfect, 3, 0),
        (1..=2, Near, 1, 0),
        (-2..=-1, Near, 1, 0),
        (3..=9, Confiscated, 0, 0),
        (10..=10, Withdrawn, 0, 9),
        (53..=53, Withdrawn, 0, 50),
        (54..=54, Withdrawn, 0, 43),
        (100..=100, Withdrawn, 0, 80),
        (-400..=-3, Debt, 0, 0),
    ];
    for (banks, verdict, entropy, kept) in rows {
        for bank in banks {
            let receipt = game.file.settlement.settle(bank);
            assert_eq!(
                (receipt.verdict, receipt.entropy, receipt.kept),
                (verdict, entropy, kept),
                "bank {bank}"
            );
        }
    }
    let hundred = game.file.settlement.settle(100);
    assert_eq!((hundred.house, hundred.tax), (5, 15));
}

#[test]
fn classic_banks_of_54_to_62_keep_less_than_53() {
    let curve = &shipped("numbers-classic").curves()[0];
    let worse: Vec<i64> =
        curve.points.iter().filter(|&&(bank, kept)| bank > 53 && kept < 50).map(|point| point.0).collect();
    assert_eq!(worse, (54..=62).collect::<Vec<_>>());
}

#[test]
fn the_mended_tax_takes_only_from_the_excess() {
    let (game, classic) = (shipped("numbers"), shipped("numbers-classic"));
    let terms = &game.file.settlement;
    assert_eq!([54, 100].map(|bank| terms.settle(bank).kept), [50, 88]);
    assert!((-400..=53).all(|bank| terms.settle(bank) == classic.file.settlement.settle(bank)));
    assert!(game.curves()[0].points.is_sorted_by_key(|point| point.1));
}

#[test]
fn runs_rank_by_entropy_and_then_by_points_and_fill_the_account() {
    let game = shipped("numbers");
    let mut ranks = Vec::new();
    for table in (0..300).map(|seed| Table::play(&game, ["random", "human"][seed as usize % 2], seed)) {
        let (receipt, account) = (table.receipt(), game.carry(&table.state));
        assert_eq!((account.entropy as i64, account.points as i64), (receipt.entropy, receipt.kept));
        assert_eq!(account.debts == 1, receipt.bank < -2);
        ranks.push(((receipt.entropy, receipt.kept), game.objective(&table.state)));
    }
    ranks.sort();
    ranks.dedup();
    assert!(ranks.len() > 20 && ranks.is_sorted_by(|lower, higher| lower.1 < higher.1));
}

proptest! {
    #![proptest_config(oddsmith_testkit::seeded(200))]

    #[test]
    fn a_bank_is_shared_out_in_full(bank in prop_oneof![3..500i64, 3..=i64::MAX], classic: bool) {
        let receipt = shipped(if classic { "numbers-classic" } else { "numbers" }).file.settlement.settle(bank);
        prop_assert_eq!(receipt.house + receipt.tax + receipt.kept, bank);
        prop_assert!(receipt.house > 0 && receipt.tax >= 0 && receipt.kept >= 0);
    }
}
