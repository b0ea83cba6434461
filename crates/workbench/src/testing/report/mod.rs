//! The results of a whole run, and the files that they can be written as.

mod junit;
mod table;

use std::fmt;
use std::io;
use std::path::Path;
use std::time::SystemTime;

use serde::Serialize;
use serde_json::{Value, json};
use yao_types::Identity;

use super::{Settings, Stability, Status, Suite, TestResult};

pub struct Report {
    pub summary: Summary,
    pub results: Vec<TestResult>,
    identity: Identity,
    started_at: SystemTime,
    completed_at: SystemTime,
}

#[derive(Serialize)]
pub struct Summary {
    /// Includes the tests that `--fail-fast` left out.
    pub total: usize,
    pub passed: usize,
    pub failed: usize,
    pub skipped: usize,
    pub errors: usize,
    pub timeouts: usize,
    pub duration_ms: u64,
    /// Set when only one assistant was tested.
    #[serde(skip_serializing_if = "Option::is_none")]
    agent_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    connector: Option<String>,
    #[serde(flatten)]
    repeats: Option<Repeats>,
}

#[derive(Serialize)]
struct Repeats {
    runs_per_case: usize,
    total_runs: usize,
    overall_pass_rate: f64,
    stable_cases: usize,
    unstable_cases: usize,
}

#[derive(Debug, Clone, Copy)]
pub enum Format {
    Json,
    /// One result on each line, then the summary.
    JsonLines,
    Junit,
    Markdown,
    Html,
}

impl Format {
    pub fn of_file(file: &Path) -> Self {
        match file.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            "jsonl" => Self::JsonLines,
            "xml" => Self::Junit,
            "md" | "markdown" => Self::Markdown,
            "html" | "htm" => Self::Html,
            _ => Self::Json,
        }
    }
}

impl Report {
    pub(super) fn new(settings: &Settings, suites: &[Suite], results: Vec<TestResult>, started_at: SystemTime) -> Self {
        let count = |status| results.iter().filter(|result| result.status == status).count();
        let only = if let [only] = suites { Some(&only.assistant) } else { None };
        let summary = Summary {
            total: suites.iter().map(|suite| suite.tests.len()).sum(),
            passed: count(Status::Passed),
            failed: count(Status::Failed),
            skipped: count(Status::Skipped),
            errors: count(Status::Error),
            timeouts: count(Status::Timeout),
            duration_ms: started_at.elapsed().unwrap_or_default().as_millis() as u64,
            agent_id: only.map(|assistant| assistant.id.clone()),
            connector: settings.environment.connector.clone().or_else(|| only?.connector.clone()),
            repeats: (settings.runs > 1).then(|| Repeats::of(settings.runs, &stabilities(&results))),
        };
        Self {
            summary,
            results,
            identity: settings.environment.identity(None),
            started_at,
            completed_at: SystemTime::now(),
        }
    }

    pub fn succeeded(&self) -> bool {
        !self.results.iter().any(|result| result.status.is_bad())
    }

    pub fn write(&self, file: &Path, format: Format) -> io::Result<()> {
        let text = match format {
            Format::Json => format!("{:#}\n", self.document()),
            Format::JsonLines => {
                let lines = self.results.iter().map(|result| json!(result)).chain([json!({ "summary": self.summary })]);
                lines.map(|line| format!("{line}\n")).collect()
            }
            Format::Junit => junit::render(self).map_err(io::Error::other)?,
            Format::Markdown => table::markdown(self),
            Format::Html => table::html(self),
        };
        file.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        std::fs::write(file, text)
    }

    fn document(&self) -> Value {
        let time = |time| humantime::format_rfc3339_millis(time).to_string();
        let mut document = json!({ "summary": self.summary, "results": self.results, "environment": self.identity });
        if self.summary.repeats.is_some() {
            document["stability_results"] = json!(stabilities(&self.results));
        }
        document["metadata"] = json!({
            "started_at": time(self.started_at),
            "completed_at": time(self.completed_at),
            "version": env!("CARGO_PKG_VERSION"),
        });
        document
    }
}

fn stabilities(results: &[TestResult]) -> Vec<&Stability> {
    results.iter().filter_map(|result| result.stability.as_deref()).collect()
}

impl Repeats {
    fn of(runs_per_case: usize, tests: &[&Stability]) -> Self {
        let total_runs: usize = tests.iter().map(|test| test.runs).sum();
        let passed: usize = tests.iter().map(|test| test.passed).sum();
        let stable_cases = tests.iter().filter(|test| test.stable).count();
        let overall_pass_rate = 100.0 * passed as f64 / total_runs.max(1) as f64;
        Self { runs_per_case, total_runs, overall_pass_rate, stable_cases, unstable_cases: tests.len() - stable_cases }
    }
}

/// `3 passed, 1 failed (0.12 s)`
impl fmt::Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { total, passed, failed, skipped, errors, timeouts, .. } = *self;
        let unrun = total - (passed + failed + skipped + errors + timeouts);
        write!(formatter, "{passed} passed")?;
        let others = [
            (failed, "failed"),
            (errors, "ended in an error"),
            (timeouts, "timed out"),
            (skipped, "skipped"),
            (unrun, "not run"),
        ];
        for (count, label) in others.into_iter().filter(|(count, _)| *count > 0) {
            write!(formatter, ", {count} {label}")?;
        }
        write!(formatter, " ({:.2} s)", self.duration_ms as f64 / 1000.0)
    }
}
