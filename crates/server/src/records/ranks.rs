//! Counts a leaderboard's places by bands of score and time, so that the work of a rank does not grow with the board.

use std::collections::BTreeMap;

use crate::store::{Db, Stored, params};

/// The kinds of band, coarsest first: the bits of a score that it ignores, and the digits of a run's id that it heeds.
/// An id begins with its time, and eight digits tell it to 65 seconds.
const KINDS: [(i64, usize); 11] =
    [(56, 0), (48, 0), (40, 0), (32, 0), (24, 0), (16, 0), (8, 0), (0, 0), (0, 4), (0, 6), (0, 8)];

/// A place's score, and the id of its run.
pub(crate) type Standing<'a> = (i64, &'a str);

fn prefix(run: &str, digits: usize) -> &str {
    run.get(..digits).unwrap_or(run)
}

/// Records that a player's place has come, moved or gone.
pub(crate) fn recount(
    db: &mut dyn Db,
    board: &str,
    from: Option<Standing>,
    to: Option<Standing>,
) -> Stored<()> {
    // In one order, or two players' transactions could deadlock.
    let mut changes = BTreeMap::<_, i64>::new();
    for ((score, run), change) in [from.zip(Some(-1)), to.zip(Some(1))].into_iter().flatten() {
        for (shift, digits) in KINDS {
            *changes.entry((shift, digits as i64, score >> shift, prefix(run, digits))).or_default() +=
                change;
        }
    }
    for ((shift, digits, score, began), change) in changes.into_iter().filter(|(_, change)| *change != 0) {
        db.execute(
            "INSERT INTO place_counts (board, shift, digits, score, began, places) VALUES (?1, ?2, ?3, ?4, ?5, ?6)
             ON CONFLICT (board, shift, digits, score, began) DO UPDATE SET places = place_counts.places + ?6",
            params![board, shift, digits, score, began, change],
        )?;
        if change < 0 {
            db.execute(
                "DELETE FROM place_counts
                 WHERE board = ?1 AND shift = ?2 AND digits = ?3 AND score = ?4 AND began = ?5 AND places = 0",
                params![board, shift, digits, score, began],
            )?;
        }
    }
    Ok(())
}

/// From 1. The earlier run wins a tie.
pub(crate) fn rank(db: &mut dyn Db, board: &str, (score, run): Standing) -> Stored<u64> {
    let (mut ahead, mut coarser_digits) = (0, 0);
    // At each step, the bands that are ahead of this place's own within the coarser band that holds it.
    for (shift, digits) in KINDS {
        let band = score >> shift;
        let sum = if digits == 0 {
            db.first(
                "SELECT CAST(COALESCE(SUM(places), 0) AS BIGINT) FROM place_counts
                 WHERE board = ?1 AND shift = ?2 AND digits = 0 AND score > ?3 AND score <= ?4",
                params![board, shift, band, if shift == KINDS[0].0 { i64::MAX } else { band | 0xff }],
            )
        } else {
            db.first(
                "SELECT CAST(COALESCE(SUM(places), 0) AS BIGINT) FROM place_counts
                 WHERE board = ?1 AND shift = 0 AND digits = ?2 AND score = ?3 AND began >= ?4 AND began < ?5",
                params![board, digits as i64, score, prefix(run, coarser_digits), prefix(run, digits)],
            )
        };
        ahead += sum?.map_or(Ok(0), |row| row.int(0))?;
        coarser_digits = digits;
    }
    let sql = "SELECT COUNT(*) FROM places WHERE board = ?1 AND score = ?2 AND run >= ?3 AND run < ?4";
    let tied = db.first(sql, params![board, score, prefix(run, coarser_digits), run])?;
    Ok((ahead + tied.map_or(Ok(0), |row| row.int(0))?).unsigned_abs() + 1)
}
