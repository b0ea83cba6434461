//! Keeps a run when that is demanded, and demands it of whichever server has the run.

use std::time::Duration;

use tokio_util::sync::CancellationToken;
use yao_store::{KeepDemand, Relayed, Sought};
use yao_types::{ErrorKind, Result};

use super::demand::Demand;
use super::keeper::Keeper;
use super::replies;
use crate::engine::Engine;
use crate::run::Run;

const POLL_INTERVAL: Duration = Duration::from_millis(10);
/// A run is not kept while its `onRequest` is at work.
const LONGEST_WAIT: Duration = Duration::from_secs(10);

impl Engine {
    /// Gives whether such a run is here, and not yet in the store.
    pub fn take_demand(&self, demand: &KeepDemand) -> bool {
        self.kept.unkept.demand(demand)
    }

    /// Ends when the store has those runs, or they are over.
    pub async fn have_kept(&self, owner: &str, of: Sought) -> Result<()> {
        let demand = KeepDemand { owner: owner.into(), of };
        let all_kept = async {
            while self.take_demand(&demand) || self.store().relay(Relayed::Keep(demand.clone())).await? {
                tokio::time::sleep(POLL_INTERVAL).await;
            }
            Ok(())
        };
        tokio::time::timeout(LONGEST_WAIT, all_kept).await.unwrap_or(Ok(()))
    }
}

/// Does `work`, and keeps the run meanwhile if that is demanded. Once this ends, the run is kept or never will be.
pub async fn during<T>(
    run: &Run,
    keeper: &Keeper,
    demand: &Demand,
    work: impl Future<Output = Result<T>>,
) -> Result<T> {
    let ended = CancellationToken::new();
    let work = async { (work.await, ended.cancel()).0 };
    let keeping = async {
        let is_due = futures::future::join(demand.is_made.cancelled(), demand.has_begun.cancelled());
        tokio::select! { biased; () = ended.cancelled() => return, _ = is_due => {} }
        // A wait for an approval keeps the run too, under this lock.
        let turn = keeper.is_paused.lock().await;
        let kept = replies::keep(run, keeper, None).await;
        drop(turn);
        match kept {
            Ok(_) => drop(keeper.flush().await),
            Err(error) => run.log().failure(&error.within("the run cannot be rejoined")),
        }
        keeper.shared.unkept.remove(&run.request.id);
    };
    let (result, ()) = tokio::join!(work, keeping);

    let was_turned_away = result.as_ref().is_err_and(|error| error.kind == ErrorKind::Overloaded);
    if demand.outlives_client || !demand.has_begun.is_cancelled() || was_turned_away || keeper.lease().is_some() {
        return result;
    }
    let kept = replies::keep(run, keeper, None).await.map_err(|error| error.within("the response was not stored"));
    result.and_then(|result| kept.map(|_| result))
}
