//! Every call that a script can make, with what it passes and what it gets.
//!
//! The runtime's TypeScript is checked against this list: run `./dev generate` after a change.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde_json::Value;
use yao_output::Counter;
use yao_store::{MemoryOp, Recalled};
use yao_tools::{FetchRequest, FetchResponse, FileRequest, McpQuery, ShellRequest};
use yao_types::{Chunk, Completion, Error, Object, Response, Result, RunOptions};

use super::batches::{Batch, Called};
use super::reply::ReplyWith;
use super::{class, context, mcp, memory, models, net, outside, recall, search, trace, typed_answer};
use crate::classes::script::ScriptOutput;
use crate::classes::step::StepRequest;

macro_rules! host_calls {
    ($($method:literal $variant:ident: $params:ty => $reply:ty,)*) => {
        #[allow(clippy::large_enum_variant, reason = "one is made, matched and dropped in a single function")]
        pub enum HostCall {
            $($variant($params, ReplyWith<$reply>),)*
        }

        impl HostCall {
            pub fn parse(method: &str, json: &str) -> Result<Self> {
                match method {
                    $($method => Ok(Self::$variant(params(method, json)?, ReplyWith::new())),)*
                    _ => Err(Error::internal(format!("the host has no method {method:?}"))),
                }
            }

            #[cfg(test)]
            pub fn declare(declarations: &mut super::typescript::Declarations) {
                $(declarations.add_call::<$params, $reply>($method);)*
            }
        }
    };
}

host_calls! {
    "context" Context: () => context::Fields,
    "requestId" RequestId: () => String,
    "usage" Usage: () => context::RequestUsage,
    "log" Log: context::Log => (),
    "ignored" Ignored: context::Ignored => (),
    "clock" Clock: () => i64,
    "random" Random: () => f64,
    "random.bytes" RandomBytes: outside::Count => Vec<u8>,
    "random.outcome" RandomOutcome: outside::Outcome => String,
    "sleep" Sleep: f64 => (),
    "process.resolve" ResolveProcess: String => (u32, String),
    "process.extractJson" ExtractJson: String => Option<Value>,

    "output.send" Send: Chunk => String,
    "output.open" Open: Chunk => String,
    "output.end" End: String => (),
    "output.endBlock" EndBlock: String => (),
    "output.id" NextId: Counter => String,
    "output.passed" PassedText: Vec<String> => (),

    "memory" Memory: (memory::ScopeName, MemoryOp) => Value,
    "memory.hasTeam" HasTeam: () => bool,
    "recall.find" Recall: recall::Find => Vec<Recalled>,
    "recall.add" Remember: recall::Add => Vec<String>,
    "recall.remove" Forget: recall::Remove => (),

    "agent" Agents: Batch<RunOptions> => Vec<Option<Called<Response>>>,
    "llm" Models: Batch<models::ModelOptions> => Vec<Called<Completion>>,
    "llm.object" TypedAnswer: typed_answer::Question => typed_answer::Answer,
    "search" Search: search::Searches => Vec<Option<search::Searched>>,
    "mcp.call" McpCall: mcp::McpCalls => Vec<Option<mcp::McpCalled>>,
    "mcp.query" McpQuery: (String, McpQuery) => Value,
    "mcp.samples" McpSamples: mcp::SamplesOf => Vec<Object>,

    "trace.begin" TraceBegin: () => (String, Option<usize>),
    "trace.add" TraceAdd: trace::NewNode => Option<usize>,
    "trace.update" TraceUpdate: trace::NodeUpdate => (),
    "trace.note" TraceNote: Value => (),
    "trace.threw" TraceThrew: trace::Thrown => (),

    "class.prompt" ClassPrompt: class::PromptFile => Arc<str>,
    "class.step" ClassStep: StepRequest => bool,
    "class.chat" ClassChat: class::Chat => class::Chatted,
    "class.tool" ClassTool: class::RequestedTool => ScriptOutput,
    "class.cost" ClassCost: class::Tokens => Option<f64>,
    "class.embed" ClassEmbed: class::Embed => Option<Vec<f32>>,

    "fetch" Fetch: FetchRequest => FetchResponse,
    "fetch.lines" FetchLines: FetchRequest => net::Fetched,
    "fetch.pieces" FetchPieces: FetchRequest => (),
    "files" Files: FileRequest => Value,
    "shell" Shell: ShellRequest => ScriptOutput,
    "env.keys" EnvKeys: () => Vec<String>,
    "env.withheld" EnvWithheld: outside::Variable => (),
    "env.get" EnvGet: outside::Variable => Option<String>,
}

fn params<T: DeserializeOwned>(method: &str, json: &str) -> Result<T> {
    yao_types::json::parse(json).map_err(|cause| Error::hook(format!("a wrong argument to {method}: {cause}")))
}
