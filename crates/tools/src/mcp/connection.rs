//! One session with one server.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use parking_lot::Mutex;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ClientCapabilities, ClientConfig, ClientRequest,
    DiscoverRequest, DiscoverRequestParams, ErrorCode, Implementation, PaginatedRequestParams, ProtocolVersion,
    SubscriptionFilter,
};
use rmcp::service::{NotificationContext, Peer};
use rmcp::{ClientHandler, RoleClient, ServiceError};
use tokio::time::timeout;
use tokio_util::sync::DropGuard;
use yao_types::{Error, McpServer, Result, ToolSpec};

use super::errors::ErrorFormatter;
use super::handshake::Handshake;
use super::{Shared, results};
use crate::client::excerpt;

const MAX_PAGES: usize = 1000;
/// Of one call, when a server of 2026-07-28 asks to be called again.
const MAX_ROUNDS: u32 = 10;
const ROUND_PAUSE: Duration = Duration::from_millis(50);
const PING_TIMEOUT: Duration = Duration::from_secs(2);

/// Errors that concern one call. Any other may be a server's way of saying that the session is gone.
const ABOUT_THE_CALL: [ErrorCode; 4] =
    [ErrorCode::INVALID_PARAMS, ErrorCode::METHOD_NOT_FOUND, ErrorCode::RESOURCE_NOT_FOUND, ErrorCode::INTERNAL_ERROR];

/// A change puts a new cell in place, so a listing that began before it fills a cell that nobody reads again.
type ToolCache = Arc<Mutex<Arc<OnceLock<Arc<[ToolSpec]>>>>>;

/// Dropping it closes the session and ends the child process.
pub(super) struct Connection {
    pub peer: Peer<RoleClient>,
    /// Whether the server speaks 2026-07-28, which has no `ping`, and in which a list says how long it holds.
    is_stateless: bool,
    tools: ToolCache,
    timeout: Duration,
    errors: ErrorFormatter,
    failed: AtomicBool,
    stop: DropGuard,
}

impl Connection {
    pub async fn open(server: &McpServer, shared: &Shared) -> Result<Self> {
        let stop = shared.stop.child_token().drop_guard();
        let errors = ErrorFormatter::new(server);
        let tools = ToolCache::default();
        let handler = Handler { identity: Implementation::new(&server.name, &server.version), tools: tools.clone() };
        let handshake = Handshake { server, errors: &errors, stop: stop.token(), shared };
        let service = timeout(server.timeout, handshake.open(handler))
            .await
            .unwrap_or_else(|_| Err(timed_out(server.timeout)))?;

        let (peer, ended) = (service.peer().clone(), stop.token().clone());
        shared.tasks.spawn(async move {
            let _ = service.waiting().await;
            ended.cancel();
        });
        let info = peer.peer_info();
        let is_stateless = info.as_ref().is_some_and(|info| !info.protocol_version.has_initialize());
        let announces_changes = info.and_then(|info| info.capabilities.tools.as_ref()?.list_changed) == Some(true);
        if is_stateless && announces_changes {
            tokio::spawn(stop.token().clone().run_until_cancelled_owned(listen_for_changes(peer.clone())));
        }
        Ok(Self { peer, is_stateless, tools, timeout: server.timeout, errors, failed: AtomicBool::new(false), stop })
    }

    pub fn is_usable(&self) -> bool {
        !self.failed.load(Ordering::Relaxed) && !self.stop.token().is_cancelled()
    }

    /// Waits for one request. A failure of the connection itself makes the next caller open a new one.
    pub async fn ask<T>(&self, request: impl Future<Output = Result<T, ServiceError>>) -> Result<T> {
        let (error, is_healthy) = match timeout(self.timeout, request).await {
            Ok(Ok(answer)) => return Ok(answer),
            Ok(Err(ServiceError::McpError(error))) => {
                let is_healthy = ABOUT_THE_CALL.contains(&error.code) || self.responds().await;
                (Error::tool(self.errors.redact(&error.message)), is_healthy)
            }
            Ok(Err(ServiceError::TransportSend(error))) => (self.errors.lost(&*error.error), false),
            Ok(Err(error @ ServiceError::TransportClosed)) => (self.errors.lost(&error), false),
            Ok(Err(error)) => (Error::tool(excerpt(&self.errors.redact(&error.to_string()))), true),
            Err(_) => (timed_out(self.timeout), self.responds().await),
        };
        self.failed.fetch_or(!is_healthy, Ordering::Relaxed);
        Err(error)
    }

