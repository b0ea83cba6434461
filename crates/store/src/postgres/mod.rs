//! Postgres, through a pool. Each write is a transaction of its own: the server groups their syncs.

mod address;
mod client;
mod options;
mod relay;
mod timeouts;
mod tls;

use deadpool_postgres::{ClientWrapper, Hook, HookError, Manager, Pool, PoolError, Runtime, TimeoutType};
use futures::{FutureExt, TryFutureExt};
use yao_types::{ErrorKind, Result};

use address::Address;
pub use client::Client;
use relay::Relay;
pub use relay::{Append, ChatDeletion, KeepDemand, Relayed, Sought};
use timeouts::WAIT_TIMEOUT;

use crate::fault::fault;
use crate::schema;
use crate::sql::{Connection, Work};

const CONNECTIONS: usize = 16;

/// A server that stalls in the middle of a write must not hold up the others for long.
const BEGIN: &str = "BEGIN ISOLATION LEVEL READ COMMITTED;
    SET LOCAL lock_timeout = '10s'; SET LOCAL idle_in_transaction_session_timeout = '30s'";

const BEGIN_READING: &str =
    "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL idle_in_transaction_session_timeout = '30s'";

/// Every frequent statement has an index made for it. While a table's statistics lag behind its growth, the planner
/// would rather read and sort a whole chat than take its newest rows from that index.
const SESSION: &str = "SET enable_seqscan = off; SET enable_bitmapscan = off; SET jit = off";

pub struct Postgres {
    address: Address,
    pool: Pool,
    relay: Relay,
}

impl Postgres {
    pub async fn open(url: &str) -> Result<Self> {
        let address = Address::parse(url).map_err(|error| error.within("cannot use the store's URL"))?;
        let place = format!("cannot open the store {address}");
        Self::connect(address).await.map_err(|error| error.within(place))
    }

    async fn connect(address: Address) -> Result<Self> {
        let pool = Pool::builder(Manager::new(address.config.clone(), address.tls.clone()))
            .max_size(CONNECTIONS)
            .create_timeout(Some(address.connect_timeout()))
            .wait_timeout(Some(WAIT_TIMEOUT))
            .runtime(Runtime::Tokio1)
            .post_create(Hook::async_fn(|client: &mut ClientWrapper, _| {
                let configured = client::in_time(client.batch_execute(SESSION));
                configured.map_err(|error| HookError::message(error.message)).boxed()
            }))
            .build()
            .map_err(|error| fault(error.to_string()))?;
        let postgres = Self { address, pool, relay: Relay::default() };
        if !postgres.read(|sql| schema::is_current(sql).boxed()).await? {
            postgres.write(|sql| schema::migrate(sql).boxed()).await?;
        }
        Ok(postgres)
    }

    pub async fn read<T>(&self, work: impl Work<T>) -> Result<T> {
        let mut sql = checkout(&self.pool).await?;
        let outcome = work(&mut sql).await;
        release(sql, &outcome);
        outcome
    }

    pub async fn read_at_one_time<T: Send + 'static>(&self, work: impl Work<T>) -> Result<T> {
        self.in_transaction(BEGIN_READING, work).await
    }

    pub async fn write<T: Send + 'static>(&self, work: impl Work<T>) -> Result<T> {
        self.in_transaction(BEGIN, work).await
    }

    async fn in_transaction<T: Send + 'static>(&self, begin: &'static str, work: impl Work<T>) -> Result<T> {
        let pool = self.pool.clone();
        // In a task, so that a caller that leaves cannot put a half-finished transaction back in the pool.
        let task = tokio::spawn(async move {
            let mut sql = checkout(&pool).await?;
            let outcome = transaction(&mut sql, begin, work).await;
            release(sql, &outcome);
            outcome
        });
        task.await.map_err(|error| fault(format!("the store's work did not finish: {error}")))?
    }
}

async fn checkout(pool: &Pool) -> Result<Connection> {
    match pool.get().await {
        Ok(pooled) => Ok(Connection::Postgres(Box::new(Client(pooled)))),
        Err(PoolError::Backend(error)) => Err(client::explain(error)),
        Err(PoolError::Timeout(TimeoutType::Wait)) => {
            Err(fault("the store is too busy: no Postgres connection is free"))
        }
        Err(error) => Err(fault(format!("the store cannot reach Postgres: {error}"))),
    }
}

async fn transaction<T>(sql: &mut Connection, begin: &str, work: impl Work<T>) -> Result<T> {
    sql.script(begin).await?;
    let outcome = work(sql).await;
    match &outcome {
        Ok(_) => sql.script("COMMIT").await?,
        // The connection is about to be closed, which rolls back.
        Err(error) if error.kind == ErrorKind::Store => {}
        Err(_) => sql.script("ROLLBACK").await?,
    }
    outcome
}

/// After a fault the connection's state is unknown, so it is closed and the pool makes a new one.
fn release<T>(sql: Connection, outcome: &Result<T>) {
    if let (Connection::Postgres(client), Err(error)) = (sql, outcome)
        && error.kind == ErrorKind::Store
    {
        drop(deadpool_postgres::Object::take(client.0));
    }
}

/// Runs a statement without making the schema first.
#[cfg(test)]
pub async fn administer(url: &str, statement: &str) {
    let Address { config, tls } = Address::parse(url).unwrap();
    let (client, connection) = config.connect(tls).await.unwrap();
    tokio::spawn(connection);
    client.batch_execute(statement).await.unwrap();
}
