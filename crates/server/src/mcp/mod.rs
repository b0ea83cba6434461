//! An MCP server whose tools are the assistants, over HTTP and on stdio. rmcp speaks the protocol.

mod call;
mod handler;
mod tools;

use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::HeaderValue;
use axum::response::Response;
use futures::FutureExt;
use rmcp::ServiceExt;
use rmcp::service::ServerInitializeError;
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use tokio::io::{stdin, stdout};
use tokio::time::sleep;
use tokio_util::io::InspectReader;
use tokio_util::sync::CancellationToken;
use yao_engine::Engine;
use yao_types::{Error, Identity, Result};

use crate::auth::Caller;
use crate::body;
use crate::error::ApiResult;
use crate::state::{Options, ServerState, Shared};
use handler::Handler;

/// How long calls may go on after stdin has ended. rmcp would give them 5 s, and a client kills the process after 2.
const LAST_ANSWERS: Duration = Duration::from_millis(500);

/// `/mcp`. It keeps nothing between requests, so any server can take the next one.
pub async fn serve_over_http(State(state): State<Shared>, caller: Caller, request: Request) -> ApiResult<Response> {
    let (head, body) = request.into_parts();
    let body = body::read(body, &state).await?;
    // `Host`, `Origin` and the body's size have been checked as on every route.
    let config = StreamableHttpServerConfig::default()
        .with_legacy_session_mode(false)
        .disable_allowed_hosts()
        .with_max_request_body_bytes(usize::MAX);
    let handler = Handler { state, caller };
    let service =
        StreamableHttpService::new(move || Ok(handler.clone()), Arc::new(NeverSessionManager::default()), config);
    let mut response = service.handle(Request::from_parts(head, Body::from(body))).await.map(Body::new);
    response.headers_mut().insert("x-accel-buffering", HeaderValue::from_static("no"));
    Ok(response)
}

/// Serves the user `local` until stdin ends.
pub async fn serve_on_stdio(engine: Arc<Engine>) -> Result<()> {
    let handler = Handler { state: ServerState::new(engine, Options::default()), caller: Identity::local().into() };
    let ended = CancellationToken::new();
    let at_end = ended.clone();
    let stdin = InspectReader::new(stdin(), move |bytes| {
        if bytes.is_empty() {
            at_end.cancel()
        }
    });
    let service = match handler.serve((stdin, stdout())).await {
        Ok(service) => service,
        Err(ServerInitializeError::ConnectionClosed(_)) => return Ok(()),
        Err(error) => return Err(Error::bad_request(format!("stdin does not speak MCP: {error}"))),
    };
    tokio::select! {
        served = service.waiting() => served.map(drop).map_err(|error| Error::internal(error.to_string())),
        () = ended.cancelled().then(|()| sleep(LAST_ANSWERS)) => Ok(()),
    }
}
