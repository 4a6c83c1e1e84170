//! The counts that ranks are worked out from.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use oddsmith_core::Dice;

use super::harness::{Place, Rig, START};
use crate::records::ranks;
use crate::store::{Access, Db, Stored, params};
use crate::world::id_floor;

on_both_stores! { ranks_are_those_of_a_sorted_list_and_the_migration_counts_alike }

/// Numbers that are often equal, often close, and differ at every scale.
fn scattered(dice: &mut Dice, bits: u64) -> i64 {
    (dice.below(5) as i64 - 2) << (dice.below(bits / 7) * 7)
}

fn counts(db: &mut dyn Db) -> Stored<String> {
    Ok(format!("{:?}", db.query("SELECT * FROM place_counts ORDER BY 1, 2, 3, 4, 5", &[])?))
}

async fn ranks_are_those_of_a_sorted_list_and_the_migration_counts_alike(place: Place) {
    let rig = Rig::new(place).await;
    let kept = rig.engine.store.transact(Access::Write, |db| {
        let (mut dice, mut board) = (Dice::new(&1.into()), BTreeMap::<u64, (i64, String)>::new());
        for step in 0..120 {
            let (player, bits) = (dice.below(60), if step % 2 == 0 { 64 } else { 7 });
            let score = [i64::MIN, i64::MAX]
                .get(dice.below(30) as usize)
                .copied()
                .unwrap_or(scattered(&mut dice, bits));
            let run = format!("{}-{step}", id_floor(START + scattered(&mut dice, 42)));
            let (from, to) = (board.remove(&player), dice.chance(5, 6).then_some((score, run.as_str())));
            ranks::recount(db, "board", from.as_ref().map(|(score, run)| (*score, run.as_str())), to)?;
            board.extend(to.map(|_| (player, (score, run.clone()))));
        }
        for (player, (score, run)) in &board {
            let sql = "INSERT INTO places (player, board, score, run) VALUES (?1, 'board', ?2, ?3)";
            db.execute(sql, params![&player.to_string(), *score, run])?;
        }
        let mut sorted: Vec<_> = board.into_values().collect();
        sorted.sort_by_key(|(score, run)| (Reverse(*score), run.clone()));
        for (rank, (score, run)) in (1..).zip(&sorted) {
            assert_eq!(ranks::rank(db, "board", (*score, run))?, rank, "{score} by {run}");
        }
        counts(db)
    });
    let kept = kept.await.unwrap();
    rig.sql("DROP TABLE place_counts; DELETE FROM migrations WHERE version = 3").await.unwrap();
    assert_eq!(rig.restart().await.engine.store.transact(Access::Read, counts).await.unwrap(), kept);
}
