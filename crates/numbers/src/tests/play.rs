use crate::*;
use oddsmith_core::Game;
use proptest::prelude::*;

use super::{Table, shipped};

/// A run whose first ticket is of this kind, and that ticket's value.
fn opening_with(kind: TicketKind) -> (Table, i64) {
    let game = shipped("numbers");
    let table =
        (0..).map(|seed| Table::open(&game, seed)).find(|table| table.spawned()[0].kind == kind).unwrap();
    let value = table.spawned()[0].value;
    (table, value)
}

fn charges_of_the_first(table: &Table) -> usize {
    table.events.iter().filter(|event| matches!(event, Event::Charged { ticket: 0, .. })).count()
}

#[test]
fn a_run_is_twenty_seconds_of_two_tickets_a_second() {
    let game = shipped("numbers");
    let mut values = std::collections::BTreeSet::new();
    for table in (0..50).map(|seed| Table::play(&game, "idle", seed)) {
        let (tickets, view) = (table.spawned(), game.view(&table.state));
        assert!(tickets.iter().map(|ticket| ticket.born).eq((0..400).step_by(10)));
        assert!((14..=32).contains(&view.opening.abs()));
        assert!(tickets.windows(6).all(|six| six[1..].iter().all(|other| other.lane != six[0].lane)));
        let marked = || tickets.iter().filter(|ticket| ticket.kind == TicketKind::Marked);
        assert!(marked().all(|ticket| ticket.born + 60 <= 340), "one is charged in the last 3 s");
        assert_eq!(view.bank, view.opening + marked().map(|ticket| ticket.value).sum::<i64>());
        values.extend(tickets.iter().map(|ticket| ticket.value));
    }
    assert!(values.into_iter().eq((-9..=9).filter(|&value| value != 0)));
}

#[test]
fn a_seed_gives_the_same_tickets_whatever_the_player_does() {
    let game = shipped("numbers");
    assert_eq!(Table::play(&game, "idle", 7).spawned(), Table::play(&game, "random", 7).spawned());
    assert_ne!(Table::play(&game, "idle", 7).spawned(), Table::play(&game, "idle", 8).spawned());
}

#[test]
fn a_click_is_judged_by_the_polarity_that_the_player_saw() {
    for (seen, now, sign) in [(0, 0, 1), (19, 25, 1), (20, 25, -1), (39, 40, -1), (40, 40, 1)] {
        let (mut table, value) = opening_with(TicketKind::Flipping);
        table.advance_to(now);
        assert_eq!(table.take(0, seen), Some(sign * value), "seen at {seen}");
    }
}

#[test]
fn a_late_early_forged_or_repeated_click_changes_nothing() {
    let (mut table, value) = opening_with(TicketKind::Plain);
    table.advance_to(30);
    for (ticket, tick) in [(0, 21), (0, 31), (0, u64::MAX), (3, 29), (4, 30), (u32::MAX, 30)] {
        assert_eq!(table.take(ticket, tick), None, "ticket {ticket} at {tick}");
    }
    assert_eq!(table.take(0, 22), Some(value));
    assert_eq!(table.take(0, 30), None);
}

#[test]
fn a_click_on_its_way_beats_the_landing_and_the_bell() {
    let (mut table, value) = opening_with(TicketKind::Plain);
    assert!(table.advance_to(67).tickets.iter().all(|ticket| ticket.id != 0));
    assert_eq!((table.take(0, 60), table.take(0, 59)), (None, Some(value)));

    let closed = table.advance_to(407);
    assert!(closed.tickets.is_empty() && closed.receipt.is_none());
    assert_eq!(table.take(39, 400), None);
    let last = table.take(39, 399).unwrap();
    assert_eq!(table.advance_to(408).receipt.unwrap().bank, closed.bank + last);
    assert_eq!((table.take(38, 408), table.game.next_tick(&table.state)), (None, None));
}

#[test]
fn a_marked_ticket_counts_once_whether_it_is_clicked_or_not() {
    let (mut left, value) = opening_with(TicketKind::Marked);
    let before = left.advance_to(59).bank;
    assert_eq!(left.advance_to(60).bank, before + value);
    assert_eq!((left.take(0, 59), charges_of_the_first(&left)), (None, 1));

    let (mut clicked, _) = opening_with(TicketKind::Marked);
    assert_eq!(clicked.take(0, 0), Some(value));
    assert_eq!((clicked.advance_to(60).bank, charges_of_the_first(&clicked)), (before + value, 0));
}

proptest! {
    #![proptest_config(oddsmith_testkit::seeded(100))]

    #[test]
    fn one_long_step_equals_many_short_ones(seed: u64, mut ticks in prop::collection::vec(0..450u64, 1..60)) {
        let game = shipped("numbers");
        let (mut long, mut short) = (Table::open(&game, seed), Table::open(&game, seed));
        ticks.sort();
        for &tick in &ticks {
            short.advance_to(tick);
        }
        long.advance_to(ticks[ticks.len() - 1]);
        prop_assert_eq!((long.state, long.events), (short.state, short.events));
    }
}
