//! How long the store waits for Postgres.

use std::time::Duration;

pub const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);

/// For a free connection, and for the answer to a statement.
pub const WAIT_TIMEOUT: Duration = Duration::from_secs(20);
