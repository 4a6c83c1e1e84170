//! The server's lives: many short ones, and two long ones in which a leak would show.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::client::{Floor, KILLS};
use crate::support::{Process, oddsmith};

/// Each life's share of the soak, in hundredths.
const SHARES: [u32; 22] = [1, 2, 1, 2, 1, 2, 35, 1, 2, 1, 2, 1, 2, 1, 2, 35, 1, 2, 1, 2, 1, 2];
/// Caches are still filling in a shorter life.
const LONG_LIFE: Duration = Duration::from_secs(180);
/// Between the second quarter of a long life and its last, in megabytes.
const MOST_GROWTH: f64 = 2.0;

pub struct Host {
    folder: PathBuf,
    database: String,
    floor: Arc<Floor>,
    server: Process,
    /// Of each long life.
    growths: Vec<f64>,
}

fn serve(folder: &Path, database: &str) -> Process {
    let mut command = oddsmith(folder, &["serve", "--config", "server.json", "--database", database]);
    command.stderr(File::options().append(true).create(true).open(folder.join("log")).unwrap());
    Process::start(command)
}

fn median(samples: &[f64]) -> f64 {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[sorted.len() / 2]
}

impl Host {
    pub fn start(folder: &Path, database: &str, floor: Arc<Floor>) -> Self {
        let server = serve(folder, database);
        *floor.address.blocking_write() = Some(server.address.clone());
        Self { folder: folder.into(), database: database.into(), floor, server, growths: Vec::new() }
    }

    fn restart(&mut self, is_killed: bool) {
        // Its port is free for any program from here on, so no player may go on calling it.
        *self.floor.address.blocking_write() = None;
        self.floor.count(if is_killed { KILLS } else { "graceful restarts" });
        if is_killed {
            self.server.child.kill().unwrap();
            self.server.child.wait().unwrap();
        } else {
            assert!(self.server.stop(), "the server did not stop cleanly");
        }
        self.server = serve(&self.folder, &self.database);
        *self.floor.address.blocking_write() = Some(self.server.address.clone());
    }

    /// Ends early if the players have gone, which only a failure makes them do.
    pub fn live_through(&mut self, length: Duration, players_have_gone: impl Fn() -> bool) {
        let mut ends = Instant::now();
        for (number, share) in SHARES.into_iter().enumerate() {
            if number > 0 {
                self.restart(number % 2 == 0);
            }
            let (life, mut samples) = (length * share / 100, Vec::new());
            ends += life;
            while Instant::now() < ends {
                if players_have_gone() {
                    return;
                }
                samples.push(self.server.memory("VmRSS").expect("the server has died"));
                std::thread::sleep(Duration::from_millis(250));
            }
            if life >= LONG_LIFE {
                let quarters: Vec<f64> = samples.chunks_exact(samples.len() / 4).map(median).collect();
                let cores = self.server.cpu_seconds().unwrap() / life.as_secs_f64();
                println!(
                    "A life of {} s at {cores:.2} cores: {quarters:.1?} MB resident, by quarter",
                    life.as_secs()
                );
                self.growths.push(quarters[3] - quarters[1]);
            }
        }
    }

    /// Stops the server, and judges its log and its memory.
    pub fn finish(mut self) {
        assert!(self.server.stop(), "the server did not stop cleanly");
        let log = std::fs::read_to_string(self.folder.join("log")).unwrap();
        let fault = log.lines().find(|line| line.contains("ERROR ") || line.contains("panicked"));
        assert_eq!(fault, None, "the server logged a fault");
        if self.growths.is_empty() {
            println!("Memory is not judged: that takes a soak of 9 minutes.");
        }
        assert!(
            self.growths.iter().all(|growth| *growth < MOST_GROWTH),
            "memory grew by {:.1?} MB",
            self.growths
        );
    }
}
