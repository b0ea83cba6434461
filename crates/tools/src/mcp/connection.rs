//! One session with one server.

use std::collections::HashSet;
use std::error::Error as StdError;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use http::{HeaderValue, header};
use parking_lot::Mutex;
use rmcp::model::{
    ClientCapabilities, ClientConfig, ClientRequest, ErrorCode, Implementation, PaginatedRequestParams, ProtocolVersion,
};
use rmcp::service::{ClientInitializeError, NotificationContext, Peer, RunningService};
use rmcp::transport::StreamableHttpClientTransport;
use rmcp::transport::common::client_side_sse::FixedInterval;
use rmcp::transport::streamable_http_client::{StreamableHttpClientTransportConfig, StreamableHttpError};
use rmcp::{ClientHandler, RoleClient, ServiceError, ServiceExt};
use tokio::time::timeout;
use tokio_util::sync::{CancellationToken, DropGuard};
use yao_types::{Error, McpServer, McpTransport, Result, Secret, ToolSpec, root_cause};

use super::stdio::{self, StderrTail};
use super::{Shared, results};
use crate::client::{excerpt, parse_url};

const MAX_PAGES: usize = 1000;
const MAX_CONCURRENT_POSTS: usize = 1024;
const RESUME_AFTER: Duration = Duration::from_millis(250);
const PING_TIMEOUT: Duration = Duration::from_secs(2);

/// Errors that concern one call. Any other may be a server's way of saying that the session is gone.
const ABOUT_THE_CALL: [ErrorCode; 4] =
    [ErrorCode::INVALID_PARAMS, ErrorCode::METHOD_NOT_FOUND, ErrorCode::RESOURCE_NOT_FOUND, ErrorCode::INTERNAL_ERROR];

/// A change puts a new cell in place, so a listing that began before it fills a cell that nobody reads again.
type ToolCache = Arc<Mutex<Arc<OnceLock<Arc<[ToolSpec]>>>>>;

/// Dropping it closes the session and ends the child process.
pub(super) struct Connection {
    pub peer: Peer<RoleClient>,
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
        let handshake = handshake(server, handler, &errors, stop.token(), shared);
        let service = timeout(server.timeout, handshake).await.unwrap_or_else(|_| Err(timed_out(server.timeout)))?;

        let (peer, ended) = (service.peer().clone(), stop.token().clone());
        shared.tasks.spawn(async move {
            let _ = service.waiting().await;
            ended.cancel();
        });
        Ok(Self { peer, tools, timeout: server.timeout, errors, failed: AtomicBool::new(false), stop })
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
        let ping = self.peer.send_request(ClientRequest::PingRequest(Default::default()));
        match timeout(PING_TIMEOUT.min(self.timeout), ping).await {
            Ok(Err(ServiceError::McpError(error))) => ABOUT_THE_CALL.contains(&error.code),
            answer => matches!(answer, Ok(Ok(_))),
        }
    }

    pub async fn tools(&self, server: &str) -> Result<Arc<[ToolSpec]>> {
        let cell = self.tools.lock().clone();
        if let Some(tools) = cell.get() {
            return Ok(tools.clone());
        }
        let listed = self.ask(self.list_every_page(server)).await?;
        Ok(cell.get_or_init(|| listed.into()).clone())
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

async fn handshake(
    server: &McpServer,
    handler: Handler,
    errors: &ErrorFormatter,
    stop: &CancellationToken,
    shared: &Shared,
) -> Result<RunningService<RoleClient, Handler>> {
    let started = match &server.transport {
        McpTransport::Stdio { command, arguments, env, directory } => {
            let command = stdio::command(command, arguments, env, directory);
            let pipes = stdio::start(command, errors.stderr_tail.clone(), stop.clone(), &shared.tasks)?;
            handler.serve_with_ct(pipes, stop.child_token()).await
        }
        McpTransport::Http { url, authorization } => {
            let client = shared.http.for_url(&parse_url(url)?).await?.clone();
            let transport =
                StreamableHttpClientTransport::with_client(client, http_config(url, authorization.as_ref())?);
            handler.serve_with_ct(transport, stop.child_token()).await
        }
        McpTransport::Process(_) => return Err(Error::internal("a process server has no connection")),
    };
    started.map_err(|error| match &error {
        ClientInitializeError::TransportError { error, .. } => errors.lost(&*error.error),
        other => errors.lost(other),
    })
}

fn http_config(url: &str, authorization: Option<&Secret>) -> Result<StreamableHttpClientTransportConfig> {
    let mut config = StreamableHttpClientTransportConfig::with_uri(url).max_concurrent_requests(MAX_CONCURRENT_POSTS);
    // By default a broken stream is retried for ever, and a call to a dead server would wait for its timeout.
    let mut resuming = FixedInterval::default();
    (resuming.max_times, resuming.duration) = (Some(2), RESUME_AFTER);
    config.retry_config = Arc::new(resuming);
    if let Some(token) = authorization {
        // The SDK's own setting would put "Bearer" in front.
        let value = HeaderValue::from_str(token.expose());
        let mut value = value.map_err(|_| Error::config("authorization_token cannot be sent as a header"))?;
        value.set_sensitive(true);
        config.custom_headers.insert(header::AUTHORIZATION, value);
    }
    Ok(config)
}

fn timed_out(after: Duration) -> Error {
    Error::tool(format!("timed out after {after:?} (the server's `timeout`)"))
}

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

/// Words a failure without the server's secrets, which its own messages may echo.
struct ErrorFormatter {
    secrets: Vec<Secret>,
    stderr_tail: StderrTail,
}

impl ErrorFormatter {
    fn new(server: &McpServer) -> Self {
        let secrets = match &server.transport {
            McpTransport::Stdio { env, .. } => env.values().cloned().collect(),
            McpTransport::Http { url, authorization } => {
                let token = authorization.iter().filter_map(|value| value.expose().rsplit(' ').next());
                token.chain([url.as_str()]).map(Secret::new).collect()
            }
            McpTransport::Process(_) => Vec::new(),
        };
        Self { secrets, stderr_tail: StderrTail::default() }
    }

    fn redact(&self, text: &str) -> String {
        self.secrets.iter().fold(text.to_owned(), |text, secret| secret.redact(&text))
    }

    fn lost(&self, error: &(dyn StdError + 'static)) -> Error {
        let error: &(dyn StdError + 'static) = match error.downcast_ref::<StreamableHttpError<reqwest::Error>>() {
            Some(StreamableHttpError::Client(network)) => root_cause(network),
            _ => error,
        };
        let mut message = format!("the connection failed: {}", excerpt(&self.redact(&error.to_string())));
        let stderr = self.redact(&self.stderr_tail.text());
        let stderr = stderr.trim();
        if !stderr.is_empty() {
            let start = stderr.ceil_char_boundary(stderr.len().saturating_sub(1000));
            message += &format!("; its stderr ends with {:?}", &stderr[start..]);
        }
        Error::tool(message)
    }
}
