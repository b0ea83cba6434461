//! For tests: how much work SQLite has done on this thread, as its machine's steps and the bytes that went in and out.

use std::cell::Cell;

use rusqlite::types::ValueRef;
use rusqlite::{Statement, StatementStatus};

thread_local! {
    pub static WORK: Cell<i64> = const { Cell::new(0) };
}

pub fn count_run(statement: &Statement) {
    let sent = statement.expanded_sql().map_or(0, |sql| sql.len() as i64);
    WORK.set(WORK.get() + sent + i64::from(statement.reset_status(StatementStatus::VmStep)));
}

pub fn count_read(value: ValueRef) {
    WORK.set(WORK.get() + value.as_bytes().map_or(8, |bytes| bytes.len() as i64));
}
