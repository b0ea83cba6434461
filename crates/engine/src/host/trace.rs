//! `ctx.trace`. Past the trace's room for a hook's own values, these calls are only counted.

use serde::Deserialize;
use serde_json::Value;
use ts_rs::TS;
use yao_types::SpanNote;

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

/// What a script threw, and then handed to the model.
#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct Thrown {
    /// The hook or tool of a class that threw it.
    span: Option<usize>,
    stack: String,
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
    let node = hook.at(parent).add_node(label, input, bytes);
    node.describe(|| option);
    node.detailed_id()
}

pub fn update(run: &Run, NodeUpdate { mut note, ends }: NodeUpdate, bytes: usize) {
    let (node, rules) = (run.site.span.at(note.span), &run.redaction.output);
    let is_empty = note == SpanNote { span: note.span, ..SpanNote::default() };
    if !is_empty && node.admits(bytes) {
        rules.object(&mut note.attributes);
        note.output.as_mut().map(|output| rules.value(output));
        for text in note.error.iter_mut().chain(note.log.as_mut().map(|line| &mut line.text)) {
            rules.string(text);
        }
        node.note(|| note);
    }
    if ends {
        node.end_node();
    }
}

pub fn threw(run: &Run, Thrown { span, mut stack }: Thrown) {
    run.redaction.output.stack(&mut stack);
    run.redaction.tools.stack(&mut stack);
    run.span_or_own(span).set_stack(Some(&stack));
}

pub fn note(run: &Run, mut facts: Value, bytes: usize) {
    if run.site.span.admits(bytes) {
        run.redaction.output.value(&mut facts);
        run.site.span.describe(|| facts);
    }
}
