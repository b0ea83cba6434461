//! `yao-agent check`.

mod cause;
mod models;
mod probe;

use std::io::{Write, stdout};
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteDiagnostic, Report};
use yao_engine::{Engine, Options};
use yao_store::Store;
use yao_types::{Diagnostic, Place, Severity};

use crate::places::AppFolder;
use crate::style::{OneLine, in_colour};

/// How much of a line is shown on each side of a problem. A minified file is one line.
const REACH: usize = 100;

#[derive(clap::Args)]
pub struct Args {
    /// Also send each connector a tiny request, and one with a tool. Providers may charge for them
    #[arg(long)]
    models: bool,
}

pub async fn run(folder: &AppFolder, args: Args) -> Result<ExitCode> {
    let root = folder.root()?;
    let (problems, app) = match yao_app::load_with_tests(&root) {
        Ok(app) => {
            // Some faults of a class agent show only when its module runs, which making an engine does.
            let engine = Engine::new(app, Store::lazy(":memory:"), Options::default()).await?;
            let app = engine.app();
            engine.shutdown(Duration::ZERO).await;
            (app.diagnostics.clone(), Some(app))
        }
        Err(problems) => (problems, None),
    };

    let theme = if in_colour(&stdout()) { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
    let renderer = GraphicalReportHandler::new_themed(theme).with_wrap_lines(false);
    let mut text = String::new();
    for problem in &problems {
        renderer.render_report(&mut text, report(&root, problem).as_ref())?;
        text.push('\n');
    }
    let errors = problems.iter().filter(|problem| problem.severity == Severity::Error).count();
    let scope = app.as_ref().map_or("the app cannot start".into(), |app| {
        let loaded = app.assistants.values().filter(|assistant| !assistant.built_in).count();
        count(loaded + app.broken.len(), "assistant")
    });
    writeln!(stdout(), "{text}{}, {}; {scope}", count(errors, "error"), count(problems.len() - errors, "warning"))?;
    let models_work = match app.filter(|_| args.models) {
        Some(app) => models::check(&app).await?,
        None => true,
    };
    Ok(if errors == 0 && models_work { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn report(root: &Path, Diagnostic { place, severity, message }: &Diagnostic) -> Report {
    let (word, severity) = match severity {
        Severity::Error => ("error", miette::Severity::Error),
        Severity::Warning => ("warning", miette::Severity::Warning),
    };
    let heading = OneLine(&format!("{place}: {word}: {message}")).to_string();
    let diagnostic = MietteDiagnostic::new(heading).with_severity(severity);
    match excerpt(root, place) {
        Some((source, label)) => Report::new(diagnostic.with_label(label)).with_source_code(source),
        None => Report::new(diagnostic),
    }
}

/// The line at `place` with the one above it, after as many empty ones as give them their numbers, and the word there.
fn excerpt(root: &Path, place: &Place) -> Option<(String, LabeledSpan)> {
    let read = |number: u32| {
        let line = yao_app::source_line(root, &place.path, number)?;
        Some(line.replace(|letter: char| letter.is_control() && letter != '\t', " "))
    };
    let line = read(place.line).filter(|line| !line.trim().is_empty())?;
    let column = place.column.saturating_sub(1) as usize;
    let mut source = "\n".repeat(place.line.saturating_sub(2) as usize);
    if let Some(above) = read(place.line - 1) {
        source.extend(above.chars().take(2 * REACH).chain(['\n']));
    }
    source.extend(line.chars().take(column).skip(column.saturating_sub(REACH)));
    let rest: String = line.chars().skip(column).take(REACH).chain([' ']).collect();

    let mut ends =
        rest.char_indices().skip(1).filter(|(_, letter)| letter.is_whitespace() || ",:;()[]{}".contains(*letter));
    let label = LabeledSpan::underline((source.len(), ends.next().map_or(1, |(end, _)| end)));
    Some((source + &rest, label))
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
