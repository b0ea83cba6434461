//! Writes one run to the store, and holds its lease.
//!
//! Everything is put into the next write, and one loop makes the writes in turn. So a checkpoint always has the events
//! that led to it, and no others.

use std::convert::Infallible;
use std::mem::take;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio::sync::{Notify, watch};
use tokio::time::timeout;
use yao_agent_loop::Saved;
use yao_journal::Cancellation;
use yao_store::{ChatCommit, LEASE_TIME, Lease, NewApproval, RunState, RunWrite};
use yao_types::{Audience, Body, Error, ErrorKind, Reader, Result, Room, RunEvent, RunStatus, StreamEnd};

use super::clock::WorkClock;
use super::demand::{Demand, When};
use super::shared::Shared;

const RENEWAL_INTERVAL: Duration = Duration::from_secs(2);
/// Tokens that come within this time of a write share the next.
const WRITE_INTERVAL: Duration = Duration::from_millis(40);
/// With this many events unwritten, the run waits for the store.
const MOST_UNWRITTEN: usize = 4096;

pub const WAS_WAITING: &str = "the run's server stopped while the run waited in memory for an approval, as it does \
    under a class agent, a workflow or ctx.agent; the call did not run";
const HAD_ACTED: &str = "the run's server stopped inside a hook or a class agent that had already acted on the \
    outside; the run has failed so that this is not done twice";

/// Until its run is stored, it only collects the events, in case it will be.
pub struct Keeper {
    pub shared: Arc<Shared>,
    pub when: When,
    pub clock: WorkClock,
    /// Held while the run begins or ends a wait in memory. True if the last that a client was told is a pause.
    pub is_paused: tokio::sync::Mutex<bool>,
    lease: OnceLock<Lease>,
    pending: Mutex<Pending>,
    has_news: Notify,
    is_awaited: Notify,
    written: watch::Sender<Written>,
}

#[derive(Default)]
struct Pending {
    write: RunWrite,
    /// Pauses and the end, each with the client that is told once it is written.
    ends: Vec<(StreamEnd, Option<Box<dyn Reader>>)>,
    /// How many writes have begun.
    begun: u64,
    next_seq: u64,
    /// How many events the run has up to and with its last pause.
    paused_at: u64,
    /// The next write has part of a pause, and must wait for the rest.
    is_incomplete: bool,
    is_awaited: bool,
    is_leaving: bool,
    /// The first write that says that the run has acted since its checkpoint.
    acted_in: Option<u64>,
    open_in_memory: Vec<NewApproval>,
}

struct Written {
    count: u64,
    /// When the last of them began.
    at: Instant,
    /// Why there will be no more.
    stop: Option<Error>,
}

impl Keeper {
    pub fn new(shared: Arc<Shared>, when: When, worked: Duration) -> Arc<Self> {
        let (is_paused, lease, pending, has_news, is_awaited) = Default::default();
        let written = watch::Sender::new(Written { count: 0, at: Instant::now(), stop: None });
        Arc::new(Self {
            shared,
            when,
            clock: WorkClock::new(worked),
            is_paused,
            lease,
            pending,
            has_news,
            is_awaited,
            written,
        })
    }

    /// For a run that is stored under `lease`, where it has `events` already.
    pub fn take_lease(&self, lease: Lease, events: u64) {
        self.pending.lock().next_seq += events;
        self.lease.get_or_init(|| lease);
        self.has_news.notify_one();
    }

    /// `None` until the run is stored.
    pub fn lease(&self) -> Option<&Lease> {
        self.lease.get()
    }

    pub fn demand(&self) -> Option<&Arc<Demand>> {
        if let When::Demanded(demand) = &self.when { Some(demand) } else { None }
    }

    /// Ends once the events so far are written.
    pub fn flush(&self) -> Saved {
        self.write(|_| {})
    }

    pub fn reader(self: &Arc<Self>) -> Box<dyn Reader> {
        Box::new(EventReader(self.clone()))
    }

    /// `covers_hooks` says that no hook is under way, so that going on from here would repeat nothing.
    pub fn checkpoint(&self, start: Option<String>, progress: String, covers_hooks: bool) -> Saved {
        self.write(|pending| {
            pending.push(RunEvent::new(Audience::Answer, Body::Checkpoint));
            (pending.write.start, pending.write.progress) = (start.or(pending.write.start.take()), Some(progress));
            if covers_hooks && pending.open_in_memory.is_empty() {
                pending.acted_in = None;
            }
        })
    }

