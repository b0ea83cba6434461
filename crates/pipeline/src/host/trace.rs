//! `ctx.trace`.

use serde::Deserialize;
use serde_json::Value;
use yao_script::Reply;
use yao_types::{Result, SpanKind};

use super::{Params, now};
use crate::record::NodeUpdate;
use crate::run::Run;

#[derive(Deserialize)]
struct NewNode {
    parent: usize,
    #[serde(default)]
    input: Value,
    #[serde(default)]
    option: Value,
}

pub fn call(run: &Run, name: &str, call: Params) -> Result<Reply> {
    match name {
        "begin" => now(&(run.span.id().map_or("", |_| &run.exchange.trace_id), run.span.id())),
        _ if !run.span.admits(call.json.len()) => now(&()),
        "add" => {
            let NewNode { parent, input, option } = call.parse()?;
            let node = run.span.at(parent).add(SpanKind::Node, option["label"].as_str().unwrap_or("node"), || input);
            node.note(|| option);
            now(&node.id())
        }
        "update" => {
            let update: NodeUpdate = call.parse()?;
            run.span.at(update.span).update(update);
            now(&())
        }
        "note" => {
            let facts = call.parse()?;
            run.span.note(|| facts);
            now(&())
        }
        _ => call.unknown(),
    }
}
