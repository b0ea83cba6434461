//! How one test ended. It serialises as an entry of a report.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use yao_types::{Completion, Error, ToolResult};

use super::Test;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    #[default]
    Passed,
    /// An assertion did not hold.
    Failed,
    Skipped,
    /// The run, a fixture or a judge failed.
    Error,
    Timeout,
}

impl Status {
    pub fn is_bad(self) -> bool {
        !matches!(self, Self::Passed | Self::Skipped)
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::Skipped => "skipped",
            Self::Error => "error",
            Self::Timeout => "timeout",
        }
    }
}

#[derive(Debug, Clone, Default, Serialize)]
pub struct TestResult {
    pub id: String,
    pub assistant: String,
    pub place: String,
    pub status: Status,
    pub duration_ms: u64,
    #[serde(skip_serializing_if = "Value::is_null")]
    pub input: Value,
    #[serde(skip_serializing_if = "Value::is_null")]
    pub output: Value,
    #[serde(skip_serializing_if = "Value::is_null")]
    pub expected: Value,
    /// Why it failed, or was skipped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// How a saved case's run differs from the one that was saved.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub diff: String,
    /// What may have caused that, besides an edit.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// Whether `--update` has rewritten the case.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub updated: bool,
    /// Where a script failed, one `at …` line for each frame.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub stack: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub logs: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace: Option<Box<Trace>>,
    #[serde(skip_serializing_if = "Value::is_null")]
    pub options: Value,
    #[serde(skip_serializing_if = "Value::is_null")]
    pub metadata: Value,
    /// Set when the test was run several times.
    #[serde(skip)]
    pub stability: Option<Box<Stability>>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Trace {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub completion: Option<Completion>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tool_calls: Vec<ToolResult>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<Value>,
}

impl TestResult {
    /// Passed, until something says otherwise.
    pub(super) fn new(assistant: &str, test: &Test) -> Self {
        let field = |name: &str| test.case().map(|case| case.written[name].clone()).unwrap_or_default();
        Self {
            id: test.id.clone(),
            assistant: assistant.into(),
            place: test.place.clone(),
            input: field("input"),
            expected: field("expected"),
            options: field("options"),
            metadata: field("metadata"),
            ..Self::default()
        }
    }

    pub(super) fn end(&mut self, status: Status, why: Option<String>, stack: Option<&str>) {
        let frames = stack.unwrap_or_default().lines().map(str::trim).filter(|line| line.starts_with("at "));
        (self.status, self.error, self.stack) = (status, why, frames.map(str::to_owned).collect());
    }

    pub(super) fn end_in_error(&mut self, error: Error) {
        self.end(Status::Error, Some(error.message), error.stack.as_deref());
    }

    /// Several runs of one test as one result: the first that went wrong, or else the first.
    pub(super) fn of_runs(runs: &[Self]) -> Option<Self> {
        let shown = runs.iter().find(|run| run.status.is_bad()).or(runs.first())?;
        let stability = (runs.len() > 1).then(|| Box::new(Stability::of(shown, runs)));
        Some(Self { stability, duration_ms: runs.iter().map(|run| run.duration_ms).sum(), ..shown.clone() })
    }
}

#[derive(Debug, Clone, Serialize)]
pub struct Stability {
    id: String,
    input: Value,
    pub runs: usize,
    pub passed: usize,
    failed: usize,
    /// 0 to 100.
    pass_rate: f64,
    /// The share of the runs that gave the most common output.
    consistency: f64,
    pub stable: bool,
    stability_class: &'static str,
    avg_duration_ms: f64,
    min_duration_ms: u64,
    max_duration_ms: u64,
    std_deviation_ms: f64,
    run_details: Vec<TestResult>,
}

impl Stability {
    fn of(test: &TestResult, runs: &[TestResult]) -> Self {
        let count = runs.len() as f64;
        let passed = runs.iter().filter(|run| !run.status.is_bad()).count();
        let pass_rate = 100.0 * passed as f64 / count;
        let mut outputs = HashMap::<&Value, u32>::new();
        runs.iter().for_each(|run| *outputs.entry(&run.output).or_default() += 1);
        let durations = || runs.iter().map(|run| run.duration_ms);
        let mean = durations().sum::<u64>() as f64 / count;
        Self {
            id: test.id.clone(),
            input: test.input.clone(),
            runs: runs.len(),
            passed,
            failed: runs.len() - passed,
            pass_rate,
            consistency: f64::from(outputs.into_values().max().unwrap_or(0)) / count,
            stable: passed == runs.len(),
            stability_class: match pass_rate {
                100.0.. => "stable",
                80.0.. => "mostly_stable",
                50.0.. => "unstable",
                _ => "highly_unstable",
            },
            avg_duration_ms: mean,
            min_duration_ms: durations().min().unwrap_or(0),
            max_duration_ms: durations().max().unwrap_or(0),
            std_deviation_ms: (durations().map(|ms| (ms as f64 - mean).powi(2)).sum::<f64>() / count).sqrt(),
            run_details: runs.to_vec(),
        }
    }
}
