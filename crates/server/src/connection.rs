//! Accepts connections, and closes them with care.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Router;
use axum::extract::{ConnectInfo, Request};
use axum::response::{IntoResponse, Response};
use futures::FutureExt;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::{AsyncWriteExt, copy, sink};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;
use tokio_util::task::{AbortOnDropHandle, TaskTracker};
use yao_engine::Engine;
use yao_types::{Error, Result};

use crate::auth::guard;
use crate::error::ApiError;
use crate::routes;
use crate::socket::ClientSocket;
use crate::state::{Options, ServerState, Shared};

/// Thousands of clients may connect at once. The system lowers this to its own cap.
const BACKLOG: u32 = 65_535;
/// Bounds a request's headers, and what a connection queues for writing.
const CONNECTION_BUFFER: usize = 128 * 1024;
/// How long a client has to read the last bytes that it was sent.
const LINGER: Duration = Duration::from_secs(2);

pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    state: Shared,
}

impl Server {
    pub fn bind(address: SocketAddr, engine: Arc<Engine>, options: Options) -> Result<Self> {
        guard::check_address(address, &engine.app().settings, &options)?;
        let (listener, address) =
            listen(address).map_err(|error| Error::config(format!("cannot listen on {address}: {error}")))?;
        Ok(Self { listener, address, state: ServerState::new(engine, options) })
    }

    /// The address as bound, so with the real port in place of 0.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves until `stop` ends. It then stops accepting, and gives the runs in flight `grace` to finish.
    pub async fn run(self, stop: impl Future<Output = ()>, grace: Duration) {
        let Self { listener, state, .. } = self;
        let (connections, closing) = (TaskTracker::new(), CancellationToken::new());
        let router = routes::router(&state);
        let _relay = AbortOnDropHandle::new(tokio::spawn(routes::take_relayed(state.clone())));
        let _takeovers = AbortOnDropHandle::new(tokio::spawn(state.engine.clone().tend_kept_runs()));
        let counted = Arc::downgrade(&state);
        state.engine.report_ends_to(move |assistant, end| {
            if let Some(state) = counted.upgrade() {
                state.metrics.record(assistant, end, None, Duration::from_millis(end.duration_ms));
            }
        });

        let accept = async {
            loop {
                let (stream, peer) = next_client(&listener).await;
                connections.spawn(converse(stream, peer, state.clone(), router.clone(), closing.child_token()));
            }
        };
        tokio::select! {
            () = stop => {}
            () = accept => {}
        }

        drop(listener);
        closing.cancel();
        connections.close();
        let stopped = Instant::now();
        state.engine.shutdown(grace).await;
        let _ = timeout(grace.saturating_sub(stopped.elapsed()).max(LINGER), connections.wait()).await;
    }
}

fn listen(address: SocketAddr) -> std::io::Result<(TcpListener, SocketAddr)> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(true)?;
    socket.bind(address)?;
    let bound = socket.local_addr()?;
    Ok((socket.listen(BACKLOG)?, bound))
}

async fn next_client(listener: &TcpListener) -> (TcpStream, SocketAddr) {
    loop {
        match listener.accept().await {
            Ok(client) => return client,
            Err(error) if error.kind() == std::io::ErrorKind::ConnectionAborted => {}
            Err(error) => {
                // Most likely out of file descriptors, which passes as connections close.
                tracing::error!("cannot accept a connection: {error}");
                sleep(Duration::from_millis(250)).await;
            }
        }
    }
}

async fn converse(mut stream: TcpStream, peer: SocketAddr, state: Shared, router: Router, closing: CancellationToken) {
    let _ = stream.set_nodelay(true);
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(state.options.read_timeout).max_buf_size(CONNECTION_BUFFER);
    let service = service_fn(|request| respond(&state, router.clone(), peer, request).map(Ok::<_, Infallible>));
    let ended = {
        let io = TokioIo::new(ClientSocket::new(&mut stream, state.options.write_timeout));
        let mut connection = pin!(http.serve_connection(io, service));
        match closing.run_until_cancelled(connection.as_mut()).await {
            Some(ended) => ended,
            None => {
                connection.as_mut().graceful_shutdown();
                connection.await
            }
        }
    };
    if let Err(error) = ended {
        tracing::debug!(%peer, "the connection ended early: {error}");
    }

    // Closing with a body unread resets the connection, and the client might never see why it was refused.
    let _ = stream.shutdown().await;
    closing.run_until_cancelled(timeout(LINGER, copy(&mut stream, &mut sink()))).await;
}

async fn respond(state: &ServerState, router: Router, peer: SocketAddr, mut request: Request<Incoming>) -> Response {
    request.extensions_mut().insert(ConnectInfo(peer));
    match AssertUnwindSafe(guard::route(state, router, request)).catch_unwind().await {
        Ok(Ok(response)) => response,
        Err(_panic) => ApiError::from(Error::internal("the request hit a bug; the log has the place")).into_response(),
    }
}
