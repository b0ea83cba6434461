//! Opens a store, and sends each piece of work to its back end.

use std::future::Future;
use std::sync::Arc;

use tokio::sync::OnceCell;
use yao_types::Result;

use crate::fault::fault;
use crate::postgres::{Postgres, Relayed};
use crate::sql::Work;
use crate::sqlite::{self, Sqlite};

/// A handle to the store; clones share it.
///
/// A fault of the database is `ErrorKind::Store`, and the next call tries afresh. What belongs to somebody else is
/// `ErrorKind::NotFound`, like what does not exist. A write is atomic, is on disk when it returns, and goes ahead
/// even if its caller stops waiting.
#[derive(Clone)]
pub struct Store(Arc<Shared>);

struct Shared {
    location: String,
    backend: OnceCell<Backend>,
}

enum Backend {
    Sqlite(Sqlite),
    Postgres(Box<Postgres>),
}

impl Store {
    /// Opens a file's path, `:memory:` or a `postgres://` URL, and brings its schema up to date.
    pub async fn open(location: &str) -> Result<Self> {
        let store = Self::lazy(location);
        store.backend().await?;
        Ok(store)
    }

    /// Opens on first use, so that a command that stores nothing creates nothing.
    pub fn lazy(location: &str) -> Self {
        Self(Arc::new(Shared { location: location.to_owned(), backend: OnceCell::new() }))
    }

    /// False for a SQLite file that nothing has made yet.
    pub fn exists(&self) -> bool {
        let Shared { location, backend } = &*self.0;
        backend.initialized() || location.contains("://") || std::path::Path::new(location).exists()
    }

    /// Moves SQLite's log into the main file, so that a copy of a stopped server's file is complete.
    pub async fn checkpoint(&self) -> Result<()> {
        match self.0.backend.get() {
            Some(Backend::Sqlite(_)) => sqlite::checkpoint(&self.0.location).await,
            Some(Backend::Postgres(_)) | None => Ok(()),
        }
    }

    /// Takes what other servers relay, until it is dropped. `deliver` says whether the run is here.
    /// Only Postgres is shared by servers, so on SQLite this ends at once.
    pub async fn serve_relayed(&self, deliver: impl Fn(Relayed) -> bool + Send + Sync) -> Result<()> {
        if let Backend::Postgres(postgres) = self.backend().await? {
            postgres.serve_relayed(deliver).await;
        }
        Ok(())
    }

    /// Offers `relayed` to every server on this store, and says whether one of them holds the run.
    /// The answers arrive through [`Store::serve_relayed`], which must be running.
    pub async fn relay(&self, relayed: Relayed) -> Result<bool> {
        match self.backend().await? {
            Backend::Sqlite(_) => Ok(false),
            Backend::Postgres(postgres) => postgres.relay(relayed).await,
        }
    }

    pub(crate) async fn read<T: Send + 'static>(&self, work: impl Work<T>) -> Result<T> {
        match self.backend().await? {
            Backend::Sqlite(sqlite) => sqlite.read(work).await,
            Backend::Postgres(postgres) => boxed(postgres.read(work)).await,
        }
    }

    /// Like [`Store::read`], and all its statements see the same writes.
    pub(crate) async fn read_at_one_time<T: Send + 'static>(&self, work: impl Work<T>) -> Result<T> {
        match self.backend().await? {
            Backend::Sqlite(sqlite) => sqlite.read(work).await,
            Backend::Postgres(postgres) => boxed(postgres.read_at_one_time(work)).await,
        }
    }

    pub(crate) async fn write<T: Send + 'static>(&self, work: impl Work<T>) -> Result<T> {
        match self.backend().await? {
            Backend::Sqlite(sqlite) => sqlite.write(work).await,
            Backend::Postgres(postgres) => boxed(postgres.write(work)).await,
        }
    }

    async fn backend(&self) -> Result<&Backend> {
        self.0.backend.get_or_try_init(|| boxed(Backend::open(&self.0.location))).await
    }
}

impl Backend {
    async fn open(location: &str) -> Result<Self> {
        match location.split_once("://") {
            None => Sqlite::open(location).await.map(Self::Sqlite),
            Some(("postgres" | "postgresql", _)) => Ok(Self::Postgres(Box::new(Postgres::open(location).await?))),
            // The rest of the URL may hold a password.
            Some((scheme, _)) => Err(fault(format!("the store is a path or a postgres:// URL, not {scheme}://"))),
        }
    }
}

/// Keeps a large future out of its caller's, which every open request holds in memory.
fn boxed<'a, T>(future: impl Future<Output = T> + Send + 'a) -> futures::future::BoxFuture<'a, T> {
    Box::pin(future)
}
