//! `yao-agent test`.

mod args;
mod events;
mod terminal;

use std::io::{Write, stdout};
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use yao_engine::{Engine, Options};
use yao_store::Store;
use yao_workbench::testing::{Event, Input, Report, Runner, Suite, TestResult, discover};

use super::signals::unless_stopped;
use crate::places::{AppFolder, unusable};
use crate::style::Printable;
pub use args::Args;

/// Shows a run, to a person or to a program.
trait Output {
    fn listed(&self, suite: &Suite);
    fn progress(&self, event: Event<'_>);
    fn finished(&self, report: &Report);
    /// The output for a single message, in place of progress and a summary.
    fn answered(&self, result: &TestResult);
    fn wrote(&self, file: &Path);
}

pub async fn run(folder: &AppFolder, args: Args) -> Result<ExitCode> {
    let app = yao_app::load_with_tests(&folder.root()?).map_err(unusable)?;
    // Tests start from empty memory, and leave nothing in the app's own store.
    let engine = Engine::new(app, Store::lazy(":memory:"), Options::default()).await?;
    let output: &dyn Output = if args.json { &events::Events } else { &terminal::Terminal::new(args.verbose) };
    let succeeded = unless_stopped(test(&engine, &args, output)).await;
    engine.shutdown(Duration::ZERO).await;
    Ok(if succeeded? { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

async fn test(engine: &Arc<Engine>, args: &Args, output: &dyn Output) -> Result<bool> {
    let (app, settings) = (engine.app(), args.settings()?);
    let selection = args.selection(&app);
    let suites = discover(&app, &selection)?;
    if args.dry_run {
        suites.iter().for_each(|suite| output.listed(suite));
        return Ok(true);
    }

    let one_message = matches!(selection.input, Input::Message(_)) && settings.runs <= 1;
    let progress = |event: Event<'_>| {
        if !one_message {
            output.progress(event);
        }
    };
    let report = Runner::new(engine, &settings, &progress).run(&suites).await;
    match &report.results[..] {
        [TestResult { error: Some(error), .. }] if one_message => eprintln!("error: {}", Printable(error)),
        [result] if one_message => output.answered(result),
        _ => output.finished(&report),
    }
    for (file, format) in args.reports() {
        report.write(file, format).with_context(|| format!("cannot write the report {}", file.display()))?;
        output.wrote(file);
    }
    Ok(report.succeeded())
}

/// A reader that has left, such as `head`, must not change the exit code.
fn print(line: impl std::fmt::Display) {
    let _ = writeln!(stdout(), "{line}");
}
