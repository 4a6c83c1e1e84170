//! SQLite in one file: one writer with grouped commits, and readers beside it.

use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use rusqlite::types::{Assign, ValueRef};
use rusqlite::{OpenFlags, params_from_iter};

use super::log::Log;
use super::pool::{Connection, Pool, attempt};
use super::{Access, Cell, Db, Param, Row, Store, StoreError, Stored, Work};
use crate::Error;

const IN_MEMORY: &str = ":memory:";
const READERS: usize = 2;
/// The most transactions in one commit.
const GROUP: usize = 128;

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        Self(error.to_string())
    }
}

impl rusqlite::ToSql for Param<'_> {
    fn to_sql(&self, assign: Assign) -> rusqlite::Result<()> {
        let value = match *self {
            Param::Null => ValueRef::Null,
            Param::Int(number) => ValueRef::Integer(number),
            Param::Text(text) => ValueRef::Text(text.as_bytes()),
        };
        value.to_sql(assign)
    }
}

pub(crate) struct Sqlite(rusqlite::Connection);

impl Sqlite {
    pub fn connect(path: &str, create: bool) -> Stored<Self> {
        let mut flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        flags.set(OpenFlags::SQLITE_OPEN_CREATE, create);
        let connection = rusqlite::Connection::open_with_flags(path, flags)?;
        connection.busy_timeout(Duration::from_secs(5))?;
        connection.set_prepared_statement_cache_capacity(128);
        connection.execute_batch("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")?;
        Ok(Self(connection))
    }

    fn for_writing(path: &str, create: bool) -> Stored<Self> {
        let mut writer = Self::connect(path, create)?;
        if !create {
            return Ok(writer);
        }
        // Every round has a savepoint, which journals to the temporary store.
        writer.script(
            "PRAGMA journal_mode = WAL; PRAGMA temp_store = MEMORY; PRAGMA cache_size = -8000;
             PRAGMA journal_size_limit = 67108864",
        )?;
        Ok(writer)
    }

    /// Opens the write-ahead log, if there is one, and leaves it to the caller to sync it after each commit.
    fn hand_over_log(&mut self) -> Stored<Option<File>> {
        // The log is made by the first read.
        self.query("SELECT count(*) FROM sqlite_schema", &[])?;
        let has_log = self
            .first("PRAGMA journal_mode", &[])?
            .is_some_and(|row| row.text(0).is_ok_and(|mode| mode == "wal"));
        let path = self.0.path().filter(|_| has_log).map(|path| format!("{path}-wal"));
        // SQLite holds no lock on this file, so closing it releases none.
        let file = path.and_then(|path| File::options().write(true).open(path).ok());
        if file.is_some() {
            self.script("PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = 10000")?;
        }
        Ok(file)
    }

    pub fn run(&mut self, access: Access, batch: Vec<Work>) -> Stored<()> {
        let result = (|| {
            self.execute(if access == Access::Write { "BEGIN IMMEDIATE" } else { "BEGIN" }, &[])?;
            for work in batch {
                self.execute("SAVEPOINT work", &[])?;
                let keep = attempt(work, self);
                // A full disk can end the whole transaction, and the earlier members' changes with it.
                if self.0.is_autocommit() {
                    return Err(StoreError("SQLite rolled a commit back; is the disk full?".into()));
                }
                if !keep {
                    self.execute("ROLLBACK TO work", &[])?;
                }
                self.execute("RELEASE work", &[])?;
            }
            self.execute("COMMIT", &[]).map(drop)
        })();
        if !self.0.is_autocommit() {
            self.execute("ROLLBACK", &[])?;
        }
        result
    }
}

impl Db for Sqlite {
    fn execute(&mut self, sql: &'static str, params: &[Param]) -> Stored<u64> {
        Ok(self.0.prepare_cached(sql)?.execute(params_from_iter(params))? as u64)
    }

