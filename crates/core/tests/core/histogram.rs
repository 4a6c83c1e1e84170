use oddsmith_core::Tally;
use proptest::prelude::*;

fn tally(values: impl Iterator<Item = (usize, i64)>) -> Tally {
    let mut tally = Tally::new(0);
    values.for_each(|(round, value)| tally.record(round as u64, value));
    tally
}

#[test]
fn memory_does_not_grow_with_the_rounds() {
    let many = tally((0..2_000_000).map(|round| (round, round as i64 * 1_000_003)));
    assert_eq!(many.objective.count(), 2_000_000);
    assert!(many.objective.buckets().count() < 20_000);
}

#[test]
fn squares_that_overflow_are_refused() {
    assert!(tally((0..5).map(|round| (round, i64::MAX))).objective.sum_of_squares().is_err());
}

proptest! {
    #![proptest_config(oddsmith_testkit::seeded(128))]

    #[test]
    fn sums_are_exact_however_the_rounds_are_split(
        values in prop::collection::vec(prop_oneof![-5..5i64, 4000..4200i64, -(1i64 << 53)..1 << 53], 1..60),
        split in any::<u64>(),
    ) {
        let part = |side| tally(values.iter().copied().enumerate().filter(|(round, _)| split >> round & 1 == side));
        let mut merged = part(1);
        merged.merge(&part(0));
        prop_assert_eq!(&merged, &tally(values.iter().copied().enumerate()));
        prop_assert_eq!(merged.objective.sum(), values.iter().map(|&value| i128::from(value)).sum::<i128>());
        prop_assert_eq!(merged.objective.sum_of_squares(), Ok(values.iter().map(|&value| i128::from(value).pow(2) as u128).sum()));
        prop_assert!(merged.objective.buckets().is_sorted_by_key(|bucket| bucket.least));
        let best = *values.iter().max().unwrap();
        prop_assert_eq!(merged.best(), Some((values.iter().position(|&value| value == best).unwrap() as u64, best)));
    }
}
