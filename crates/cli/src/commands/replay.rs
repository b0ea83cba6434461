//! `yao-agent replay`.

use std::io::{Write, stdout};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow, bail, ensure};
use clap::builder::BoolishValueParser;
use serde_json::{Value, json};
use yao_engine::{Engine, Options};
use yao_store::{RunRecord, Store};
use yao_types::ErrorKind;
use yao_workbench::replay::{Comparison, Replay, SavedCase, recording};

use super::signals::unless_stopped;
use crate::places::{AppFolder, StoreLocation};
use crate::style::{Colour, Printable, diff_line, paint};

const HOW_TO_RECORD: &str = "runs are recorded by `serve --dev`, `serve --record` and `run --record`";

#[derive(clap::Args)]
pub struct Args {
    /// The X-Request-Id of a recorded run, `last` for the newest, or `all` for every one
    run_id: String,

    /// Really call what the recording does not hold, in place of stopping there
    #[arg(long, env = "YAO_AGENT_LIVE", value_parser = BoolishValueParser::new())]
    live: bool,

    /// Save the run as a test case that expects all that it does today, and runs offline
    #[arg(long, env = "YAO_AGENT_SAVE", value_parser = BoolishValueParser::new())]
    save: bool,

    /// With --save, replace the run's test even if it has been edited
    #[arg(long, requires = "save")]
    overwrite: bool,

    /// Print one JSON document, with the trace; for `all`, one on each line and no traces
    #[arg(long, env = "YAO_AGENT_JSON", value_parser = BoolishValueParser::new())]
    json: bool,

    #[command(flatten)]
    store: StoreLocation,
}

pub async fn run(folder: &AppFolder, args: Args) -> Result<ExitCode> {
    let is_all = args.run_id == "all";
    ensure!(!(is_all && (args.live || args.save)), "--live and --save take one run, and not `all`");
    let app = folder.load()?;
    let store = Store::lazy(&args.store.resolve(&app.root));
    let ids = if is_all || args.run_id == "last" { store.run_ids().await? } else { vec![run_id(&args.run_id).into()] };
    let newest = ids.first().ok_or_else(|| anyhow!("no run has been recorded; {HOW_TO_RECORD}"))?;
    let engine = Engine::new(app, store, Options::default()).await?;
    let replayed = unless_stopped(async {
        if is_all { all(&engine, &ids, args.json).await } else { one(&engine, newest, &args).await }
    });
    let replayed = replayed.await;
    engine.shutdown(Duration::ZERO).await;
    replayed
}

/// That in the id of a completion or a response.
fn run_id(given: &str) -> &str {
    let rest = ["chatcmpl-", "resp_"].iter().find_map(|prefix| given.strip_prefix(prefix));
    rest.map_or(given, |rest| rest.split('_').next().unwrap_or(rest))
}

/// Oldest first. It fails if any run has changed, or cannot be replayed.
async fn all(engine: &Arc<Engine>, ids: &[String], as_json: bool) -> Result<ExitCode> {
    let (mut same, mut changed, mut refused) = (0, 0, 0);
    for id in ids.iter().rev() {
        let run = match engine.store().run(None, id).await {
            // A server has recorded a newer one since.
            Err(error) if error.kind == ErrorKind::NotFound => continue,
            found => found?,
        };
        let replay = async { Replay::run(engine, &run, recording(&run)?, false).await }.await;
        let comparison = replay.as_ref().map(Replay::comparison);
        *match &comparison {
            Ok(Comparison { changed: false, .. }) => &mut same,
            Ok(_) => &mut changed,
            Err(_) => &mut refused,
        } += 1;
        let name = format!("{} of {}", run.id, run.assistant_id);
        match comparison {
            Ok(comparison) if as_json => {
                writeln!(stdout(), "{}", document(&run, json!(Comparison { spans: &[], ..comparison })))?
            }
            Err(error) if as_json => writeln!(stdout(), "{}", document(&run, json!({ "refused": error.message })))?,
            Ok(comparison) if comparison.changed => {
                writeln!(stdout(), "{}", paint(Colour::Bold, &name))?;
                print_comparison(&comparison)?;
            }
            Ok(_) => {}
            Err(error) => writeln!(stdout(), "{}\n{}", paint(Colour::Bold, &name), Printable(&error.message))?,
        }
    }
    eprintln!("{same} unchanged, {changed} changed, {refused} could not be replayed");
    Ok(if changed + refused == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

async fn one(engine: &Arc<Engine>, id: &str, args: &Args) -> Result<ExitCode> {
    let run = engine.store().run(None, id).await.map_err(|error| match error.kind {
        ErrorKind::NotFound => anyhow!("{error}; {HOW_TO_RECORD}"),
        _ => error.into(),
    })?;
    let replay = Replay::run(engine, &run, recording(&run)?, args.live).await?;
    let saved = if args.save { Some(replay.save(engine, args.overwrite).await) } else { None };

    let comparison = replay.comparison();
    if args.json {
        let mut document = document(&run, json!(comparison));
        if let Some(Ok(saved)) = &saved {
            document["saved"] = json!(saved);
        }
        writeln!(stdout(), "{document}")?;
    } else {
        eprintln!("replayed {} of {}, for {}", run.id, Printable(&run.assistant_id), Printable(&run.owner));
        print_comparison(&comparison)?;
    }

    match (saved, replay.failure()) {
        (Some(Ok(saved)), _) => print_saved(&saved, &run.assistant_id),
        (Some(Err(error)), _) if error.kind == ErrorKind::Conflict => {
            bail!(
                "{}; --overwrite replaces it, and `yao-agent test --update` keeps the edits",
                Printable(&error.message)
            )
        }
        (Some(Err(error)), _) => bail!("{}", Printable(&error.message)),
        (None, Some(error)) => bail!("{}", Printable(&error.message)),
        (None, None) => {}
    }
    Ok(ExitCode::SUCCESS)
}

fn document(run: &RunRecord, mut outcome: Value) -> Value {
    (outcome["id"], outcome["assistant_id"], outcome["created_at"]) =
        (json!(run.id), json!(run.assistant_id), json!(run.created_at));
    outcome
}

fn print_comparison(comparison: &Comparison<'_>) -> std::io::Result<()> {
    if comparison.changed {
        comparison.diff.lines().try_for_each(|line| writeln!(stdout(), "{}", diff_line(line)))?;
    } else {
        writeln!(stdout(), "No change in the model requests, the calls or the output.")?;
        comparison.text.lines().try_for_each(|line| writeln!(stdout(), " {}", Printable(line)))?;
    }
    comparison.notes.iter().for_each(|note| eprintln!("note: {}", Printable(note)));
    Ok(())
}

fn print_saved(SavedCase { id, path, replaced, needs, variables }: &SavedCase, assistant: &str) {
    eprintln!("saved: {}{}", path.display(), if *replaced { ", in place of the earlier save of this run" } else { "" });
    if !needs.is_empty() {
        eprintln!("warning: the test needs {}, since the run goes another way with a placeholder", needs.join(", "));
    }
    if !variables.is_empty() {
        eprintln!("note: wherever the test runs, these must be as they are here: {}", variables.join(", "));
    }
    eprintln!("run it: yao-agent test {assistant} --run {id}");
}
