//! PostgreSQL, for any number of servers. A lock on the player's row orders their transactions.

use std::collections::HashMap;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use futures_util::future::BoxFuture;
use postgres::types::private::BytesMut;
use postgres::types::{IsNull, ToSql, Type, to_sql_checked};
use postgres::{Client, Statement};

use super::pool::{Connection, Pool, attempt};
use super::postgres_url::Target;
use super::{Access, Cell, Db, Param, Row, Store, StoreError, Stored, Work};
use crate::Error;

const WRITERS: usize = 12;
const READERS: usize = 2;

/// A server that hangs must not hold a player's lock for good, and no commit may be acknowledged early.
const SETTINGS: &str = "
    SET lock_timeout = '30s';
    SET idle_in_transaction_session_timeout = '20s';
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'";

impl From<postgres::Error> for StoreError {
    fn from(error: postgres::Error) -> Self {
        // A database error's detail can quote a row, and rows hold seeds.
        Self(match (error.as_db_error(), std::error::Error::source(&error)) {
            (Some(error), _) => error.message().into(),
            (None, Some(cause)) => format!("{error}: {cause}"),
            (None, None) => error.to_string(),
        })
    }
}

impl ToSql for Param<'_> {
    fn to_sql(
        &self,
        ty: &Type,
        out: &mut BytesMut,
    ) -> Result<IsNull, Box<dyn std::error::Error + Sync + Send>> {
        match self {
            Param::Null => Ok(IsNull::Yes),
            Param::Int(number) => number.to_sql_checked(ty, out),
            Param::Text(text) => text.to_sql_checked(ty, out),
        }
    }

    fn accepts(_: &Type) -> bool {
        true
    }

    to_sql_checked!();
}

struct Link {
    client: Client,
    statements: HashMap<&'static str, Statement>,
    /// Set once a statement fails: PostgreSQL then answers a `COMMIT` by rolling back, with no error.
    has_failed: bool,
}

impl Link {
    fn connect(target: &Target) -> Stored<Self> {
        let mut client = target.connect()?;
        client.batch_execute(SETTINGS)?;
        Ok(Self { client, statements: HashMap::new(), has_failed: false })
    }

    fn run<T>(
        &mut self,
        sql: &'static str,
        params: &[Param],
        send: impl FnOnce(&mut Client, &Statement, &[&(dyn ToSql + Sync)]) -> Result<T, postgres::Error>,
    ) -> Stored<T> {
        let result = (|| {
            if !self.statements.contains_key(sql) {
                let text = sql.replace('?', "$").replace("/*", "").replace("*/", "");
                self.statements.insert(sql, self.client.prepare(&text)?);
            }
            let params: Vec<_> = params.iter().map(|param| param as _).collect();
            Ok(send(&mut self.client, &self.statements[sql], &params)?)
        })();
        self.has_failed |= result.is_err();
        result
    }
}

impl Db for Link {
    fn execute(&mut self, sql: &'static str, params: &[Param]) -> Stored<u64> {
        self.run(sql, params, |client, statement, params| client.execute(statement, params))
    }

    fn query(&mut self, sql: &'static str, params: &[Param]) -> Stored<Vec<Row>> {
        let rows = self.run(sql, params, |client, statement, params| client.query(statement, params))?;
        let cell = |row: &postgres::Row, column: usize| -> Stored<Cell> {
            let cell = if *row.columns()[column].type_() == Type::INT8 {
                row.try_get::<_, Option<i64>>(column)?.map(Cell::Int)
            } else {
                row.try_get::<_, Option<String>>(column)?.map(Cell::Text)
            };
            Ok(cell.unwrap_or(Cell::Null))
        };
        let cells =
            |row: &postgres::Row| (0..row.len()).map(|column| cell(row, column)).collect::<Stored<_>>();
        rows.iter().map(|row| cells(row).map(Row)).collect()
    }

    fn script(&mut self, sql: &str) -> Stored<()> {
        let result = self.client.batch_execute(sql);
        self.has_failed |= result.is_err();
        Ok(result?)
    }
}

/// A connection that is made when it is first needed, and again after it breaks.
struct Reconnecting {
    target: Target,
    link: Option<Link>,
}

impl Connection for Reconnecting {
    fn commit(&mut self, access: Access, batch: Vec<Work>) -> Stored<()> {
        let begin = match access {
            Access::Read => "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
            Access::Write => "BEGIN ISOLATION LEVEL READ COMMITTED",
        };
        for work in batch {
            let mut link = match self.link.take().and_then(|mut link| link.script(begin).ok().map(|()| link))
            {
                Some(link) => link,
                None => Link::connect(&self.target).and_then(|mut link| link.script(begin).map(|()| link))?,
            };
            let keep = attempt(work, &mut link);
            if std::mem::take(&mut link.has_failed) && keep {
                return Err(StoreError("a statement failed, so its transaction was rolled back".into()));
            }
            link.script(if keep { "COMMIT" } else { "ROLLBACK" })?;
            self.link = Some(link);
        }
        Ok(())
    }
}

struct PostgresStore {
    readers: Pool,
    writers: Pool,
}

impl Store for PostgresStore {
    fn submit(&self, access: Access, work: Work) -> BoxFuture<'static, Stored<()>> {
        if access == Access::Read { &self.readers } else { &self.writers }.submit(access, work)
    }
}

pub(super) fn open(url: &str) -> Result<Arc<dyn Store>, Error> {
    let target = Target::parse(url)?;
    let pool = |size| {
        Pool::start((0..size).map(|_| Reconnecting { target: target.clone(), link: None }).collect(), 1, None)
    };
    Ok(Arc::new(PostgresStore { readers: pool(READERS)?, writers: pool(WRITERS)? }))
}

pub(super) fn backup(url: &str, to: &Path) -> Result<(), Error> {
    let mut command = Command::new("pg_dump");
    Target::parse(url)?.pass_to(&mut command);
    command.args(["--format=custom", "--no-password", "--file"]).arg(to);
    let output = command.output().map_err(|error| {
        Error::new(format!("cannot run pg_dump: {error}; install PostgreSQL's client programs"))
    })?;
    if output.status.success() {
        return Ok(());
    }
    Err(Error::new(format!("pg_dump failed: {}", String::from_utf8_lossy(&output.stderr).trim())))
}