    /// Tells one slow or bad call from a server that is stuck, or that has forgotten the session.
    async fn responds(&self) -> bool {
        let ping = self.peer.send_request(if self.is_stateless {
            ClientRequest::DiscoverRequest(DiscoverRequest::new(DiscoverRequestParams {}))
        } else {
            ClientRequest::PingRequest(Default::default())
        });
        match timeout(PING_TIMEOUT.min(self.timeout), ping).await {
            Ok(Err(ServiceError::McpError(error))) => ABOUT_THE_CALL.contains(&error.code),
            answer => matches!(answer, Ok(Ok(_))),
        }
    }

    pub async fn call(&self, server: &str, mut call: CallToolRequestParams) -> Result<CallToolResult> {
        // The SDK learns from the list which arguments also go into headers.
        if self.is_stateless && self.tools.lock().get().is_none() {
            self.tools(server).await?;
        }
        let rounds = async {
            for round in 1..=MAX_ROUNDS {
                match self.peer.call_tool_once(call.clone()).await? {
                    CallToolResponse::Complete(result) => return Ok(Some(result)),
                    CallToolResponse::InputRequired(again) if again.input_requests.iter().all(|it| it.is_empty()) => {
                        call.request_state = again.request_state;
                    }
                    _ => break,
                }
                tokio::time::sleep(ROUND_PAUSE * round).await;
            }
            Ok(None)
        };
        let unfinished = || Error::tool("the tool gave no result: it asks for input or a task, which are not offered");
        self.ask(rounds).await?.ok_or_else(unfinished)
    }

    pub async fn tools(&self, server: &str) -> Result<Arc<[ToolSpec]>> {
        let cell = self.tools.lock().clone();
        // The SDK keeps a stateless server's list, for the time that it gives.
        if let Some(tools) = cell.get().filter(|_| !self.is_stateless) {
            return Ok(tools.clone());
        }
        let listed: Arc<[ToolSpec]> = self.ask(self.list_every_page(server)).await?.into();
        cell.get_or_init(|| listed.clone());
        Ok(listed)
    }

    async fn list_every_page(&self, server: &str) -> Result<Vec<ToolSpec>, ServiceError> {
        let (mut tools, mut names, mut cursors) = (Vec::new(), HashSet::new(), HashSet::new());
        let mut cursor = None;
        loop {
            let page = self.peer.list_tools(page_at(cursor)).await?;
            tools.extend(page.tools.into_iter().filter(|tool| names.insert(tool.name.clone())).map(results::tool_spec));
            let Some(next) = page.next_cursor.filter(|next| !next.is_empty()) else { return Ok(tools) };
            if !cursors.insert(next.clone()) || cursors.len() >= MAX_PAGES {
                tracing::warn!(
                    server,
                    "the MCP server's tool list repeats a cursor or never ends; using the tools so far"
                );
                return Ok(tools);
            }
            cursor = Some(next);
        }
    }
}

pub(super) fn page_at(cursor: Option<String>) -> Option<PaginatedRequestParams> {
    Some(PaginatedRequestParams::default().with_cursor(cursor.filter(|cursor| !cursor.is_empty())))
}

/// A stateless server announces changes only to a client that asks for them.
async fn listen_for_changes(peer: Peer<RoleClient>) {
    let Ok(mut changes) = peer.listen(SubscriptionFilter::builder().tools_list_changed().build()).await else { return };
    while let Ok(Some(_)) = changes.next().await {
        peer.clear_response_cache().await;
    }
}

fn timed_out(after: Duration) -> Error {
    Error::tool(format!("timed out after {after:?} (the server's `timeout`)"))
}

#[derive(Clone)]
struct Handler {
    identity: Implementation,
    tools: ToolCache,
}

impl ClientHandler for Handler {
    fn get_info(&self) -> ClientConfig {
        ClientConfig::new(ClientCapabilities::default(), self.identity.clone())
            .with_protocol_version(ProtocolVersion::LATEST_WITH_INITIALIZE)
    }

    async fn on_tool_list_changed(&self, _: NotificationContext<RoleClient>) {
        *self.tools.lock() = Arc::default();
    }
}
