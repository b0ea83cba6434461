//! `yao-agent mcp`.

use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use clap::builder::BoolishValueParser;
use yao_engine::{Engine, Options};
use yao_store::Store;

use super::signals::stop_signal;
use crate::logging;
use crate::places::{AppFolder, StoreLocation};
use crate::telemetry::Telemetry;

/// For the runs to store their turns, and for `onFinish`.
const GRACE: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub struct Args {
    /// Record runs, for `replay`
    #[arg(long, env = "YAO_AGENT_RECORD", value_parser = BoolishValueParser::new())]
    record: bool,

    #[command(flatten)]
    store: StoreLocation,
}

pub async fn run(folder: &AppFolder, args: Args) -> Result<ExitCode> {
    let app = folder.load()?;
    let store = Store::lazy(&args.store.resolve(&app.root));
    let telemetry = Telemetry::start().await?;
    let engine =
        Engine::new(app, store, Options { dev: false, record: args.record, observer: telemetry.observer() }).await?;
    logging::report(&engine.app().diagnostics);
    let served = tokio::select! {
        served = yao_server::serve_on_stdio(engine.clone()) => served,
        () = stop_signal() => Ok(()),
    };
    engine.shutdown(GRACE).await;
    telemetry.finish().await;
    served?;
    Ok(ExitCode::SUCCESS)
}
