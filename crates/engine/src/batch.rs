//! `All`, `Any` and `Race`, for assistants, models, tools and searches alike.

use futures::StreamExt;
use futures::stream::FuturesUnordered;
use serde::Deserialize;
use ts_rs::TS;
use yao_journal::CallPath;
use yao_types::Result;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum BatchMode {
    /// Not a batch, but a single call.
    One,
    /// All, one after another.
    Sequence,
    All,
    /// The first success.
    Any,
    /// The first to finish.
    Race,
}

/// The results that came, with their indexes, in the order in which they came. The rest are cancelled.
///
/// Each member comes with its place on the tape. Its own failure is a value of `T`. An `Err` is one that ends the whole
/// request.
pub async fn settle<T>(
    mode: BatchMode,
    members: Vec<(CallPath, impl Future<Output = Result<T>>)>,
    succeeded: impl Fn(&T) -> bool,
) -> Result<Vec<(usize, T)>> {
    let is_race = matches!(mode, BatchMode::Any | BatchMode::Race);
    members.iter().filter(|_| is_race).for_each(|(path, _)| path.begin_work());
    let mut waiting = members.into_iter().enumerate().map(|(at, (path, member))| async move {
        let value = member.await?;
        if is_race {
            path.in_turn("(end)").await;
            path.end_work();
        }
        Ok((at, value))
    });
    let at_once = if mode == BatchMode::Sequence { 1 } else { usize::MAX };
    let mut running: FuturesUnordered<_> = waiting.by_ref().take(at_once).collect();
    let mut settled = Vec::new();
    while let Some(result) = running.next().await {
        let (at, value): (usize, T) = (result as Result<_>)?;
        let wins = mode == BatchMode::Race || (mode == BatchMode::Any && succeeded(&value));
        settled.push((at, value));
        if wins {
            break;
        }
        running.extend(waiting.next());
    }
    Ok(settled)
}

/// One slot for each member, in request order. That of a cancelled member is empty.
pub fn in_slots<T>(count: usize, settled: Vec<(usize, T)>) -> Vec<Option<T>> {
    let mut slots: Vec<_> = std::iter::repeat_with(|| None).take(count).collect();
    for (at, value) in settled {
        slots[at] = Some(value);
    }
    slots
}
