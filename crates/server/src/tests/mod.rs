//! The server's tests. They live inside the crate so that they can replace its clock, network and disk.

/// Declares tests that take a [`harness::Place`], and runs each on SQLite and on PostgreSQL.
macro_rules! on_both_stores {
    ($($test:ident),* $(,)?) => {
        mod sqlite {
            $(#[tokio::test]
            async fn $test() {
                super::$test(crate::tests::harness::Place::sqlite()).await;
            })*
        }
        mod postgres {
            $(#[tokio::test]
            async fn $test() {
                if let Some(place) = crate::tests::harness::Place::postgres() {
                    super::$test(place).await;
                }
            })*
        }
    };
}

mod compliance;
mod contract;
mod doors;
mod fairness;
mod faults;
mod formats;
mod games;
mod harness;
mod http;
mod operators;
mod players;
mod profiles;
mod ranks;
mod runs;
mod simulator;
mod sockets;
mod tab;
mod tapper;
mod typescript;
mod upkeep;
