//! One module for each command, with its flags as `Args` and its work as `run`.

mod completions;
mod run;
mod serve;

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
    /// Print a completion script for a shell
    Completions(completions::Args),
}

impl Cli {
    /// An `Err` is printed and gives exit code 1.
    pub async fn run(self) -> Result<ExitCode> {
        match self.command {
            Command::Serve(args) => serve::run(&self.app, args).await,
            Command::Run(args) => run::run(&self.app, args).await,
            Command::Completions(args) => completions::run(args),
        }
    }
}
