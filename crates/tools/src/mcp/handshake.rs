//! Opens a session in whichever version of the protocol the server speaks.

use rmcp::model::{ErrorCode, ProtocolVersion};
use rmcp::service::{ClientInitializeError, ClientLifecycleMode, RunningService, serve_client_with_lifecycle_and_ct};
use rmcp::{ClientHandler, RoleClient};
use tokio_util::sync::CancellationToken;
use yao_types::{Error, McpServer, McpTransport, Result};

use super::errors::ErrorFormatter;
use super::{Shared, http, stdio};

/// How a server of 2026-07-28 may answer `initialize`: that method is gone, and the request lacks what is now required.
const NO_INITIALIZE: [ErrorCode; 5] = [
    ErrorCode::UNSUPPORTED_PROTOCOL_VERSION,
    ErrorCode::METHOD_NOT_FOUND,
    ErrorCode::HEADER_MISMATCH,
    ErrorCode::INVALID_PARAMS,
    ErrorCode::INVALID_REQUEST,
];

pub(super) struct Handshake<'a> {
    pub server: &'a McpServer,
    pub errors: &'a ErrorFormatter,
    pub stop: &'a CancellationToken,
    pub shared: &'a Shared,
}

type Started<H> = Result<RunningService<RoleClient, H>, ClientInitializeError>;

impl Handshake<'_> {
    /// `initialize` comes first, because an older server may ignore any other first request, or exit.
    pub async fn open<H: ClientHandler + Clone>(&self, handler: H) -> Result<RunningService<RoleClient, H>> {
        match self.attempt(handler.clone(), ClientLifecycleMode::Initialize).await? {
            Err(ClientInitializeError::JsonRpcError(refusal)) if NO_INITIALIZE.contains(&refusal.code) => {
                let discover =
                    ClientLifecycleMode::Discover { preferred_versions: vec![ProtocolVersion::V_2026_07_28] };
                let refused = self.describe(&ClientInitializeError::JsonRpcError(refusal));
                let started = self.attempt(handler, discover).await?;
                started
                    .map_err(|error| Error::tool(format!("{refused}; with server/discover, {}", self.describe(&error))))
            }
            started => started.map_err(|error| self.describe(&error)),
        }
    }

    async fn attempt<H: ClientHandler>(&self, handler: H, mode: ClientLifecycleMode) -> Result<Started<H>> {
        let Self { server, errors, shared, .. } = self;
        let stop = self.stop.child_token();
        match &server.transport {
            McpTransport::Stdio { command, arguments, env, directory } => {
                let command = stdio::command(command, arguments, env, directory);
                let (pipes, exit) = stdio::start(command, errors.stderr_tail.clone(), stop.clone(), &shared.tasks)?;
                let started = serve_client_with_lifecycle_and_ct(handler, pipes, mode, stop.child_token()).await;
                if matches!(started, Err(ClientInitializeError::JsonRpcError(_))) {
                    // It may hold a lock or a port that the next attempt needs.
                    stop.cancel();
                    let _ = exit.await;
                }
                Ok(started)
            }
            McpTransport::Http { url, headers } => {
                let transport = http::transport(&shared.http, url, headers).await?;
                Ok(serve_client_with_lifecycle_and_ct(handler, transport, mode, stop).await)
            }
            McpTransport::Process(_) => Err(Error::internal("a process server has no connection")),
        }
    }

    fn describe(&self, error: &ClientInitializeError) -> Error {
        match error {
            ClientInitializeError::TransportError { error, .. } => self.errors.lost(&*error.error),
            other => self.errors.lost(other),
        }
    }
}
