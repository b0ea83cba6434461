//! A kept run's events, for whoever goes on with it or ends it.

use yao_store::{KeptRun, Store};
use yao_types::{Body, Result, RunEvent};

/// All but those that a `Rewound` has undone.
pub async fn standing(store: &Store, kept: &KeptRun) -> Result<Vec<RunEvent<'static>>> {
    let (mut standing, mut read) = (Vec::new(), 0);
    while read < kept.events {
        let page = store.run_events(&kept.id, read).await?;
        let Some(last) = page.last() else { break };
        read = last.seq + 1;
        for event in page {
            if matches!(event.body, Body::Rewound) {
                rewind(&mut standing);
            } else {
                standing.push(event);
            }
        }
    }
    Ok(standing)
}

/// Drops what came since the last checkpoint or pause. Gives whether anything did.
pub fn rewind(events: &mut Vec<RunEvent<'static>>) -> bool {
    let kept = events.iter().rposition(|event| event.body.stops_rewind()).map_or(0, |at| at + 1);
    events.drain(kept..).count() > 0
}
