//! `ctx.trace`. Past the trace's room for a hook's own values, these calls do nothing.

use serde::Deserialize;
use serde_json::Value;
use ts_rs::TS;
use yao_journal::SpanRef;
use yao_types::{SpanKind, SpanNote};

use crate::run::Run;

#[derive(Deserialize, TS)]
pub struct NewNode {
    parent: usize,
    #[serde(default)]
    input: Value,
    #[serde(default)]
    option: Value,
}

#[derive(Deserialize, TS)]
pub struct NodeUpdate {
    #[serde(flatten)]
    note: SpanNote,
    #[serde(default)]
    #[ts(as = "Option<_>", optional)]
    ends: bool,
}

/// The trace's id and the hook's span, if the request is recorded.
pub fn begin(run: &Run) -> (String, Option<usize>) {
    let span = run.site.span.detailed_id();
    (span.map(|_| run.request.trace_id.clone()).unwrap_or_default(), span)
}

pub fn add(hook: &SpanRef, NewNode { parent, input, option }: NewNode, bytes: usize) -> Option<usize> {
    let label = option["label"].as_str().unwrap_or("node");
    let node = hook.admits(bytes).then(|| hook.at(parent).add(SpanKind::Node, label, || input))?;
    node.describe(|| option);
    node.detailed_id()
}

pub fn update(hook: &SpanRef, NodeUpdate { note, ends }: NodeUpdate, bytes: usize) {
    if hook.admits(bytes) {
        let node = hook.at(note.span);
        node.note(|| note);
        if ends {
            node.end_node();
        }
    }
}

pub fn note(hook: &SpanRef, facts: Value, bytes: usize) {
    if hook.admits(bytes) {
        hook.describe(|| facts);
    }
}
