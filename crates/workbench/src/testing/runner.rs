//! Runs suites: their fixtures, their repeats, and several tests at once.

use std::cell::Cell;
use std::sync::Arc;
use std::time::SystemTime;

use futures::{StreamExt, stream};
use serde_json::json;
use yao_engine::Engine;

use super::execute::Harness;
use super::{Report, Settings, Status, Suite, Test, TestResult};

pub enum Event<'a> {
    /// `run` counts from 1, when tests are repeated.
    Started {
        assistant: &'a str,
        test: &'a Test,
        run: Option<usize>,
    },
    Ended(&'a TestResult),
}

pub struct Runner<'a> {
    engine: &'a Arc<Engine>,
    settings: &'a Settings,
    progress: &'a dyn Fn(Event<'_>),
    stopped: Cell<bool>,
}

impl<'a> Runner<'a> {
    pub fn new(engine: &'a Arc<Engine>, settings: &'a Settings, progress: &'a dyn Fn(Event<'_>)) -> Self {
        Self { engine, settings, progress, stopped: Cell::new(false) }
    }

    pub async fn run(self, suites: &[Suite]) -> Report {
        let started_at = SystemTime::now();
        let mut results = Vec::new();
        for suite in suites.iter().take_while(|_| !self.stopped.get()) {
            results.extend(self.suite(suite).await);
        }
        Report::new(self.settings, suites, results, started_at)
    }

    async fn suite(&self, suite: &Suite) -> Vec<TestResult> {
        let harness = Harness { engine: self.engine, settings: self.settings, assistant: &suite.assistant, case: None };
        let cases = suite.tests.iter().filter_map(Test::case).map(|case| case.written.clone()).collect();
        let data = match harness.fixture(&self.settings.before_all, vec![cases]).await {
            Ok(data) => data,
            Err(error) => {
                let unrun = |test| {
                    let mut result = TestResult::new(&suite.assistant.id, test);
                    result.end_in_error(error.clone());
                    self.ended(result)
                };
                return suite.tests.iter().map(unrun).collect();
            }
        };
        let running = stream::iter(suite.tests.iter().enumerate())
            .map(|(position, test)| async move { Some((position, self.test(harness, test).await?)) })
            .buffer_unordered(self.settings.parallel.get());
        let mut results: Vec<_> = running.filter_map(std::future::ready).collect().await;
        results.sort_by_key(|(position, _)| *position);
        let results: Vec<_> = results.into_iter().map(|(_, result)| result).collect();
        if let Err(error) = harness.fixture(&self.settings.after_all, vec![json!(results), data]).await {
            tracing::warn!("{}: {error}", suite.assistant.id);
        }
        results
    }

    async fn test(&self, harness: Harness<'_>, test: &Test) -> Option<TestResult> {
        if self.stopped.get() {
            return None;
        }
        let mut runs: Vec<TestResult> = Vec::new();
        for number in 1..=self.settings.runs.max(1) {
            let run = (self.settings.runs > 1).then_some(number);
            (self.progress)(Event::Started { assistant: &harness.assistant.id, test, run });
            runs.push(harness.run(test).await);
            if runs.iter().all(|run| run.status == Status::Skipped) {
                break;
            }
        }
        Some(self.ended(TestResult::of_runs(&runs)?))
    }

    fn ended(&self, result: TestResult) -> TestResult {
        if self.settings.fail_fast && result.status.is_bad() {
            self.stopped.set(true);
        }
        (self.progress)(Event::Ended(&result));
        result
    }
}
