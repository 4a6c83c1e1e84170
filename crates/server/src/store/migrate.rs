//! Versioned migrations. A released one never changes: append another.

use super::{Db, StoreError, Stored, params};

const MIGRATIONS: &[&str] = &[
    include_str!("migrations/001.sql"),
    include_str!("migrations/002.sql"),
    include_str!("migrations/003.sql"),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dialect {
    Sqlite,
    Postgres,
}

impl Dialect {
    /// `{id}` is text that sorts by its bytes; `{clustered}` keeps a table of small rows in its key's order.
    fn expand(self, migration: &str) -> String {
        let (id, clustered) = match self {
            Self::Sqlite => ("TEXT", "WITHOUT ROWID"),
            Self::Postgres => ("TEXT COLLATE \"C\"", ""),
        };
        migration.replace("{id}", id).replace("{clustered}", clustered)
    }
}

pub(crate) fn run(db: &mut dyn Db, dialect: Dialect, create: bool) -> Stored<()> {
    if dialect == Dialect::Postgres {
        // Servers that start together take turns.
        db.script("SELECT pg_advisory_xact_lock(8026372109548942452)")?;
    }
    db.script("CREATE TABLE IF NOT EXISTS migrations (version BIGINT PRIMARY KEY)")?;
    let latest = db.first("SELECT COALESCE(MAX(version), 0) FROM migrations", &[])?;
    let applied = latest.map_or(Ok(0), |row| row.int(0))?;
    if applied == 0 && !create {
        return Err(StoreError("it is not an Oddsmith database".into()));
    }
    if applied > MIGRATIONS.len() as i64 {
        let known = MIGRATIONS.len();
        return Err(StoreError(format!(
            "it has schema version {applied}, and this release knows up to {known}; use a newer release"
        )));
    }
    if applied < MIGRATIONS.len() as i64 && !create {
        return Err(StoreError("it is from an earlier release; `oddsmith serve` migrates it".into()));
    }
    for (version, migration) in (1i64..).zip(MIGRATIONS).filter(|(version, _)| *version > applied) {
        db.script(&dialect.expand(migration))?;
        db.execute("INSERT INTO migrations (version) VALUES (?1)", params![version])?;
    }
    Ok(())
}
