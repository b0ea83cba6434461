//! `yao-agent schema`.

use std::io::Write;
use std::process::ExitCode;

use anyhow::{Context, Result};

#[derive(clap::Args)]
pub struct Args {
    /// package.yao, a *.conn.yao, a *.mcp.yao, agent.yml, or what hooks are given and return
    #[arg(value_parser = yao_app::SCHEMA_NAMES)]
    name: String,
}

pub fn run(args: Args) -> Result<ExitCode> {
    std::io::stdout().write_all(text(&args.name)?.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}

pub fn text(name: &str) -> Result<String> {
    let schema = yao_app::schema(name).with_context(|| format!("there is no schema {name:?}"))?;
    Ok(format!("{schema:#}\n"))
}
