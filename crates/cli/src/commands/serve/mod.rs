//! `yao-agent serve`.

mod banner;
mod memory;
mod process;
mod reload;
mod retention;
mod watch;

use std::net::{SocketAddr, ToSocketAddrs};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::builder::BoolishValueParser;
use tokio::signal::unix::{SignalKind, signal};
use yao_engine::Engine;
use yao_server::Server;
use yao_store::Store;

use crate::logging;
use crate::places::{AppFolder, StoreLocation};
use crate::telemetry::Telemetry;
use reload::Reloader;

#[derive(clap::Args)]
pub struct Args {
    /// The address to listen on. Beyond loopback it needs `auth` in agent.yml, or --no-auth
    #[arg(long, env = "YAO_AGENT_HOST", default_value = "127.0.0.1")]
    host: String,

    /// The port to listen on; 0 picks a free one
    #[arg(long, env = "YAO_AGENT_PORT", default_value_t = 5099)]
    port: u16,

    #[command(flatten)]
    store: StoreLocation,

    /// Reload on every save, record runs, and send stacks to clients
    #[arg(long, env = "YAO_AGENT_DEV", value_parser = BoolishValueParser::new())]
    dev: bool,

    /// Record runs, for traces and `replay`
    #[arg(long, env = "YAO_AGENT_RECORD", value_parser = BoolishValueParser::new())]
    record: bool,

    /// Listen beyond loopback without `auth`, because a proxy guards the server
    #[arg(long, env = "YAO_AGENT_NO_AUTH", value_parser = BoolishValueParser::new())]
    no_auth: bool,

    /// How long runs may go on after SIGTERM
    #[arg(long, env = "YAO_AGENT_GRACE", value_name = "TIME", default_value = "25s", value_parser = duration)]
    grace: Duration,

    /// How long a client may take over its headers, pause within its body, or idle between requests
    #[arg(long, env = "YAO_AGENT_READ_TIMEOUT", value_name = "TIME", default_value = "20s", value_parser = duration)]
    read_timeout: Duration,

    /// How long a client may leave its answer unread
    #[arg(long, env = "YAO_AGENT_WRITE_TIMEOUT", value_name = "TIME", default_value = "5m", value_parser = duration)]
    write_timeout: Duration,
}

pub async fn run(folder: &AppFolder, args: Args) -> Result<ExitCode> {
    process::raise_file_limit();
    // Left to itself, this signal ends the process when the store reaches a limit on the size of files.
    let _outgrown = signal(SignalKind::from_raw(rustix::process::Signal::XFSZ.as_raw()))?;
    let address = address(&args.host, args.port)?;
    // Before the first load, so that a save during it is not missed.
    let reloader = Reloader::new(folder.root()?, args.dev, !address.ip().is_loopback() && !args.no_auth)?;
    let app = folder.load()?;
    let store = Store::open(&args.store.resolve(&app.root)).await?;
    let telemetry = Telemetry::start().await?;
    let options =
        yao_engine::Options { dev: args.dev, record: args.dev || args.record, observer: telemetry.observer() };
    let engine = Engine::new(app, store.clone(), options).await?;
    let options = yao_server::Options {
        no_auth: args.no_auth,
        read_timeout: args.read_timeout,
        write_timeout: args.write_timeout,
    };
    let server = Server::bind(address, engine.clone(), options)?;
    let stop = process::stop_on_signal(engine.clone(), args.grace)?;

    banner::print(&engine.app(), server.address(), args.dev);
    logging::report(&engine.app().diagnostics);
    engine.index_knowledge();
    tokio::spawn(reloader.run(engine.clone()));
    tokio::spawn(retention::expire_old_data(engine.clone()));
    tokio::spawn(memory::keep_giving_back(engine));
    server.run(stop.cancelled(), args.grace).await;
    if let Err(error) = store.checkpoint().await {
        tracing::warn!("the newest turns stay in the store's log file: {error}");
    }
    telemetry.finish().await;
    Ok(ExitCode::SUCCESS)
}

/// `90s` or `2m`. A bare number is seconds.
fn duration(text: &str) -> Result<Duration> {
    let duration = text.parse().map(Duration::from_secs).or_else(|_| humantime::parse_duration(text))?;
    anyhow::ensure!(duration <= Duration::from_secs(24 * 3600), "the most is 24h");
    Ok(duration)
}

fn address(host: &str, port: u16) -> Result<SocketAddr> {
    let found = (host.trim_matches(['[', ']']), port).to_socket_addrs().ok();
    found
        .and_then(|all| all.min_by_key(SocketAddr::is_ipv6))
        .with_context(|| format!("--host {host} is not an address"))
}
