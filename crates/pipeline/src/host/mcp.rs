//! `ctx.mcp`.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use yao_script::Reply;
use yao_tools::McpQuery;
use yao_types::{Error, McpTransport, Object, Result, SpanKind, ToolOutput};

use super::{Params, later, now};
use crate::batch::{Until, in_slots, settle};
use crate::mcp::named;
use crate::run::Run;

#[derive(Deserialize)]
struct Batch {
    until: Until,
    requests: Vec<Member>,
    /// The server of `CallTools`, which throws if it is unknown.
    server: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "an object that names a tool")]
struct Member {
    mcp: String,
    tool: String,
    #[serde(skip_serializing)]
    arguments: Option<Object>,
}

#[derive(Serialize)]
struct Called {
    #[serde(flatten)]
    member: Member,
    #[serde(skip_serializing_if = "Value::is_null")]
    result: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

#[derive(Deserialize)]
struct SamplesOf {
    server: String,
    kind: SampleKind,
    name: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum SampleKind {
    Tool,
    Resource,
}

pub fn call(run: &Run, name: &str, call: Params) -> Result<Reply> {
    match name {
        "call" => call_tools(run, call.parse()?),
        "samples" => now(&samples(run, call.parse()?)?),
        "query" => {
            let ((server, query), run): ((String, McpQuery), _) = (call.parse()?, run.clone());
            later(async move { run.mcp_query(run.exchange.app.mcp_server(&server)?, query).await })
        }
        _ => call.unknown(),
    }
}

fn call_tools(run: &Run, Batch { until, requests, server }: Batch) -> Result<Reply> {
    if let Some(server) = server {
        run.exchange.app.mcp_server(&server)?;
    }
    let count = requests.len();
    let members: Vec<_> = requests.into_iter().map(|member| call_tool(run.forked(&member.tool), member)).collect();
    later(async move { Ok(in_slots(count, settle(until, members, |called| called.error.is_none()).await?)) })
}

async fn call_tool(run: Run, mut member: Member) -> Result<Called> {
    let args = Value::Object(member.arguments.take().unwrap_or_default());
    let (run, span) = run.within(SpanKind::Tool, &member.tool, || args.clone());
    span.note(|| json!({ "server": member.mcp }));
    let output = match run.exchange.app.mcp_server(&member.mcp) {
        Ok(server) => run.mcp_call(server, &member.tool, &args).await?,
        Err(error) => ToolOutput::failure(error.message),
    };
    let result = if output.is_error { Err(Error::tool(output.text)) } else { Ok(output.value) };
    span.finish(&result, Value::clone);
    let error = result.as_ref().err().map(ToString::to_string);
    Ok(Called { member, error, result: result.ok().filter(|value| value != "").unwrap_or_default() })
}

fn samples(run: &Run, SamplesOf { server, kind, name }: SamplesOf) -> Result<Vec<Object>> {
    let McpTransport::Process(process) = &run.exchange.app.mcp_server(&server)?.transport else {
        return Ok(Vec::new());
    };
    let samples = match kind {
        SampleKind::Tool => &named("tool", &name, &process.tools, |tool| &tool.name)?.samples,
        SampleKind::Resource => &named("resource", &name, &process.resources, |resource| &resource.name)?.samples,
    };
    let numbered = samples.iter().cloned().enumerate().map(|(index, mut sample)| {
        sample.extend([("index".to_owned(), json!(index)), ("item_name".to_owned(), json!(name))]);
        sample
    });
    Ok(numbered.collect())
}
