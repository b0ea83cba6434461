//! One SQLite connection. Every call blocks, so it belongs to one of the store's threads.

use std::time::Duration;

use rusqlite::types::{Null, ValueRef};
use rusqlite::{ErrorCode, OpenFlags, Statement};
use yao_types::{Error, Result};

use crate::fault::fault;
use crate::sql::{Cell, Param, Record, collect_records};

/// How long to wait for another process's lock.
pub const LOCK_TIMEOUT: Duration = Duration::from_secs(5);

pub struct Client(rusqlite::Connection);

impl Client {
    pub fn open(path: &str) -> Result<Self> {
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let open = || {
            register_sqlite_vec()?;
            let connection = rusqlite::Connection::open_with_flags(path, flags)?;
            connection.busy_timeout(LOCK_TIMEOUT)?;
            connection.set_prepared_statement_cache_capacity(64);
            connection.execute_batch("PRAGMA temp_store = MEMORY")?;
            Ok(Self(connection))
        };
        open().map_err(explain)
    }

    pub fn query(&self, sql: &str, params: &[Param]) -> Result<Vec<Record>> {
        let mut statement = self.0.prepare_cached(sql).map_err(explain)?;
        bind(&mut statement, params).map_err(explain)?;
        let columns = statement.column_count();
        let cells = |row: &rusqlite::Row| (0..columns).map(|index| row.get_ref(index).map(cell)).collect();
        let records = collect_records(statement.raw_query().mapped(|row| cells(row)).map(|row| row.map_err(explain)));
        #[cfg(test)]
        super::meter::count_run(&statement);
        records
    }

    pub fn execute_each<const N: usize>(&self, sql: &str, sets: &[[Param; N]]) -> Result<()> {
        let mut statement = self.0.prepare_cached(sql).map_err(explain)?;
        for params in sets {
            bind(&mut statement, params).and_then(|()| statement.raw_execute()).map_err(explain)?;
            #[cfg(test)]
            super::meter::count_run(&statement);
        }
        Ok(())
    }

    pub fn script(&self, sql: &str) -> Result<()> {
        self.0.execute_batch(sql).map_err(explain)
    }
}

#[expect(unsafe_code, reason = "a statically linked extension has no safe way in")]
fn register_sqlite_vec() -> rusqlite::Result<()> {
    use rusqlite::auto_extension::{RawAutoExtension, register_auto_extension};

    // SAFETY: the C function has an extension's signature, though its crate declares it without parameters. It opens
    // no database, and registering it twice does nothing.
    unsafe {
        let init = std::mem::transmute::<unsafe extern "C" fn(), RawAutoExtension>(sqlite_vec::sqlite3_vec_init);
        register_auto_extension(init)
    }
}

fn bind(statement: &mut Statement, params: &[Param]) -> rusqlite::Result<()> {
    (1..).zip(params).try_for_each(|(number, param): (usize, _)| match param {
        Param::Integer(integer) => statement.raw_bind_parameter(number, integer),
        Param::Text(Some(text)) => statement.raw_bind_parameter(number, text.as_ref()),
        Param::Text(None) => statement.raw_bind_parameter(number, Null),
        Param::Bytes(bytes) => statement.raw_bind_parameter(number, bytes),
        Param::Vector(vector) => {
            statement.raw_bind_parameter(number, vector.iter().flat_map(|x| x.to_le_bytes()).collect::<Vec<_>>())
        }
        Param::Integers(list) => statement.raw_bind_parameter(number, serde_json::to_string(list).ok()),
        Param::Texts(list) => statement.raw_bind_parameter(number, serde_json::to_string(list).ok()),
    })
}

fn cell(value: ValueRef) -> Cell {
    #[cfg(test)]
    super::meter::count_read(value);
    match value {
        ValueRef::Null => Cell::Null,
        ValueRef::Integer(integer) => Cell::Integer(integer),
        ValueRef::Real(real) => Cell::Real(real),
        ValueRef::Text(text) => str::from_utf8(text).map_or(Cell::Null, |text| Cell::Text(text.to_owned())),
        ValueRef::Blob(bytes) => Cell::Bytes(bytes.to_vec()),
    }
}

fn explain(error: rusqlite::Error) -> Error {
    fault(match error.sqlite_error_code() {
        Some(ErrorCode::DatabaseBusy) => "the store's file is locked by another process".to_owned(),
        Some(ErrorCode::DiskFull) => "the store's disk is full".to_owned(),
        Some(ErrorCode::SystemIoFailure) => format!("the store's disk is full or failing: {error}"),
        _ => format!("the store failed: {error}"),
    })
}
