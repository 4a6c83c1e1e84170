//! The benchmarks' clock.

use std::time::Instant;

/// The time that this thread has run, or where the system does not tell, the time since `start`.
pub fn seconds(start: Instant) -> f64 {
    let figures = std::fs::read_to_string("/proc/thread-self/schedstat").unwrap_or_default();
    let nanoseconds = figures.split(' ').next().and_then(|figure| figure.parse::<f64>().ok());
    nanoseconds.map_or_else(|| start.elapsed().as_secs_f64(), |nanoseconds| nanoseconds / 1e9)
}
