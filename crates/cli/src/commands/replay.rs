//! `yao-agent replay`.

use std::io::{Write, stdout};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, anyhow};
use clap::builder::BoolishValueParser;
use serde_json::json;
use yao_engine::{Engine, Options};
use yao_store::{RunQuery, RunRecord, Store};
use yao_types::{ErrorKind, Identity};
use yao_workbench::replay::Replay;

use super::signals::unless_stopped;
use crate::places::{AppFolder, StoreLocation};
use crate::style::{Colour, Printable, paint};

const HOW_TO_RECORD: &str = "runs are recorded by `serve --dev`, `serve --record` and `run --record`";

#[derive(clap::Args)]
pub struct Args {
    /// The X-Request-Id of a recorded run, or `last` for the local user's newest
    run_id: String,

    /// Really call what the recording does not hold, in place of stopping there
    #[arg(long, env = "YAO_AGENT_LIVE", value_parser = BoolishValueParser::new())]
    live: bool,

    /// Save the run as a test case that expects today's output and runs offline
    #[arg(long, env = "YAO_AGENT_SAVE", value_parser = BoolishValueParser::new())]
    save: bool,

    /// Print one JSON document, with the trace
    #[arg(long, env = "YAO_AGENT_JSON", value_parser = BoolishValueParser::new())]
    json: bool,

    #[command(flatten)]
    store: StoreLocation,
}

pub async fn run(folder: &AppFolder, args: Args) -> Result<ExitCode> {
    let app = folder.load()?;
    let store = Store::lazy(&args.store.resolve(&app.root));
    let run = find(&store, &args.run_id).await?;
    let engine = Engine::new(app, store, Options::default()).await?;
    let replay = unless_stopped(async { Ok(Replay::run(&engine, &run, args.live).await?) }).await;
    engine.shutdown(Duration::ZERO).await;
    let replay = replay?;

    let saved = args.save.then(|| replay.save(&engine.app()));
    let comparison = replay.comparison();
    if args.json {
        let mut document = json!(comparison);
        if let Some(Ok(saved)) = &saved {
            document["saved"] = json!(saved);
        }
        writeln!(stdout(), "{document}")?;
    } else if comparison.changed {
        print_diff(&comparison.diff)?;
    } else {
        writeln!(stdout(), "No change in the model requests or the output.")?;
        comparison.text.lines().try_for_each(|line| writeln!(stdout(), " {}", Printable(line)))?;
    }

    if let Some(saved) = saved.transpose().map_err(|error| anyhow!("{}", Printable(&error.message)))? {
        eprintln!("saved: {}\nrun it: yao-agent test {} --run {}", saved.path.display(), run.assistant_id, saved.id);
    } else if let Some(error) = &replay.error {
        eprintln!("error: {}", Printable(&error.message));
        return Ok(ExitCode::FAILURE);
    }
    Ok(ExitCode::SUCCESS)
}

async fn find(store: &Store, id: &str) -> Result<RunRecord> {
    let id = match id {
        "last" => {
            let newest =
                store.runs(&Identity::local().user_id, RunQuery { limit: 1, ..RunQuery::default() }).await?.runs.pop();
            newest.ok_or_else(|| anyhow!("no run has been recorded for the user `local`; for another user's, give its X-Request-Id; {HOW_TO_RECORD}"))?.id
        }
        id => id.into(),
    };
    store.run(None, &id).await.map_err(|error| match error.kind {
        ErrorKind::NotFound => anyhow!("{error}; {HOW_TO_RECORD}"),
        _ => error.into(),
    })
}

fn print_diff(diff: &str) -> std::io::Result<()> {
    diff.lines().try_for_each(|line| {
        let colour = match line.chars().next() {
            Some('-') => Colour::Red,
            Some('+') => Colour::Green,
            Some('@') => Colour::Dim,
            _ => Colour::Plain,
        };
        writeln!(stdout(), "{}", paint(colour, line))
    })
}
