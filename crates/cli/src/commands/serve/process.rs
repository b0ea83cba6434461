//! What a server asks of its process: enough descriptors, and an orderly stop.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use tokio::signal::unix::{SignalKind, signal};
use tokio_util::sync::CancellationToken;
use yao_engine::Engine;

/// Each stream takes two descriptors, and many systems start a process with room for only 1,024.
pub fn raise_file_limit() {
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    // macOS reports no maximum, yet refuses anything over a cap of its own.
    for wanted in [1 << 20, 24_576, 10_240].map(|wanted| maximum.unwrap_or(u64::MAX).min(wanted)) {
        let enough = current.is_none_or(|current| current >= wanted);
        if enough || setrlimit(Resource::Nofile, Rlimit { current: Some(wanted), maximum }).is_ok() {
            return;
        }
    }
}

/// The first SIGTERM or Ctrl-C begins the grace period, and a second one cuts it short.
pub fn stop_on_signal(engine: Arc<Engine>, grace: Duration) -> Result<CancellationToken> {
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    let stop = CancellationToken::new();
    let stopping = stop.clone();
    tokio::spawn(async move {
        let mut signalled = async || tokio::select! { _ = terminate.recv() => {}, _ = interrupt.recv() => {} };
        signalled().await;
        let (running, grace) = (engine.stats().requests, humantime::format_duration(grace));
        tracing::info!(running, "stopping: runs have {grace} to finish, or until a second signal");
        stopping.cancel();
        signalled().await;
        engine.shutdown(Duration::ZERO).await;
    });
    Ok(stop)
}
