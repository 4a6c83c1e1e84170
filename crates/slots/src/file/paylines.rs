//! The built-in paylines, for any grid.

use std::cmp::Reverse;

use crate::limits::MAX_REELS;

type Path = [u8; MAX_REELS];

/// The first `count` of the paths that move at most one row from reel to reel, plainest first: straight lines from
/// the middle out, then symmetric shapes, taller before flatter and calmer before busier. It may give fewer.
///
/// Games depend on this order, so it can never change within a format.
pub(super) fn built_in(rows: &[u8], count: usize) -> Vec<Vec<u8>> {
    let mut paths: Vec<Path> = (0..rows[0]).map(|row| [row; MAX_REELS]).collect();
    for (reel, &height) in rows.iter().enumerate().skip(1) {
        let extend = |path: Path| {
            let previous = path[reel - 1];
            (previous.saturating_sub(1)..height.min(previous + 2)).map(move |row| {
                let mut longer = path;
                longer[reel] = row;
                longer
            })
        };
        paths = paths.into_iter().flat_map(extend).collect();
    }
    let bottom = rows.iter().max().map_or(0, |height| height - 1);
    paths.sort_by_cached_key(|path| plainness(&path[..rows.len()], bottom));
    paths.iter().take(count).map(|path| path[..rows.len()].to_vec()).collect()
}

/// Ties keep the order of generation, which is by row from the left.
fn plainness(line: &[u8], bottom: u8) -> impl Ord + use<> {
    let pairs = || line.iter().zip(line.iter().rev());
    let is_mirrored = pairs().all(|(left, right)| left == right);
    let is_centred = pairs().all(|(left, right)| left + right == bottom);
    let height = line.iter().max().unwrap_or(&0) - line.iter().min().unwrap_or(&0);
    let movement: u8 = line.windows(2).map(|pair| pair[0].abs_diff(pair[1])).sum();
    let off_middle = if height == 0 { (2 * line[0]).abs_diff(bottom) } else { 0 };
    (height > 0, off_middle, !(is_mirrored || is_centred), Reverse(height), !is_mirrored, movement)
}
