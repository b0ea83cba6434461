//! Lists a server's tools, makes them callable, and asks it other questions.

use std::sync::Arc;

use async_trait::async_trait;
use serde_json::{Value, json};
use yao_agent_loop::{Dispatched, Runner, Tool, ToolSource};
use yao_journal::EffectKey;
use yao_tools::{McpClients, McpQuery};
use yao_types::{Error, McpServer, McpTransport, Object, Result, ToolOutput, ToolSpec, long_numbers};

use super::process::{self, ProcessCalls};
use crate::hooks::session::Scripts;
use crate::run::Run;

pub struct McpServers {
    pub clients: McpClients,
    pub scripts: Arc<Scripts>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Caller {
    /// Its model or one of its hooks. A `process` tool gets `ctx`, and a failure of the server is an error result.
    Assistant,
    Host,
}

impl McpServers {
    pub async fn specs(&self, run: &Run, server: &McpServer) -> Result<Arc<[ToolSpec]>> {
        let McpTransport::Process(process) = &server.transport else {
            let key = || EffectKey::arguments("the list of MCP tools", json!(server.id)).unlisted();
            return run.site.path.effect(key, self.clients.tools(server)).await;
        };
        Ok(process::tools(process))
    }

    /// For the dispatcher to call.
    pub fn tool(self: &Arc<Self>, run: &Run, server: &Arc<McpServer>, name: &str, caller: Caller) -> Tool {
        let source = ServerSource { servers: self.clone(), run: run.clone(), server: server.clone(), caller };
        Tool { name: name.to_owned(), server: Some(server.id.clone()), runner: Runner::Source(Arc::new(source)) }
    }

    pub async fn query(&self, run: &Run, server: &McpServer, query: McpQuery) -> Result<Value> {
        let key = EffectKey::arguments(&format!("a question to {}", server.id), json!(query));
        let live = async {
            let rules = &run.redaction.tools;
            let answer = match ProcessCalls::of(&self.scripts, run, server) {
                Some(process) => process.query(query).await,
                None => self.clients.query(server, query).await,
            };
            let mut answer = answer.map_err(|error| rules.error(error))?;
            rules.value(&mut answer);
            Ok(answer)
        };
        let is_own_code = matches!(server.transport, McpTransport::Process(_)) && run.site.path.recorder().is_some();
        if is_own_code { live.await } else { run.site.path.effect(|| key, live).await }
    }
}

struct ServerSource {
    servers: Arc<McpServers>,
    run: Run,
    server: Arc<McpServer>,
    caller: Caller,
}

#[async_trait]
impl ToolSource for ServerSource {
    fn runs_in_replay(&self) -> bool {
        matches!(self.server.transport, McpTransport::Process(_))
    }

    async fn run(&self, Dispatched { site, call, written, .. }: Dispatched<'_>) -> Result<ToolOutput> {
        let McpServers { clients, scripts } = &*self.servers;
        match ProcessCalls::of(scripts, &self.run.at(site.clone()), &self.server) {
            Some(process) => process.call_tool(call.name, call.args, self.caller == Caller::Assistant).await,
            None => {
                let mut args = call.args.clone();
                long_numbers::restore_marked(written, &mut args);
                let args = if let Value::Object(fields) = args { fields } else { Object::new() };
                clients.call(&self.server, call.name, args).await
            }
        }
    }

    fn recover(&self, error: Error) -> Result<ToolOutput> {
        if self.caller == Caller::Host || error.kind.is_fatal() {
            return Err(error);
        }
        self.run.log().survive(error).map(|error| ToolOutput::failure(error.message))
    }
}
