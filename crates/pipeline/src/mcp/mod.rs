//! MCP servers as a run uses them. Real ones go to `yao_tools`; a `process` server is answered here.

mod process;

use std::sync::Arc;

use serde_json::{Value, json};
use yao_tools::McpQuery;
use yao_types::{McpServer, McpTransport, Result, ToolOutput, ToolSpec};

pub use self::process::named;
use crate::record::Key;
use crate::run::Run;

impl Run {
    pub async fn mcp_tools(&self, server: &McpServer) -> Result<Arc<[ToolSpec]>> {
        let McpTransport::Process(process) = &server.transport else {
            let key = || Key::arguments("the list of MCP tools", json!(server.id));
            return self.effect(key, self.exchange.engine.mcp.tools(server)).await;
        };
        Ok(process::tools(process))
    }

    /// Any failure of the tool or its server is an error result. A `process` tool gets its `ctx`.
    pub async fn mcp_call(&self, server: &McpServer, tool: &str, args: &Value) -> Result<ToolOutput> {
        match self.mcp_try_call(server, tool, args, true).await {
            Err(error) if !error.kind.is_fatal() => self.survive(error).map(|error| ToolOutput::failure(error.message)),
            other => other,
        }
    }

    /// A failure of the tool itself is an error result, and any other is an `Err`.
    /// `with_context` gives a `process` tool its `ctx`.
    pub async fn mcp_try_call(
        &self,
        server: &McpServer,
        tool: &str,
        args: &Value,
        with_context: bool,
    ) -> Result<ToolOutput> {
        let live = async {
            if let McpTransport::Process(process) = &server.transport {
                return self.call_process_tool(server, process, tool, args, with_context).await;
            }
            self.exchange.engine.mcp.call(server, tool, args.as_object().cloned().unwrap_or_default()).await
        };
        self.effect(|| Key::arguments(&format!("the tool {}.{tool}", server.id), args.clone()), live).await
    }

    pub async fn mcp_query(&self, server: &McpServer, query: McpQuery) -> Result<Value> {
        let key = Key::arguments(&format!("a question to {}", server.id), json!(query));
        let live = async {
            match &server.transport {
                McpTransport::Process(process) => self.query_process(server, process, query).await,
                _ => self.exchange.engine.mcp.query(server, query).await,
            }
        };
        self.effect(|| key, live).await
    }
}
