//! `ctx.trace`. Past the trace's room for a hook's own values, these calls do nothing.

use serde::Deserialize;
use serde_json::Value;
use ts_rs::TS;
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

pub fn add(run: &Run, NewNode { parent, mut input, mut option }: NewNode, bytes: usize) -> Option<usize> {
    let (hook, rules) = (&run.site.span, &run.redaction.output);
    rules.value(&mut input);
    rules.value(&mut option);
    let label = option["label"].as_str().unwrap_or("node");
    let node = hook.admits(bytes).then(|| hook.at(parent).add(SpanKind::Node, label, || input))?;
    node.describe(|| option);
    node.detailed_id()
}

pub fn update(run: &Run, NodeUpdate { mut note, ends }: NodeUpdate, bytes: usize) {
    let (hook, rules) = (&run.site.span, &run.redaction.output);
    if hook.admits(bytes) {
        rules.object(&mut note.attributes);
        note.output.as_mut().map(|output| rules.value(output));
        for text in note.error.iter_mut().chain(note.log.as_mut().map(|line| &mut line.text)) {
            rules.string(text);
        }
        let node = hook.at(note.span);
        node.note(|| note);
        if ends {
            node.end_node();
        }
    }
}

pub fn note(run: &Run, mut facts: Value, bytes: usize) {
    if run.site.span.admits(bytes) {
        run.redaction.output.value(&mut facts);
        run.site.span.describe(|| facts);
    }
}
