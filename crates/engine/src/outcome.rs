//! What comes out of the engine.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::SystemTime;

use tokio::task::JoinHandle;
use yao_journal::Cancellation;
use yao_types::{Error, PricedUsage, Response, Result, Span};

use crate::kept::keeper::Keeper;
use crate::recording::format::Recording;

pub type Observer = Arc<dyn Fn(&Outcome) + Send + Sync>;

pub struct Outcome {
    pub request_id: String,
    pub chat_id: String,
    pub assistant_id: String,
    pub started_at: SystemTime,
    pub result: Result<Response>,
    pub usage: Option<PricedUsage>,
    /// Empty unless the run was recorded or observed.
    pub spans: Vec<Span>,
    pub recording: Option<Recording>,
    /// False if the run has only paused, or is now another server's.
    pub(crate) has_ended: bool,
}

/// A request under way. Dropping it cancels the run, which still stores what it produced. A run that is in the
/// background, has paused or outlives its client goes on.
pub struct Running {
    pub request_id: String,
    pub chat_id: String,
    pub(crate) cancellation: Arc<Cancellation>,
    pub(crate) keeper: Option<Arc<Keeper>>,
    pub(crate) task: JoinHandle<Box<Outcome>>,
}

impl Running {
    pub async fn outcome(mut self) -> Outcome {
        (&mut self.task).await.map(|outcome| *outcome).unwrap_or_else(|error| Outcome {
            request_id: self.request_id.clone(),
            chat_id: self.chat_id.clone(),
            assistant_id: String::new(),
            started_at: SystemTime::now(),
            result: Err(Error::internal(format!("the run's task was lost: {error}"))),
            usage: None,
            spans: Vec::new(),
            recording: None,
            has_ended: true,
        })
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let keeper = self.keeper.as_deref();
        match keeper.and_then(Keeper::demand) {
            Some(demand) if demand.outlives_client => {
                demand.client_has_left.store(true, Ordering::Relaxed);
                demand.is_made.cancel();
            }
            Some(_) if keeper.is_some_and(|keeper| !keeper.has_paused()) => self.cancellation.cancel(),
            _ if keeper.and_then(Keeper::lease).is_none() => self.cancellation.cancel(),
            _ => {}
        }
    }
}