    /// To be awaited before a script acts on the outside, so that it does not if the run is no longer this server's.
    /// With `bars_takeover`, the run fails if its server stops before the next checkpoint.
    pub fn before_acting(&self, bars_takeover: bool) -> Option<Saved> {
        self.lease()?;
        let acted_in = self.pending.lock().acted_in;
        let is_settled = {
            let written = self.written.borrow();
            let is_barred = acted_in.is_some_and(|number| number <= written.count);
            written.stop.is_none() && written.at.elapsed() < LEASE_TIME / 2 && (is_barred || !bars_takeover)
        };
        (!is_settled).then(|| {
            self.write(|pending| {
                if bars_takeover {
                    pending.note_acting();
                }
            })
        })
    }

    /// The approvals that the run waits for in memory.
    pub fn open_in_memory(&self) -> Vec<NewApproval> {
        self.pending.lock().open_in_memory.clone()
    }

    pub fn begin_wait(&self, approval: NewApproval) {
        let mut pending = self.pending.lock();
        pending.note_acting();
        pending.open_in_memory.push(approval);
    }

    /// Closes the approval too, unless it has been decided.
    pub fn end_wait(&self, approval_id: &str) {
        let mut pending = self.pending.lock();
        pending.open_in_memory.retain(|open| open.approval.id != approval_id);
        pending.write.withdrawn.push(approval_id.into());
        self.has_news.notify_one();
    }

    /// Stores the open approvals of a run whose pause is stored already.
    pub fn add_to_pause(&self) -> Saved {
        self.write(|pending| pending.write.approvals.clone_from(&pending.open_in_memory))
    }

    /// Holds the next write back until [`Keeper::pause`], which must follow with no await between.
    pub fn begin_pause(&self) {
        self.pending.lock().is_incomplete = true;
    }

    /// `end` has been through the journal. Unless the `approvals` wait in memory, this gives the lease up.
    pub fn pause(&self, end: Ending, approvals: Vec<NewApproval>) -> Saved {
        self.write(|pending| {
            let (at, in_memory) = (pending.paused_at, approvals.iter().any(|approval| approval.in_memory));
            pending.write.state = if in_memory { RunState::PausedInMemory { at } } else { RunState::Paused { at } };
            (pending.write.approvals, pending.is_incomplete) = (approvals, false);
            pending.add(end);
        })
    }

    pub fn end(&self, end: Ending, kept_for: Duration) -> Saved {
        self.write(|pending| {
            pending.push(RunEvent::new(Audience::Answer, Body::StreamEnd(Box::new(end.end.clone()))));
            pending.write.state = RunState::Ended { status: RunStatus::after(&end.end), kept_for };
            pending.add(end);
        })
    }

    /// Marks the failure that follows as no failure of the run, which another server will go on with.
    pub fn leave(&self) {
        self.pending.lock().is_leaving = true;
    }

    pub fn has_paused(&self) -> bool {
        self.pending.lock().paused_at > 0
    }

    pub fn is_leaving(&self) -> bool {
        self.pending.lock().is_leaving
    }

    pub fn hand_over(&self) -> Saved {
        self.write(|pending| pending.write.state = RunState::HandedOver)
    }

    /// Why nothing more can be written, if that is so.
    pub fn stop(&self) -> Option<Error> {
        self.written.borrow().stop.clone()
    }

    pub async fn until_kept(&self) {
        while self.lease().is_none() {
            self.has_news.notified().await;
        }
    }

    /// Makes the writes of a run that is kept. One that fails ends the work on this server; the lease then lapses, and the run is taken over.
    pub async fn keep_writing(
        &self,
        assistant_id: &str,
        cancellation: &Cancellation,
        tally: impl Fn() -> String,
    ) -> Infallible {
        while let Some(lease) = self.lease().filter(|_| self.stop().is_none()) {
            if let Err(error) = self.write_next(lease, assistant_id, &tally).await {
                cancellation.fail(error);
            }
            timeout(WRITE_INTERVAL, self.is_awaited.notified()).await.ok();
            timeout(RENEWAL_INTERVAL, self.has_news.notified()).await.ok();
        }
        std::future::pending().await
    }

