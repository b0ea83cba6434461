//! SQLite, on threads of its own: one that writes, and a few that read beside it.

mod client;
mod job;
#[cfg(test)]
pub mod meter;

use std::path::Path;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender};
use yao_types::Result;

pub use client::Client;
use client::LOCK_TIMEOUT;
use job::{Job, finish};

use crate::fault::fault;
use crate::schema;
use crate::sql::{Connection, Work};

const IN_MEMORY: &str = ":memory:";

/// Enough that a long recall does not hold up the loading of chats.
const READERS: usize = 3;

/// The most writes that share one commit.
const LARGEST_GROUP: usize = 1024;

/// `FULL` syncs the log at every commit, so an acknowledged write outlives a power cut as well as a crash.
const WRITER_SETTINGS: &str = "
    PRAGMA synchronous = FULL;
    PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON;
    PRAGMA wal_autocheckpoint = 4000;
    PRAGMA journal_size_limit = 33554432;";

/// The threads end when this is dropped.
pub struct Sqlite {
    reads: Sender<Box<dyn Job>>,
    writes: Sender<Box<dyn Job>>,
}

impl Sqlite {
    pub async fn open(path: &str) -> Result<Self> {
        blocking(path, Self::start).await.map_err(|error| error.within(format_args!("cannot open the store {path}")))
    }

    pub async fn read<T: Send + 'static>(&self, work: impl Work<T>) -> Result<T> {
        job::submit(&self.reads, work).await
    }

    pub async fn write<T: Send + 'static>(&self, work: impl Work<T>) -> Result<T> {
        job::submit(&self.writes, work).await
    }

    fn start(path: &str) -> Result<Self> {
        let writer = open_writer(path)?;
        let (writes, queue) = crossbeam_channel::unbounded();
        spawn("store-writer", move || write_in_groups(writer, &queue))?;
        if path == IN_MEMORY {
            // No second connection can see that database.
            return Ok(Self { reads: writes.clone(), writes });
        }
        let (reads, queue) = crossbeam_channel::unbounded();
        for _ in 0..READERS {
            let (reader, queue) = (Connection::Sqlite(Client::open(path)?), queue.clone());
            spawn("store-reader", move || read_one_by_one(reader, &queue))?;
        }
        Ok(Self { reads, writes })
    }
}

/// On a connection of its own, because the others work only within transactions.
pub async fn checkpoint(path: &str) -> Result<()> {
    blocking(path, |path| Client::open(path)?.script("PRAGMA busy_timeout = 200; PRAGMA wal_checkpoint(TRUNCATE)"))
        .await
}

async fn blocking<T: Send + 'static>(path: &str, work: fn(&str) -> Result<T>) -> Result<T> {
    let path = path.to_owned();
    tokio::task::spawn_blocking(move || work(&path)).await.map_err(|error| fault(error.to_string()))?
}

fn spawn(name: &str, body: impl FnOnce() + Send + 'static) -> Result<()> {
    std::thread::Builder::new().name(name.to_owned()).spawn(body).map(drop).map_err(|error| fault(error.to_string()))
}

fn open_writer(path: &str) -> Result<Connection> {
    if path != IN_MEMORY {
        create_private_file(Path::new(path)).map_err(|error| fault(error.to_string()))?;
    }
    let mut sql = Connection::Sqlite(Client::open(path)?);
    let current = finish(schema::is_current(&mut sql))?;
    // When two processes create the store at once, SQLite fails one of them here without waiting.
    let deadline = Instant::now() + LOCK_TIMEOUT;
    while let Err(error) = finish(sql.script("PRAGMA journal_mode = WAL")) {
        if Instant::now() > deadline {
            return Err(error);
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    finish(sql.script(WRITER_SETTINGS))?;
    if !current {
        transaction(&mut sql, "BEGIN IMMEDIATE", |sql| finish(schema::migrate(sql)))?;
    }
    Ok(sql)
}

/// Chats are private, and SQLite gives its log the permissions of this file.
fn create_private_file(path: &Path) -> std::io::Result<()> {
    if path.exists() {
        return Ok(());
    }
    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder)?;
    }
    let mut options = std::fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.append(true).create(true).open(path).map(drop)
}

fn read_one_by_one(mut sql: Connection, queue: &Receiver<Box<dyn Job>>) {
    for mut job in queue {
        let outcome = transaction(&mut sql, "BEGIN", |sql| job.run(sql));
        job.answer(outcome);
    }
}

/// Whatever queued up during one commit shares the next, so the busier the store is, the fewer syncs a write costs.
fn write_in_groups(mut sql: Connection, queue: &Receiver<Box<dyn Job>>) {
    for first in queue {
        let mut waiting = std::iter::once(first).chain(queue.try_iter()).take(LARGEST_GROUP);
        let mut ran = Vec::new();
        let committed = transaction(&mut sql, "BEGIN IMMEDIATE", |sql| {
            waiting.by_ref().try_for_each(|mut job| {
                let isolated = run_isolated(sql, job.as_mut());
                ran.push((job, isolated.clone().flatten()));
                isolated.map(drop)
            })
        });
        if let Err(error) = &committed {
            // Gathered before any is answered, or a caller that tries again at once would get this same failure.
            ran.extend(waiting.map(|job| (job, Err(error.clone()))));
        }
        for (job, outcome) in ran {
            job.answer(outcome.and(committed.clone()));
        }
    }
}

/// Runs a job so that its failure (the inner result) undoes only its own changes. The outer one fails the group.
fn run_isolated(sql: &mut Connection, job: &mut dyn Job) -> Result<Result<()>> {
    finish(sql.execute("SAVEPOINT job", &[]))?;
    let outcome = job.run(sql);
    if let Err(error) = &outcome {
        // After some faults, such as a full disk, SQLite has already given up the whole transaction.
        finish(sql.execute("ROLLBACK TO job", &[])).map_err(|_| error.clone())?;
    }
    finish(sql.execute("RELEASE job", &[]))?;
    Ok(outcome)
}

fn transaction(sql: &mut Connection, begin: &str, body: impl FnOnce(&mut Connection) -> Result<()>) -> Result<()> {
    finish(sql.execute(begin, &[]))?;
    let outcome = body(sql).and_then(|()| finish(sql.execute("COMMIT", &[])));
    if outcome.is_err() {
        // This fails only if there is nothing left to roll back.
        finish(sql.execute("ROLLBACK", &[])).ok();
    }
    outcome
}
