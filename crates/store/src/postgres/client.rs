//! One pooled Postgres connection.

use std::error::Error as _;

use futures::TryStreamExt;
use futures::stream::FuturesOrdered;
use tokio_postgres::Statement;
use tokio_postgres::types::{ToSql, Type};
use yao_types::{Error, Result};

use super::timeouts::WAIT_TIMEOUT;
use crate::fault::fault;
use crate::sql::{Cell, Param, Record, collect_records};

/// How many statements are sent before waiting for their answers.
const PIPELINE: usize = 500;

pub struct Client(pub(super) deadpool_postgres::Object);

impl Client {
    pub async fn query(&self, sql: &str, params: &[Param<'_>]) -> Result<Vec<Record>> {
        let statement = self.prepare(sql, params).await?;
        let values: Vec<_> = params.iter().map(|param| typed(param).1).collect();
        let rows = in_time(self.0.query(&statement, &values)).await?;
        collect_records(rows.into_iter().map(|row| cells(&row).map_err(explain)))
    }

    pub async fn execute_each<const N: usize>(&self, sql: &str, sets: &[[Param<'_>; N]]) -> Result<()> {
        let Some(first) = sets.first() else { return Ok(()) };
        let statement = self.prepare(sql, first).await?;
        for sets in sets.chunks(PIPELINE) {
            // Each statement is sent when it is first polled, and these are first polled in order.
            let mut sent = FuturesOrdered::new();
            for params in sets {
                let values: Vec<_> = params.iter().map(|param| typed(param).1).collect();
                let statement = &statement;
                sent.push_back(async move { self.0.execute(statement, &values).await });
            }
            in_time(sent.try_collect::<Vec<_>>()).await?;
        }
        Ok(())
    }

    pub async fn script(&self, sql: &str) -> Result<()> {
        in_time(self.0.batch_execute(sql)).await
    }

    async fn prepare(&self, sql: &str, params: &[Param<'_>]) -> Result<Statement> {
        let types: Vec<_> = params.iter().map(|param| typed(param).0).collect();
        in_time(self.0.prepare_typed_cached(&sql.replace('?', "$"), &types)).await
    }
}

fn typed<'a>(param: &'a Param) -> (Type, &'a (dyn ToSql + Sync)) {
    match param {
        Param::Integer(integer) => (Type::INT8, integer),
        Param::Text(text) => (Type::TEXT, text),
        Param::Bytes(bytes) => (Type::BYTEA, bytes),
        Param::Vector(vector) => (Type::FLOAT4_ARRAY, vector),
        Param::Integers(list) => (Type::INT8_ARRAY, list),
        Param::Texts(list) => (Type::TEXT_ARRAY, list),
    }
}

fn cells(row: &tokio_postgres::Row) -> Result<Vec<Cell>, tokio_postgres::Error> {
    let cells = row.columns().iter().enumerate().map(|(index, column)| {
        let cell = match *column.type_() {
            Type::INT4 => row.try_get::<_, Option<i32>>(index)?.map(|integer| Cell::Integer(integer.into())),
            Type::INT8 => row.try_get::<_, Option<_>>(index)?.map(Cell::Integer),
            Type::FLOAT8 => row.try_get::<_, Option<_>>(index)?.map(Cell::Real),
            Type::BYTEA => row.try_get::<_, Option<_>>(index)?.map(Cell::Bytes),
            _ => row.try_get::<_, Option<_>>(index)?.map(Cell::Text),
        };
        Ok(cell.unwrap_or(Cell::Null))
    });
    cells.collect()
}

/// A connection that was cut without a word would otherwise wait for ever.
pub(super) async fn in_time<T>(answer: impl Future<Output = Result<T, tokio_postgres::Error>>) -> Result<T> {
    match tokio::time::timeout(WAIT_TIMEOUT, answer).await {
        Ok(answer) => answer.map_err(explain),
        Err(_) => Err(fault(format!("the store got no answer from Postgres in {} s", WAIT_TIMEOUT.as_secs()))),
    }
}

pub(super) fn explain(error: tokio_postgres::Error) -> Error {
    fault(match error.as_db_error() {
        // Not its detail, which may quote a row.
        Some(refusal) => format!("the store failed in Postgres: {}", refusal.message()),
        None => format!("the store cannot reach Postgres: {}", with_cause(&error)),
    })
}

pub(super) fn with_cause(error: &tokio_postgres::Error) -> String {
    error.source().map_or_else(|| error.to_string(), |cause| format!("{error}: {cause}"))
}
