//! The assistants and MCP tools that do a job for the host, such as describing an image or searching the web.

use std::sync::{Arc, Weak};

use async_trait::async_trait;
use serde_json::Value;
use yao_types::{Error, Message, Result, RunOptions, Skip, ToolOutput};

use crate::mcp::servers::{Caller, McpServers};
use crate::nested;
use crate::run::{Purpose, Run};
use crate::run_result::RunResult;

/// A run may need a helper, which is a run itself. This is the way back up.
#[async_trait]
pub trait RunAssistant: Send + Sync {
    async fn run_assistant(&self, run: Run, messages: Vec<Message>) -> Result<RunResult>;
}

#[derive(Clone)]
pub struct Helpers {
    pub assistants: Weak<dyn RunAssistant>,
    pub mcp: Arc<McpServers>,
}

impl Helpers {
    /// No client hears it. A built-in assistant with no connector of its own borrows `connector`.
    pub async fn ask(&self, run: &Run, id: &str, message: Message, connector: Option<&str>) -> Result<RunResult> {
        let borrows = run.request.app.assistant(id).is_ok_and(|helper| helper.built_in && helper.connector.is_none());
        let options = RunOptions {
            connector: connector.filter(|_| borrows).map(str::to_owned),
            skip: Some(Skip { output: true, search: true, ..Skip::default() }),
            ..RunOptions::default()
        };
        let helper = nested::callee(run, id, options, Purpose::Helper)?;
        self.assistants.upgrade().ok_or_else(Error::cancelled)?.run_assistant(helper, vec![message]).await
    }

    /// A failure of the tool itself is an error result, and any other is an `Err`.
    pub async fn call_tool(&self, run: &Run, server: &str, tool: &str, args: &Value) -> Result<ToolOutput> {
        let tool = self.mcp.tool(run, run.request.app.mcp_server(server)?, tool, Caller::Host);
        run.dispatcher().call_directly(&tool, args).await
    }
}
