//! Ctrl-C and SIGTERM, for the commands that run requests and then end.
//!
//! Left to themselves these would end the process at once, and leave MCP servers and shell commands running.

use anyhow::{Result, anyhow};
use tokio::signal::ctrl_c;
use tokio::signal::unix::{SignalKind, signal};

pub async fn stop_signal() {
    let terminated = async { signal(SignalKind::terminate()).ok()?.recv().await };
    tokio::select! {
        _ = ctrl_c() => {}
        Some(()) = terminated => {}
    }
}

/// Drops `work` on a signal, which cancels its requests.
pub async fn unless_stopped<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    tokio::select! {
        biased;
        () = stop_signal() => Err(anyhow!("interrupted")),
        result = work => result,
    }
}
