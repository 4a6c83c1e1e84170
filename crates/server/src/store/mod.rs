//! Durable storage. Everything above this module runs the same SQL on SQLite and on PostgreSQL.

mod log;
pub(crate) mod migrate;
mod pool;
mod postgres;
mod postgres_url;
pub(crate) mod sqlite;

use std::sync::{Arc, Mutex, PoisonError};

use futures_util::future::BoxFuture;
use oddsmith_core::Money;
use serde::de::DeserializeOwned;

use crate::Error;
use crate::wire::{Problem, ProblemCode};

/// The store failed. A write may or may not have been committed.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{0}")]
pub(crate) struct StoreError(pub String);

pub(crate) type Stored<T> = Result<T, StoreError>;

impl From<StoreError> for Problem {
    fn from(error: StoreError) -> Self {
        tracing::error!(%error, "the store failed");
        ProblemCode::Unavailable.because("the database failed; send the same request again").retry_after(1000)
    }
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Self {
        Error::new(format!("the database failed: {error}"))
    }
}

/// A value bound to a statement.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Param<'a> {
    Null,
    Int(i64),
    Text(&'a str),
}

impl From<i64> for Param<'_> {
    fn from(number: i64) -> Self {
        Self::Int(number)
    }
}

impl From<Money> for Param<'_> {
    fn from(money: Money) -> Self {
        Self::Int(money.micros())
    }
}

impl<'a> From<&'a str> for Param<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text)
    }
}

impl<'a> From<&'a String> for Param<'a> {
    fn from(text: &'a String) -> Self {
        Self::Text(text)
    }
}

impl<'a, T: Into<Param<'a>>> From<Option<T>> for Param<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

macro_rules! params {
    ($($value:expr),* $(,)?) => { &[$($crate::store::Param::from($value)),*] };
}
pub(crate) use params;

#[derive(Debug)]
enum Cell {
    Null,
    Int(i64),
    Text(String),
}

/// A row of a query's result.
#[derive(Debug)]
pub(crate) struct Row(Vec<Cell>);

impl Row {
    fn damaged(&self, column: usize, expected: impl std::fmt::Display) -> StoreError {
        StoreError(format!("column {column} of a stored row is damaged: {expected}"))
    }

    pub fn is_null(&self, column: usize) -> bool {
        matches!(self.0.get(column), Some(Cell::Null))
    }

    pub fn int(&self, column: usize) -> Stored<i64> {
        match self.0.get(column) {
            Some(Cell::Int(number)) => Ok(*number),
            _ => Err(self.damaged(column, "expected an integer")),
        }
    }

    pub fn text(&self, column: usize) -> Stored<&str> {
        match self.0.get(column) {
            Some(Cell::Text(text)) => Ok(text),
            _ => Err(self.damaged(column, "expected text")),
        }
    }

    pub fn money(&self, column: usize) -> Stored<Money> {
        Money::from_micros(self.int(column)?).map_err(|error| self.damaged(column, error))
    }

    pub fn json<T: DeserializeOwned>(&self, column: usize) -> Stored<T> {
        serde_json::from_str(self.text(column)?).map_err(|error| self.damaged(column, error))
    }
}

