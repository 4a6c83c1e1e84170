use oddsmith_core::{BetMode, Money, MoneyError, Wager};
use proptest::prelude::*;

fn money(text: &str) -> Money {
    text.parse().unwrap()
}

#[test]
fn amounts_are_millionths_and_cross_the_wire_as_exact_numbers() {
    assert_eq!(money("0.20").micros(), 200_000);
    assert_eq!(money("-1.000001").to_string(), "-1.000001");
    assert_eq!(serde_json::to_string(&Money::MAX).unwrap(), "9007199254740991");
    assert!(serde_json::from_str::<Money>("9007199254740992").is_err());
    assert!(serde_json::from_str::<Money>("1.5").is_err());
}

#[test]
fn arithmetic_refuses_to_leave_the_range() {
    assert_eq!(Money::MAX.checked_add(money("0.000001")), Err(MoneyError::OutOfRange));
    assert_eq!((-Money::MAX).checked_sub(money("0.000001")), Err(MoneyError::OutOfRange));
    assert_eq!(Money::MAX.checked_mul(u64::MAX), Err(MoneyError::OutOfRange));
    assert_eq!(Money::CENT.scaled(1, 0), Err(MoneyError::OutOfRange));
}

#[test]
fn only_plain_decimals_are_amounts() {
    for text in ["", "1,50", ".5", "1.", "1e3", "0.0000001", "+1", "--1", "１"] {
        assert_eq!(text.parse::<Money>(), Err(MoneyError::NotDecimal), "{text}");
    }
}

#[test]
fn a_win_is_rounded_down_once() {
    let mut wager = Wager::new(3);
    wager.modes.push(BetMode::new("buy", 300, true));
    assert_eq!(wager.worth(2, money("1")), Ok(money("0.666666")));
    assert_eq!(wager.price(Some("buy"), money("0.30")), Ok(money("30")));
    assert!(wager.price(Some("ante"), money("0.30")).is_err());
}

proptest! {
    #![proptest_config(oddsmith_testkit::seeded(256))]

    #[test]
    fn amounts_survive_being_written(micros in -Money::MAX.micros()..=Money::MAX.micros()) {
        let amount = Money::from_micros(micros).unwrap();
        prop_assert_eq!(amount.to_string().parse(), Ok(amount));
    }

    #[test]
    fn on_the_default_ladder_a_credit_is_whole_cents(cost in 1..5000u64) {
        let wager = Wager::new(cost);
        let ladder = wager.ladder("EUR", Money::CENT);
        prop_assert!(ladder.len() > 5 && ladder.is_sorted());
        for stake in ladder {
            let credit = wager.worth(1, stake).unwrap();
            prop_assert_eq!(credit.checked_mul(cost), Ok(stake));
            prop_assert_eq!(credit.rounded_down_to(Money::CENT), Ok(credit));
        }
    }
}
