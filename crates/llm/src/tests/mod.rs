//! What real servers send, and what must be sent to them. Only the provider is scripted.

mod anthropic;
mod connections;
mod faults;
mod mends;
mod properties;
mod provider;
mod requests;
mod responses;
mod schemas;
mod streams;
mod tool_calls;
mod transport;

use serde_json::{Value, json};
use yao_types::{
    ChatRequest, Completion, Connector, Delta, Listener, Message, Protocol, Result, Sampling, Secret, ToolCall,
    ToolSpec,
};

use crate::decoder::Decoder;
use crate::mend::{Mend, Mends};
use crate::route::Route;

const KEY: &str = "sk-very-secret-key";
const DONE: &str = "data: [DONE]\n\n";

fn connector(protocol: Protocol) -> Connector {
    Connector { key: Secret::new(KEY), ..Connector::new("mock", protocol, "small") }
}

fn tools(names: &[&str]) -> Vec<ToolSpec> {
    names.iter().map(|name| from(json!({ "function": { "name": name } }))).collect()
}

fn from<T: serde::de::DeserializeOwned>(value: Value) -> T {
    serde_json::from_value(value).unwrap()
}

fn body(connector: &Connector, messages: &[Message], tools: &[ToolSpec], sampling: Value) -> Result<Value> {
    let sampling: Sampling = from(sampling);
    let bytes = crate::body::mended(connector, &ChatRequest::new(messages, tools, &sampling), &unmarked())?;
    Ok(serde_json::from_slice(&bytes).unwrap())
}

/// Cache marks have a test of their own.
fn unmarked() -> Mends {
    Mends::default().with(Mend::DropParam("cache_control".into()))
}

fn event(data: Value) -> String {
    format!("data: {data}\n\n")
}

fn delta(delta: Value) -> String {
    event(
        json!({ "id": "c1", "created": 1, "model": "m", "choices": [{ "index": 0, "delta": delta, "finish_reason": null }] }),
    )
}

fn say(text: &str) -> String {
    delta(json!({ "content": text }))
}

fn finish(reason: &str) -> String {
    event(json!({ "choices": [{ "index": 0, "delta": {}, "finish_reason": reason }] }))
}

fn answer(text: &str) -> String {
    [&say(text), &finish("stop"), DONE].concat()
}

/// What a listener heard, put together.
#[derive(Debug, Default, PartialEq)]
struct Heard {
    text: Vec<String>,
    thinking: String,
    calls: Vec<ToolCall>,
}

impl Listener for Heard {
    fn delta(&mut self, delta: Delta<'_>) {
        match delta {
            Delta::Text(text) => self.text.push(text.into()),
            Delta::Thinking(text) => self.thinking.push_str(text),
            Delta::ToolCallStart { index, id, name, arguments } => {
                assert_eq!(index, self.calls.len());
                self.calls.push(ToolCall::new(id, name, arguments));
            }
            Delta::ToolArguments { index, text } => self.calls[index].function.arguments.push_str(text),
            Delta::Usage(_) => {}
            Delta::Restart | Delta::Fallback(_) | Delta::Withheld(_) => panic!("no provider sends {delta:?}"),
        }
    }
}

/// Decodes a response that arrives in `reads`.
fn decode_reads(protocol: Protocol, offered: &[&str], reads: &[&[u8]]) -> (Result<Completion>, Heard) {
    decode_route(Mends::default().route(&connector(protocol)), offered, reads)
}

fn decode_route(route: Route, offered: &[&str], reads: &[&[u8]]) -> (Result<Completion>, Heard) {
    let (connector, tools, mut heard) = (connector(Protocol::Openai), tools(offered), Heard::default());
    let mut decoder = Decoder::new(route, &connector, &tools, &mut heard);
    let result = reads.iter().try_for_each(|bytes| decoder.feed(bytes)).and_then(|()| decoder.finish());
    (result.map_err(|failure| failure.into_error(&connector)), heard)
}

fn decode(protocol: Protocol, wire: &str) -> Result<Completion> {
    decode_reads(protocol, &[], &[wire.as_bytes()]).0
}