/// An open transaction. Statements number their parameters `?1`, `?2`, and a `/*FOR UPDATE*/` in one locks its
/// rows where the store has more than one writer.
pub(crate) trait Db {
    /// Gives the number of rows changed.
    fn execute(&mut self, sql: &'static str, params: &[Param]) -> Stored<u64>;
    fn query(&mut self, sql: &'static str, params: &[Param]) -> Stored<Vec<Row>>;
    /// Runs statements that take no parameters.
    fn script(&mut self, sql: &str) -> Stored<()>;

    fn first(&mut self, sql: &'static str, params: &[Param]) -> Stored<Option<Row>> {
        Ok(self.query(sql, params)?.into_iter().next())
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    /// Sees one snapshot, and holds no writer up.
    Read,
    Write,
}

/// One transaction's statements. It returns whether to keep their changes.
pub(crate) type Work = Box<dyn FnOnce(&mut dyn Db) -> bool + Send>;

pub(crate) trait Store: Send + Sync {
    /// Runs `work` as one transaction, and resolves once whatever it kept or saw is on disk.
    fn submit(&self, access: Access, work: Work) -> BoxFuture<'static, Stored<()>>;
}

impl dyn Store {
    /// Runs a transaction, which an error rolls back.
    pub async fn transact<T, E>(
        &self,
        access: Access,
        work: impl FnOnce(&mut dyn Db) -> Result<T, E> + Send + 'static,
    ) -> Result<T, E>
    where
        T: Send + 'static,
        E: From<StoreError> + Send + 'static,
    {
        let slot = Arc::new(Mutex::new(None));
        let filled = slot.clone();
        let work = move |db: &mut dyn Db| {
            let result = work(db);
            let keep = result.is_ok();
            *filled.lock().unwrap_or_else(PoisonError::into_inner) = Some(result);
            keep
        };
        self.submit(access, Box::new(work)).await?;
        let result = slot.lock().unwrap_or_else(PoisonError::into_inner).take();
        result.unwrap_or_else(|| Err(StoreError("a transaction panicked and was rolled back".into()).into()))
    }
}

/// An open, migrated database: an SQLite file or a PostgreSQL server.
#[derive(Clone)]
pub struct Database(pub(crate) Arc<dyn Store>);

/// Makes an empty file that only its owner can read, since a database holds secret seeds. If that fails, so will
/// opening it, with a better message.
fn create_private(path: &std::path::Path) {
    let mut options = std::fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let _ = options.write(true).create_new(true).open(path);
}

fn is_postgres(location: &str) -> Result<bool, Error> {
    match location.split_once("://") {
        None if location.trim().is_empty() => Err(Error::new("the database's path is empty; name a file")),
        None => Ok(false),
        Some(("postgres" | "postgresql", _)) => Ok(true),
        Some((scheme, _)) => Err(Error::new(format!(
            "{scheme}:// is not a kind of database; give the path of an SQLite file or a postgres:// URL"
        ))),
    }
}

impl Database {
    /// Opens a path or a `postgres://` URL, and makes or migrates its tables.
    pub async fn open(location: &str) -> Result<Self, Error> {
        Self::connect(location, true).await
    }

    /// As [`open`](Self::open), but refuses a place that holds no Oddsmith database.
    pub async fn open_existing(location: &str) -> Result<Self, Error> {
        Self::connect(location, false).await
    }

    async fn connect(location: &str, create: bool) -> Result<Self, Error> {
        let (store, dialect, name) = if is_postgres(location)? {
            (postgres::open(location)?, migrate::Dialect::Postgres, "the PostgreSQL database")
        } else {
            (sqlite::open(location, create)?, migrate::Dialect::Sqlite, location)
        };
        let migrated = store.transact(Access::Write, move |db| migrate::run(db, dialect, create)).await;
        migrated.map_err(|error| Error::new(format!("cannot open {name}: {error}")))?;
        Ok(Self(store))
    }

    /// Replaces every server seed, and gives the number of seats. A restored database needs this before it serves:
    /// it would otherwise draw again the rounds that players have seen since the backup.
    pub async fn reseed(&self) -> Result<u64, Error> {
        Ok(self.0.transact(Access::Write, crate::records::Seat::retire_all).await?)
    }

    /// Writes a consistent copy of a database, live or not, to a new file: an SQLite file, or for PostgreSQL an
    /// archive for `pg_restore`.
    pub fn backup(location: &str, to: &std::path::Path) -> Result<(), Error> {
        if to.exists() {
            return Err(Error::new(format!("{} already exists; name a new file", to.display())));
        }
        // A backup that fails half way must not look like a whole one.
        let mut partial = to.as_os_str().to_owned();
        partial.push(format!(".partial-{}", std::process::id()));
        let partial = std::path::Path::new(&partial);
        let copy = if is_postgres(location)? { postgres::backup } else { sqlite::backup };
        create_private(partial);
        let result = copy(location, partial).and_then(|()| {
            let publish = || {
                std::fs::File::options().write(true).open(partial)?.sync_all()?;
                std::fs::rename(partial, to)
            };
            publish().map_err(|error| Error::new(format!("cannot write {}: {error}", to.display())))
        });
        if result.is_err() {
            let _ = std::fs::remove_file(partial);
        }
        result
    }
}