    async fn write_next(&self, lease: &Lease, assistant_id: &str, tally: impl Fn() -> String) -> Result<()> {
        let (mut write, ends, count, is_awaited) = {
            let mut pending = self.pending.lock();
            if pending.is_incomplete {
                return Ok(());
            }
            pending.begun += 1;
            pending.write.obstacle = pending.obstacle().map(String::from);
            (take(&mut pending.write), take(&mut pending.ends), pending.begun, take(&mut pending.is_awaited))
        };
        write.tally = Some(tally());
        let only_renews = !is_awaited && write.events.is_empty() && write.withdrawn.is_empty();
        let is_last = !matches!(write.state, RunState::Unchanged | RunState::PausedInMemory { .. });

        let (at, result) = (Instant::now(), self.shared.store.write_run(lease, write).await);
        self.shared.watchers.wake(&lease.run_id);
        for (end, client) in ends {
            let end = match &result {
                Ok(()) => end,
                Err(error) => StreamEnd { error: Some(error.clone()), approvals: Vec::new(), ..end },
            };
            match client {
                Some(mut client) => client.read(&RunEvent::new(Audience::Answer, Body::StreamEnd(Box::new(end)))),
                None if result.is_ok() => self.shared.report(assistant_id, &end),
                None => {}
            }
        }
        match &result {
            Ok(()) => drop(self.written.send_replace(Written { count, at, stop: is_last.then(Error::cancelled) })),
            Err(error) if only_renews && error.kind == ErrorKind::Store => return Ok(()),
            Err(error) => self.written.send_modify(|written| written.stop = Some(error.clone())),
        }
        result
    }

    /// Changes the next write, and has it made at once.
    fn write(&self, change: impl FnOnce(&mut Pending)) -> Saved {
        let mut pending = self.pending.lock();
        change(&mut pending);
        pending.is_awaited = true;
        let (number, mut written) = (pending.begun + 1, self.written.subscribe());
        self.has_news.notify_one();
        self.is_awaited.notify_one();
        Box::pin(async move {
            let written = written.wait_for(|written| written.count >= number || written.stop.is_some()).await;
            let written = written.map_err(|_| Error::cancelled())?;
            written.stop.clone().filter(|_| written.count < number).map_or(Ok(()), Err)
        })
    }
}

/// A pause or the end of a run.
pub struct Ending {
    pub end: StreamEnd,
    pub commit: Option<ChatCommit>,
    pub client: Option<Box<dyn Reader>>,
}

impl Pending {
    fn push(&mut self, event: RunEvent<'static>) {
        self.write.events.push(RunEvent { seq: self.next_seq, ..event });
        self.next_seq += 1;
    }

    fn add(&mut self, Ending { end, commit, client }: Ending) {
        self.write.commits.extend(commit);
        self.ends.push((end, client));
    }

    fn note_acting(&mut self) {
        self.acted_in.get_or_insert(self.begun + 1);
    }

    fn obstacle(&self) -> Option<&'static str> {
        if self.open_in_memory.is_empty() { self.acted_in.map(|_| HAD_ACTED) } else { Some(WAS_WAITING) }
    }
}

struct EventReader(Arc<Keeper>);

impl Reader for EventReader {
    fn read(&mut self, event: &RunEvent<'_>) {
        if event.audience == Audience::Nobody && !event.stored {
            return;
        }
        let (keeper, mut pending) = (&self.0, self.0.pending.lock());
        // Most runs are never kept, so until one is, a token is only added to the text of the one before it. But a
        // stored response must be read again event for event.
        if let (None, Body::Token(token), Some(last)) = (keeper.lease(), &event.body, pending.write.events.last_mut())
            && keeper.demand().is_none_or(|demand| demand.outlives_client)
            && let Body::Token(earlier) = &mut last.body
            && (&earlier.message_id, last.audience) == (&token.message_id, event.audience)
        {
            return earlier.text.to_mut().push_str(&token.text);
        }
        pending.push(event.clone().into_owned());
        if matches!(event.body, Body::StreamEnd(_)) {
            pending.paused_at = pending.next_seq;
        }
        if keeper.lease().is_some() {
            keeper.has_news.notify_one();
        }
    }

    fn room(&self) -> Option<Room> {
        let is_behind = self.0.lease().is_some() && self.0.pending.lock().write.events.len() >= MOST_UNWRITTEN;
        let written = is_behind.then(|| self.0.flush())?;
        Some(Box::pin(async { drop(written.await) }))
    }
}
