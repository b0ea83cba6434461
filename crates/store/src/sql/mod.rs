//! One connection type over both databases, so that each statement is written once.
//!
//! Statements number their parameters `?1`, `?2`… The few words on which the two differ are in [`Dialect`].

mod dialect;
mod records;
mod value;

use futures::future::BoxFuture;
use yao_types::Result;

pub use dialect::Dialect;
pub use records::collect_records;
pub use value::{Cell, Json, Key, Param, Record};

use crate::{postgres, sqlite};

/// The parameters of one statement, from anything that converts to a [`Param`].
macro_rules! params {
    ($($value:expr),* $(,)?) => { [$($crate::sql::Param::from($value)),*] };
}
pub(crate) use params;

/// Something to do with a connection. It awaits nothing else: on SQLite it runs to its end on a store thread.
pub trait Work<T>: for<'a> FnOnce(&'a mut Connection) -> BoxFuture<'a, Result<T>> + Send + 'static {}

impl<T, F> Work<T> for F where F: for<'a> FnOnce(&'a mut Connection) -> BoxFuture<'a, Result<T>> + Send + 'static {}

pub enum Connection {
    Sqlite(sqlite::Client),
    Postgres(Box<postgres::Client>),
}

impl Connection {
    pub fn dialect(&self) -> Dialect {
        match self {
            Self::Sqlite(_) => Dialect::Sqlite,
            Self::Postgres(_) => Dialect::Postgres,
        }
    }

    pub async fn query(&mut self, sql: &str, params: &[Param<'_>]) -> Result<Vec<Record>> {
        match self {
            Self::Sqlite(client) => client.query(sql, params),
            Self::Postgres(client) => Box::pin(client.query(sql, params)).await,
        }
    }

    pub async fn first(&mut self, sql: &str, params: &[Param<'_>]) -> Result<Option<Record>> {
        Ok(self.query(sql, params).await?.into_iter().next())
    }

    /// The result of a statement that always gives one integer.
    pub async fn integer(&mut self, sql: &str, params: &[Param<'_>]) -> Result<i64> {
        self.first(sql, params).await?.unwrap_or_default().take()
    }

    pub async fn execute(&mut self, sql: &str, params: &[Param<'_>]) -> Result<()> {
        self.query(sql, params).await.map(drop)
    }

    /// Runs one statement for each set of parameters, in order, without a round trip for each.
    pub async fn execute_each<const N: usize>(&mut self, sql: &str, sets: &[[Param<'_>; N]]) -> Result<()> {
        match self {
            Self::Sqlite(client) => client.execute_each(sql, sets),
            Self::Postgres(client) => Box::pin(client.execute_each(sql, sets)).await,
        }
    }

    /// Runs several statements that have no parameters.
    pub async fn script(&mut self, sql: &str) -> Result<()> {
        match self {
            Self::Sqlite(client) => client.script(sql),
            Self::Postgres(client) => Box::pin(client.script(sql)).await,
        }
    }

    /// Until this write ends, holds off every other that locks the same name, on any server.
    pub async fn lock(&mut self, name: &[&str]) -> Result<()> {
        match self.dialect() {
            // SQLite has one writer at a time.
            Dialect::Sqlite => Ok(()),
            Dialect::Postgres => {
                let name = name.join("/");
                self.execute("SELECT 1 FROM pg_advisory_xact_lock(hashtextextended(?1, 0))", &params![&name]).await
            }
        }
    }
}
