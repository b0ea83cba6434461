//! One module for each command, with its flags as `Args` and its work as `run`. They share `signals`.

mod check;
mod completions;
mod init;
mod mcp;
mod replay;
mod run;
mod schema;
mod serve;
mod signals;
mod test;
mod usage;

use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::logging::Logs;
use crate::places::AppFolder;

#[derive(Parser)]
#[command(name = "yao-agent", version, about)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,

    #[command(flatten)]
    app: AppFolder,

    #[command(flatten)]
    pub logs: Logs,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the app over HTTP
    Serve(serve::Args),
    /// Ask an assistant from the terminal
    Run(run::Args),
    /// Offer the assistants as tools to an MCP client, on stdin and stdout
    Mcp(mcp::Args),
    /// Make a new app, without overwriting any file
    Init(init::Args),
    /// Report every problem in the app's files
    Check(check::Args),
    /// Run the assistants' cases and script tests
    #[command(visible_alias = "eval")]
    Test(Box<test::Args>),
    /// Run a recorded request through today's hooks, and show what changed
    Replay(replay::Args),
    /// Print the requests, tokens and cost in the store
    Usage(usage::Args),
    /// Print the JSON Schema of a kind of file
    Schema(schema::Args),
    /// Print a completion script for a shell
    Completions(completions::Args),
}

impl Cli {
    /// An `Err` is printed and gives exit code 1.
    pub async fn run(self) -> Result<ExitCode> {
        match self.command {
            Command::Serve(args) => serve::run(&self.app, args).await,
            Command::Run(args) => run::run(&self.app, args).await,
            Command::Mcp(args) => mcp::run(&self.app, args).await,
            Command::Init(args) => init::run(&self.app, args),
            Command::Check(args) => check::run(&self.app, args).await,
            Command::Test(args) => test::run(&self.app, *args).await,
            Command::Replay(args) => replay::run(&self.app, args).await,
            Command::Usage(args) => usage::run(&self.app, args).await,
            Command::Schema(args) => schema::run(args),
            Command::Completions(args) => completions::run(args),
        }
    }
}
