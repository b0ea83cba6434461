//! The schema's version, and the steps that lead to it.

use yao_types::Result;

use crate::fault::fault;
use crate::sql::{Connection, Dialect};

/// A store at version N has had the first N steps. A released step never changes: add another.
pub const MIGRATIONS: &[&str] = &[
    include_str!("../migrations/1.sql"),
    include_str!("../migrations/2.sql"),
    include_str!("../migrations/3.sql"),
    include_str!("../migrations/4.sql"),
    include_str!("../migrations/5.sql"),
    include_str!("../migrations/6.sql"),
    include_str!("../migrations/7.sql"),
    include_str!("../migrations/8.sql"),
    include_str!("../migrations/9.sql"),
];

/// Whether the store needs no migration. It only reads, so a store from a newer release is refused untouched.
pub async fn is_current(sql: &mut Connection) -> Result<bool> {
    Ok(version(sql, MIGRATIONS).await? == MIGRATIONS.len())
}

/// Brings the store up to date, within the caller's transaction.
pub async fn migrate(sql: &mut Connection) -> Result<()> {
    apply(sql, MIGRATIONS).await
}

pub async fn apply(sql: &mut Connection, steps: &[&str]) -> Result<()> {
    // Servers that start together take turns, and all but the first find nothing left to do.
    sql.lock(&["schema"]).await?;
    let dialect = sql.dialect();
    for step in steps.iter().skip(version(sql, steps).await?) {
        sql.script(&dialect.schema(step)).await?;
    }
    let version = steps.len();
    let record = match dialect {
        Dialect::Sqlite => format!("PRAGMA user_version = {version}"),
        Dialect::Postgres => format!(
            "CREATE TABLE IF NOT EXISTS schema_version (version BIGINT NOT NULL);
             DELETE FROM schema_version;
             INSERT INTO schema_version VALUES ({version})"
        ),
    };
    sql.script(&record).await
}

async fn version(sql: &mut Connection, steps: &[&str]) -> Result<usize> {
    let found = match sql.dialect() {
        Dialect::Sqlite => sql.integer("PRAGMA user_version", &[]).await?,
        Dialect::Postgres if !has_table(sql, "schema_version").await? => 0,
        Dialect::Postgres => sql.integer("SELECT coalesce(max(version), 0) FROM schema_version", &[]).await?,
    };
    let known = steps.len();
    usize::try_from(found).ok().filter(|version| *version <= known).ok_or_else(|| {
        fault(format!(
            "it was written by a newer release of yao-agent (schema version {found}; this release knows {known}). \
             Upgrade yao-agent, or name another store"
        ))
    })
}

/// Makes the table of vectors. It is no migration, so that a Postgres without pgvector can serve everything else.
///
/// Call it before the write touches `entries`. Making the table waits for every write that has, so two would deadlock.
pub async fn ensure_vectors(sql: &mut Connection) -> Result<()> {
    if has_table(sql, "vectors").await? {
        return Ok(());
    }
    sql.lock(&["schema"]).await?;
    if has_table(sql, "vectors").await? {
        return Ok(());
    }
    let table = |vector: &str| {
        format!(
            "CREATE TABLE vectors (
                 shelf BIGINT NOT NULL, slot BIGINT NOT NULL, vector {vector} NOT NULL,
                 PRIMARY KEY (shelf, slot), FOREIGN KEY (shelf, slot) REFERENCES entries ON DELETE CASCADE)"
        )
    };
    match sql.dialect() {
        Dialect::Sqlite => sql.script(&table("BLOB")).await,
        Dialect::Postgres => {
            let needs = "ranking by embeddings needs pgvector in this database (CREATE EXTENSION vector)";
            sql.script("CREATE EXTENSION IF NOT EXISTS vector").await.map_err(|error| error.within(needs))?;
            sql.script(&table("vector")).await?;
            // A recall reads every vector of a dataset, which is much quicker while they stay in their rows.
            sql.script("ALTER TABLE vectors ALTER vector SET STORAGE MAIN").await
        }
    }
}

async fn has_table(sql: &mut Connection, name: &str) -> Result<bool> {
    let count = match sql.dialect() {
        Dialect::Sqlite => "SELECT count(*) FROM sqlite_schema WHERE name = ?1",
        Dialect::Postgres => "SELECT count(*) FROM pg_tables WHERE schemaname = current_schema() AND tablename = ?1",
    };
    Ok(sql.integer(count, &[name.into()]).await? > 0)
}
