//! Clients for MCP servers over stdio and streamable HTTP.

mod connection;
mod errors;
mod handshake;
mod http;
mod names;
mod results;
mod stdio;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;
use futures::future::BoxFuture;
use parking_lot::Mutex;
use rmcp::model::{CallToolRequestParams, GetPromptRequestParams, ReadResourceRequestParams};
use rmcp::{Peer, RoleClient, ServiceError};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use ts_rs::TS;
use yao_types::json::null_as_default;
use yao_types::{Error, McpServer, Object, Result, ToolOutput, ToolSpec};

use self::connection::{Connection, page_at};
pub use self::names::offered_names;
use crate::client::ServiceClient;

const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(2);

/// Everything that `ctx.mcp` can ask of a server, apart from calling a tool.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "ask")]
pub enum McpQuery {
    ListTools {
        #[ts(optional)]
        cursor: Option<String>,
    },
    ListResources {
        #[ts(optional)]
        cursor: Option<String>,
    },
    ReadResource {
        uri: String,
    },
    ListPrompts {
        #[ts(optional)]
        cursor: Option<String>,
    },
    GetPrompt {
        name: String,
        #[serde(default, deserialize_with = "null_as_default")]
        arguments: Object,
    },
}

/// One connection for each server: opened on first use, shared by all requests, and replaced after a failure.
#[derive(Default)]
pub struct McpClients {
    slots: Mutex<HashMap<String, Slot>>,
    shared: Arc<Shared>,
}

/// What every connection uses.
#[derive(Default)]
struct Shared {
    http: ServiceClient,
    stop: CancellationToken,
    tasks: TaskTracker,
}

/// Callers that arrive while a server starts all wait for the one attempt.
type Attempt = futures::future::Shared<BoxFuture<'static, Result<Arc<Connection>>>>;

struct Slot {
    server: McpServer,
    attempt: Attempt,
}

impl Slot {
    fn serves(&self, server: &McpServer) -> bool {
        let is_usable = |outcome: &Result<Arc<Connection>>| outcome.as_ref().is_ok_and(|open| open.is_usable());
        self.server == *server && self.attempt.peek().is_none_or(is_usable)
    }
}

impl McpClients {
    pub fn new() -> Self {
        Self::default()
    }

    /// Every page of the server's tools, under their bare names. Cached for as long as the server allows.
    pub async fn tools(&self, server: &McpServer) -> Result<Arc<[ToolSpec]>> {
        self.with(server, |connection| async move { connection.tools(&server.id).await }).await
    }

    /// A tool's own failure is an output with `is_error`. `Err` means that the server refused the call or is gone.
    ///
    /// The arguments may hold the marked numbers of [`yao_types::long_numbers`].
    pub async fn call(&self, server: &McpServer, tool: &str, arguments: Object) -> Result<ToolOutput> {
        let call = CallToolRequestParams::new(tool.to_owned()).with_arguments(arguments);
        let result = self.with(server, |connection| async move { connection.call(&server.id, call).await });
        result.await.map(results::tool_output)
    }

    pub async fn query(&self, server: &McpServer, query: McpQuery) -> Result<Value> {
        self.with(server, |connection| async move { connection.ask(answer(&connection.peer, query)).await }).await
    }

    /// Closes every session and waits for the child processes to end. Later calls fail.
    pub async fn shutdown(&self) {
        self.shared.stop.cancel();
        self.slots.lock().clear();
        self.shared.tasks.close();
        let _ = tokio::time::timeout(SHUTDOWN_TIMEOUT, self.shared.tasks.wait()).await;
    }

    async fn with<T, F>(&self, server: &McpServer, work: impl FnOnce(Arc<Connection>) -> F) -> Result<T>
    where
        F: Future<Output = Result<T>>,
    {
        // Boxed, because the SDK's futures are large and would otherwise swell that of every run.
        let outcome = Box::pin(async { work(self.connect(server).await?).await }).await;
        outcome.map_err(|error| error.within(format_args!("MCP server {:?}", server.id)))
    }

    fn connect(&self, server: &McpServer) -> Attempt {
        let mut slots = self.slots.lock();
        if let Some(slot) = slots.get(&server.id).filter(|slot| slot.serves(server)) {
            return slot.attempt.clone();
        }
        let attempt = open(server.clone(), self.shared.clone()).boxed().shared();
        // The attempt goes on when its first caller is cancelled.
        self.shared.tasks.spawn(attempt.clone().map(drop));
        slots.insert(server.id.clone(), Slot { server: server.clone(), attempt: attempt.clone() });
        attempt
    }
}

async fn open(server: McpServer, shared: Arc<Shared>) -> Result<Arc<Connection>> {
    let opened = shared.stop.run_until_cancelled(Connection::open(&server, &shared)).await;
    opened.unwrap_or_else(|| Err(Error::tool("the host is shutting down"))).map(Arc::new)
}

async fn answer(peer: &Peer<RoleClient>, query: McpQuery) -> Result<Value, ServiceError> {
    Ok(match query {
        McpQuery::ListTools { cursor } => {
            let found = peer.list_tools(page_at(cursor)).await?;
            results::page("tools", &found.tools, found.next_cursor, json!({ "description": "" }))
        }
        McpQuery::ListResources { cursor } => {
            let found = peer.list_resources(page_at(cursor)).await?;
            results::page(
                "resources",
                &found.resources,
                found.next_cursor,
                json!({ "description": "", "mimeType": "" }),
            )
        }
        McpQuery::ListPrompts { cursor } => {
            let found = peer.list_prompts(page_at(cursor)).await?;
            results::page("prompts", &found.prompts, found.next_cursor, json!({ "description": "", "arguments": [] }))
        }
        McpQuery::ReadResource { uri } => {
            json!({ "contents": peer.read_resource(ReadResourceRequestParams::new(uri)).await?.contents })
        }
        McpQuery::GetPrompt { name, mut arguments } => {
            // The protocol allows only strings here.
            for value in arguments.values_mut().filter(|value| !value.is_string()) {
                *value = value.to_string().into();
            }
            let found = peer.get_prompt(GetPromptRequestParams::new(name).with_arguments(arguments)).await?;
            json!({ "description": found.description.unwrap_or_default(), "messages": found.messages })
        }
    })
}
