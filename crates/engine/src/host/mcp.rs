//! `ctx.mcp`.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;
use yao_agent_loop::{Runner, Tool};
use yao_app::App;
use yao_tools::McpQuery;
use yao_types::{McpTransport, Object, Result, ToolOutput};

use crate::batch::{BatchMode, in_slots, settle};
use crate::mcp::process::named;
use crate::mcp::servers::{Caller, McpServers};
use crate::run::Run;

#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct McpCalls {
    mode: BatchMode,
    requests: Vec<McpCall>,
    /// The server of `CallTools`, which throws if it is unknown.
    server: Option<String>,
}

#[derive(Deserialize, TS)]
#[serde(expecting = "an object that names a tool")]
#[ts(optional_fields)]
struct McpCall {
    mcp: String,
    tool: String,
    arguments: Option<Object>,
}

#[derive(Serialize, TS)]
#[ts(optional_fields)]
pub struct McpCalled {
    mcp: String,
    tool: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

#[derive(Deserialize, TS)]
pub struct SamplesOf {
    server: String,
    kind: SampleKind,
    name: String,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "snake_case")]
enum SampleKind {
    Tool,
    Resource,
}

pub fn call(
    servers: &Arc<McpServers>,
    run: &Run,
    McpCalls { mode, requests, server }: McpCalls,
) -> Result<impl Future<Output = Result<Vec<Option<McpCalled>>>> + use<>> {
    if let Some(server) = server {
        run.request.app.mcp_server(&server)?;
    }
    let calls = requests.into_iter().map(|call| {
        let run = run.forked(&call.tool);
        (run.site.path.clone(), call_tool(servers.clone(), run, call))
    });
    let calls: Vec<_> = calls.collect();
    Ok(async move { Ok(in_slots(calls.len(), settle(mode, calls, |called| called.error.is_none()).await?)) })
}

async fn call_tool(
    servers: Arc<McpServers>,
    run: Run,
    McpCall { mcp, tool: name, arguments }: McpCall,
) -> Result<McpCalled> {
    let tool = match run.request.app.mcp_server(&mcp) {
        Ok(server) => servers.tool(&run, server, &name, Caller::Assistant),
        Err(error) => Tool { name: name.clone(), server: Some(mcp.clone()), runner: Runner::Nobody(error.message) },
    };
    let args = Value::Object(arguments.unwrap_or_default());
    let ToolOutput { text, value, is_error, .. } = run.dispatcher().call_directly(&tool, &args).await?;
    let result = Some(value).filter(|value| !is_error && !value.is_null() && value != "");
    Ok(McpCalled { mcp, tool: name, result, error: is_error.then_some(text) })
}

pub async fn query(servers: Arc<McpServers>, run: Run, server: String, query: McpQuery) -> Result<Value> {
    servers.query(&run, run.request.app.mcp_server(&server)?, query).await
}

pub fn samples(app: &App, SamplesOf { server, kind, name }: SamplesOf) -> Result<Vec<Object>> {
    let McpTransport::Process(process) = &app.mcp_server(&server)?.transport else {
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