    fn query(&mut self, sql: &'static str, params: &[Param]) -> Stored<Vec<Row>> {
        let mut statement = self.0.prepare_cached(sql)?;
        let columns = statement.column_count();
        let rows = statement.query_map(params_from_iter(params), |row| {
            let cell = |column| {
                Ok(match row.get_ref(column)? {
                    ValueRef::Integer(number) => Cell::Int(number),
                    ValueRef::Text(_) => Cell::Text(row.get(column)?),
                    _ => Cell::Null,
                })
            };
            (0..columns).map(cell).collect::<rusqlite::Result<_>>().map(Row)
        })?;
        Ok(rows.collect::<Result<_, _>>()?)
    }

    fn script(&mut self, sql: &str) -> Stored<()> {
        Ok(self.0.execute_batch(sql)?)
    }
}

impl Connection for Sqlite {
    fn commit(&mut self, access: Access, batch: Vec<Work>) -> Stored<()> {
        self.run(access, batch)
    }
}

// Closed one after another, so that the last connection folds the log into the file.
struct SqliteStore {
    readers: Option<Pool>,
    writer: Pool,
    _log: Option<Log>,
}

impl Store for SqliteStore {
    fn submit(&self, access: Access, work: Work) -> BoxFuture<'static, Stored<()>> {
        self.readers.as_ref().filter(|_| access == Access::Read).unwrap_or(&self.writer).submit(access, work)
    }
}

fn must_exist(path: &str) -> Result<(), Error> {
    if Path::new(path).is_file() {
        return Ok(());
    }
    Err(Error::new(format!("there is no database at {path}; name the server's with --database")))
}

pub(super) fn open(path: &str, create: bool) -> Result<Arc<dyn Store>, Error> {
    if !create {
        must_exist(path)?;
    } else if path != IN_MEMORY {
        super::create_private(Path::new(path));
    }
    let start = || -> Stored<SqliteStore> {
        let mut writer = Sqlite::for_writing(path, create)?;
        if path == IN_MEMORY {
            return Ok(SqliteStore {
                readers: None,
                writer: Pool::start(vec![writer], GROUP, None)?,
                _log: None,
            });
        }
        let readers = (0..READERS).map(|_| Sqlite::connect(path, false)).collect::<Stored<_>>()?;
        let file = if create { writer.hand_over_log()? } else { None };
        let (log, sync) =
            file.map(|file| Log::start(file, Sqlite::connect(path, false)?)).transpose()?.unzip();
        // Readers wait for a sync too, or they could show a round that a power cut then takes back.
        let readers = Some(Pool::start(readers, 1, sync.clone())?);
        Ok(SqliteStore { readers, writer: Pool::start(vec![writer], GROUP, sync)?, _log: log })
    };
    let store = start().map_err(|error| {
        Error::new(format!(
            "cannot open {path}: {error}; name an SQLite file in a folder that you can write to"
        ))
    })?;
    Ok(Arc::new(store))
}

pub(super) fn backup(path: &str, to: &Path) -> Result<(), Error> {
    must_exist(path)?;
    let copy = || -> Stored<()> {
        let target = to.to_string_lossy();
        Sqlite::connect(path, false)?.execute("VACUUM INTO ?1", &[Param::Text(&target)])?;
        let mut written = Sqlite::connect(&target, false)?;
        written.script("BEGIN")?;
        // Whoever restores the copy may forget to reseed it.
        crate::records::Seat::retire_all(&mut written)
            .map_err(|error| StoreError(format!("it is not a sound Oddsmith database ({error})")))?;
        written.script("COMMIT")?;
        let report = written.first("PRAGMA quick_check", &[])?;
        match report.as_ref().map(|row| row.text(0)).transpose()? {
            Some("ok") => Ok(()),
            fault => Err(StoreError(format!("the copy is damaged: {}", fault.unwrap_or_default()))),
        }
    };
    copy().map_err(|error| Error::new(format!("cannot back up {path}: {error}")))
}
