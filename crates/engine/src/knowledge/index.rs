//! One index: the task that keeps it up to date, and how long a search waits for that.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::{Instant, sleep, timeout, timeout_at};
use tokio_util::task::AbortOnDropHandle;
use yao_types::{Error, Result};

use super::job::{Job, Shared};
use super::{vectors, words};

/// After the words of the first index. Embedding a large folder takes minutes, and words alone find a lot.
const WAIT_FOR_VECTORS: Duration = Duration::from_secs(30);
/// Enough for the search that follows a save to find it.
const WAIT_FOR_CHANGES: Duration = Duration::from_millis(500);
const FIRST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_secs(300);

pub struct Index {
    state: watch::Sender<State>,
    has_started_over: AtomicBool,
    _task: AbortOnDropHandle<()>,
}

struct State {
    /// The task begins again when this is another `Arc`.
    job: Arc<Job>,
    stage: Stage,
    /// Until when searches wait for the job to end. `None` while they have no index to go on with.
    wait_until: Option<Instant>,
}

enum Stage {
    Working,
    /// At the words. The task will try again.
    Failed(Error),
    /// As far as it can be for now.
    Done,
}

impl Index {
    pub fn start(shared: Arc<Shared>, job: Job) -> Self {
        let state = watch::Sender::new(State { job: Arc::new(job), stage: Stage::Working, wait_until: None });
        let task = AbortOnDropHandle::new(tokio::spawn(keep_up_to_date(shared, state.clone())));
        Self { state, has_started_over: AtomicBool::new(false), _task: task }
    }

    pub fn job(&self) -> Arc<Job> {
        self.state.borrow().job.clone()
    }

    /// For another version of the files.
    pub fn update(&self, job: Job) {
        self.state.send_modify(|state| {
            let wait_until = state.wait_until.map(|until| until.max(Instant::now() + WAIT_FOR_CHANGES));
            *state = State { job: Arc::new(job), stage: Stage::Working, wait_until };
        });
    }

    /// For an index that has gone from the store.
    pub fn rebuild(&self) {
        self.begin_again_if(|state| state.wait_until.is_some());
    }

    /// True only once, so that a connector whose vectors keep changing does not have all embedded again and again.
    pub fn may_start_over(&self) -> bool {
        !self.has_started_over.swap(true, Ordering::Relaxed)
    }

    /// Ends when it can be searched.
    pub async fn ready(&self) -> Result<()> {
        // The store's fault may be over.
        self.begin_again_if(|state| state.wait_until.is_none() && matches!(state.stage, Stage::Failed(_)));
        let mut states = self.state.subscribe();
        let first = states.wait_for(|state| state.wait_until.is_some() || matches!(state.stage, Stage::Failed(_)));
        let until = match first.await.as_deref() {
            Ok(State { wait_until: Some(until), .. }) => *until,
            Ok(State { stage: Stage::Failed(error), .. }) => {
                return Err(error.clone().within("cannot index the knowledge"));
            }
            _ => return Err(Error::cancelled()),
        };
        if Instant::now() < until {
            timeout_at(until, states.wait_for(|state| !matches!(state.stage, Stage::Working))).await.ok();
        }
        Ok(())
    }

    fn begin_again_if(&self, is_needed: impl FnOnce(&State) -> bool) {
        self.state.send_if_modified(|state| {
            let is_needed = is_needed(state);
            if is_needed {
                *state = State { job: Arc::new(Job::clone(&state.job)), stage: Stage::Working, wait_until: None };
            }
            is_needed
        });
    }
}

async fn keep_up_to_date(shared: Arc<Shared>, state: watch::Sender<State>) {
    let mut pause = FIRST_PAUSE;
    loop {
        let job = state.borrow().job.clone();
        let replaced = async {
            state.subscribe().wait_for(|state| !Arc::ptr_eq(&state.job, &job)).await.ok();
        };
        let report = |stage| {
            state.send_modify(|state| {
                if Arc::ptr_eq(&state.job, &job) {
                    if !matches!(stage, Stage::Failed(_)) {
                        state.wait_until.get_or_insert_with(|| Instant::now() + WAIT_FOR_VECTORS);
                    }
                    state.stage = stage;
                }
            });
        };
        // This is not dropped for a newer job, whose writes could then overtake one that is still on its way.
        if let Err(error) = words::index(&shared, &job).await {
            job.warn(&format!("indexing failed, and is tried again: {error}"));
            report(Stage::Failed(error));
            timeout(pause, replaced).await.ok();
            pause = (pause * 2).min(LONGEST_PAUSE);
            continue;
        }
        pause = FIRST_PAUSE;
        report(Stage::Working);
        let embedded = async {
            embed(&shared, &job, || report(Stage::Done)).await;
            report(Stage::Done);
            std::future::pending().await
        };
        tokio::select! {
            biased;
            () = replaced => {}
            () = embedded => {}
        }
    }
}

/// Tries until every passage has its vector.
async fn embed(shared: &Shared, job: &Job, on_failure: impl Fn()) {
    let connector = match &job.embedder {
        None => return,
        Some(Err(error)) => return job.warn(&format!("it is searched by words alone: system.embedding: {error}")),
        Some(Ok(connector)) => connector,
    };
    let mut pause = FIRST_PAUSE;
    while let Err(error) = vectors::fill(shared, job, connector).await {
        job.warn(&format!("embedding failed, and is tried again in {} s: {error}", pause.as_secs()));
        on_failure();
        sleep(pause).await;
        pause = (pause * 2).min(LONGEST_PAUSE);
    }
}
