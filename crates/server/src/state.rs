//! What every handler shares.

use std::sync::Arc;
use std::time::Duration;

use yao_engine::{Engine, Request, Running};
use yao_types::{Reader, Result};

use crate::auth::Jwks;
use crate::metrics::Metrics;

#[derive(Debug, Clone, Default)]
pub struct Options {
    /// A proxy guards the server, so without `auth` it may still bind beyond loopback.
    pub no_auth: bool,
    /// How long a client may take over its headers, or pause within its body.
    pub read_timeout: Duration,
    /// How long a client may leave its answer unread.
    pub write_timeout: Duration,
}

pub type Shared = Arc<ServerState>;

pub struct ServerState {
    pub engine: Arc<Engine>,
    pub options: Options,
    pub metrics: Metrics,
    pub jwks: Jwks,
    /// Unix seconds.
    pub started_at: i64,
}

impl ServerState {
    pub fn new(engine: Arc<Engine>, options: Options) -> Shared {
        Arc::new(Self {
            engine,
            options,
            metrics: Metrics::new(),
            jwks: Jwks::default(),
            started_at: yao_types::now_ms() / 1000,
        })
    }

    /// A request that is refused at once counts in the metrics too.
    pub fn start(&self, request: Request, client: Box<dyn Reader>) -> Result<Running> {
        let assistant = request.assistant.clone();
        self.engine.start(request, client).inspect_err(|error| self.metrics.count(&assistant, error.kind.code()))
    }
}
