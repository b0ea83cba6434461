//! Loads the app again on SIGHUP, and under `--dev` on every save.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use tokio::signal::unix::{Signal, SignalKind, signal};
use tokio_util::task::AbortOnDropHandle;
use yao_engine::Engine;
use yao_types::{Diagnostic, Place};

use super::watch::Saves;
use crate::logging;
use crate::places::unusable;

pub struct Reloader {
    root: PathBuf,
    hangups: Signal,
    saves: Option<Saves>,
    /// The server listens beyond loopback, so a version without `auth` would open it to everyone.
    needs_auth: bool,
}

impl Reloader {
    pub fn new(root: PathBuf, on_save: bool, needs_auth: bool) -> Result<Self> {
        let saves = on_save.then(|| Saves::watch(&root)).transpose()?;
        Ok(Self { root, hangups: signal(SignalKind::hangup())?, saves, needs_auth })
    }

    pub async fn run(mut self, engine: Arc<Engine>) {
        loop {
            // Until the next version of the app makes it pointless.
            let _preparing = AbortOnDropHandle::new(tokio::spawn(engine.clone().prepare()));
            tokio::select! {
                _ = self.hangups.recv() => {}
                Some(()) = async { self.saves.as_mut()?.next().await } => {}
            }
            if let Err(error) = self.reload(&engine).await {
                tracing::error!("not reloaded, so the last good version goes on: {error:#}");
            }
        }
    }

    async fn reload(&self, engine: &Arc<Engine>) -> Result<()> {
        let (started, root) = (Instant::now(), self.root.clone());
        let loaded = tokio::task::spawn_blocking(move || yao_app::load(&root)).await?.and_then(|app| {
            if self.needs_auth && app.settings.auth.is_none() {
                let message = "a server beyond loopback needs `auth` in agent.yml";
                return Err(vec![Diagnostic::error(Place::new("agent/agent.yml", 1, 1), message)]);
            }
            Ok(app)
        });
        let app = loaded.inspect_err(|problems| engine.refuse_reload(problems.clone())).map_err(unusable)?;
        let app = engine.reload(app).await;
        logging::report(&app.diagnostics);
        tracing::info!("reloaded in {} ms", started.elapsed().as_millis());
        Ok(())
    }
}
