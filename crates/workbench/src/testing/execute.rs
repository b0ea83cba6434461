//! Runs one test once.

use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Value, json};
use yao_app::Assistant;
use yao_engine::{Engine, Request, ScriptCall};
use yao_types::{Error, ErrorKind, Message, Response, Result, json::convert, unknown_name};

use super::case::Case;
use super::discover::Body;
use super::observed::{Observed, Subject};
use super::result::Trace;
use super::saved::SavedRun;
use super::{Settings, Status, Test, TestResult};

/// Starts requests for one assistant's tests, as one case's user if there is a case.
#[derive(Clone, Copy)]
pub struct Harness<'a> {
    pub engine: &'a Arc<Engine>,
    pub settings: &'a Settings,
    pub assistant: &'a Assistant,
    pub case: Option<&'a Case>,
}

/// What `runTest` in `runtime-js/src/testing.ts` gives.
#[derive(Deserialize)]
struct ScriptVerdict {
    status: Status,
    message: Option<String>,
    stack: Option<String>,
    logs: Vec<String>,
}

impl Harness<'_> {
    pub async fn run(self, test: &Test) -> TestResult {
        let mut result = TestResult::new(&self.assistant.id, test);
        let started = Instant::now();
        match &test.body {
            Body::Case(case) if case.fields.skip => result.status = Status::Skipped,
            Body::Case(case) => Harness { case: Some(case), ..self }.case_with_fixtures(case, &mut result).await,
            Body::Script(file) => {
                let ended = tokio::time::timeout(self.settings.timeout, self.script(*file, &mut result)).await;
                settle(&mut result, ended.ok(), self.settings.timeout);
            }
        }
        result.duration_ms = started.elapsed().as_millis() as u64;
        result
    }

    async fn case_with_fixtures(&self, case: &Case, result: &mut TestResult) {
        let data = match self.fixture(&case.fields.before, vec![case.written.clone()]).await {
            Ok(data) => data,
            Err(error) => return result.end_in_error(error),
        };
        let limit = case.timeout.unwrap_or(self.settings.timeout);
        let ended = tokio::time::timeout(limit, self.case(case, result)).await;
        settle(result, ended.ok(), limit);
        if let Err(error) = self.fixture(&case.fields.after, vec![case.written.clone(), json!(result), data]).await {
            tracing::warn!("{}: {error}", result.place);
        }
    }

    async fn case(&self, case: &Case, result: &mut TestResult) -> Result<()> {
        if case.is_simulated() {
            return Err(Error::config("simulated users (`simulator` and `checkpoints`) are not supported"));
        }
        let request = self.settings.environment.case_request(&self.assistant.id, case);
        let finished = crate::record(self.engine, request).await?;
        let saved = case.fields.recording.as_ref().map(|recorded| SavedRun::new(case, recorded, &finished));
        let run = if case.fields.recording.is_some() { Observed::redacted(finished) } else { finished.into() };
        result.output = run.get(Subject::Output);
        let expects_error = case.assertions.iter().any(|assertion| assertion.on == Subject::Error);
        if let Some(saved) = saved.as_ref().filter(|saved| !saved.diff.is_empty()) {
            (result.diff, result.notes) = (saved.diff.clone(), saved.notes.clone());
        }
        if let Some(error) = run.error.as_ref().filter(|error| !expects_error || error.kind == ErrorKind::NotRecorded) {
            return Err(error.clone());
        }
        let Response { completion, tools, next, .. } = run.response.clone();
        result.trace = Some(Box::new(Trace { completion, tool_calls: tools, next }));
        let mut failures = Vec::new();
        let updating = saved.filter(|_| self.settings.update);
        let updated = updating.as_ref().map(SavedRun::updated_assertions).transpose()?;
        for assertion in updated.as_ref().unwrap_or(&case.assertions) {
            failures.extend(assertion.failure(&run, &case.written["input"], self).await?);
        }
        if updating.is_none() && !result.diff.is_empty() {
            failures.push("the run is not as it was saved; if you meant that, run the test with --update".into());
        }
        if !failures.is_empty() {
            result.end(Status::Failed, Some(failures.join("; ")), None);
        } else if let Some(saved) = updating {
            result.updated = saved.update()?;
        }
        Ok(())
    }

    async fn script(&self, file: usize, result: &mut TestResult) -> Result<()> {
        let script = self.assistant.test_scripts[file].script.clone();
        let call = ScriptCall { script, function: result.id.clone(), arguments: Vec::new(), test: true };
        let mut request = self.request(Vec::new());
        request.chat_id.get_or_insert_with(|| format!("script-test-{}", result.id));
        request.options.connector.clone_from(&self.settings.environment.connector);
        let verdict: ScriptVerdict = convert(&self.call(request, call).await?).map_err(Error::internal)?;
        result.end(verdict.status, verdict.message, verdict.stack.as_deref());
        result.logs = verdict.logs;
        Ok(())
    }

    /// Calls `env.Seed` or `env_test.Seed` with a plain `ctx` and then `arguments`, and gives its data.
    pub async fn fixture(&self, reference: &Option<String>, mut arguments: Vec<Value>) -> Result<Value> {
        let Some(reference) = reference.as_deref().filter(|reference| !reference.is_empty()) else {
            return Ok(Value::Null);
        };
        let request = self.request(Vec::new());
        arguments.insert(
            0,
            json!({ "locale": request.locale, "authorized": request.identity, "metadata": request.metadata }),
        );
        let call = async {
            let call = self.call(request, self.find_fixture(reference, arguments)?);
            tokio::time::timeout(self.settings.timeout, call)
                .await
                .map_err(|_| Error::hook(overdue(self.settings.timeout)))?
        };
        let returned = call.await.map_err(|error| error.within(format_args!("the fixture {reference}")))?;
        Ok(returned.get("data").unwrap_or(&returned).clone())
    }

    fn find_fixture(&self, reference: &str, arguments: Vec<Value>) -> Result<ScriptCall> {
        let (module, function) =
            reference.rsplit_once('.').ok_or_else(|| Error::config("write it as module.Function"))?;
        let (module, files) = (module.trim_end_matches("_test"), &self.assistant.test_scripts);
        let unknown =
            || Error::config(unknown_name("test module", module, files.iter().map(|file| file.module.as_str())));
        let file = files.iter().find(|file| file.module == module).ok_or_else(unknown)?;
        Ok(ScriptCall { script: file.script.clone(), function: function.into(), arguments, test: false })
    }

    /// Calls `scripts.…` or `agents.…`.
    pub async fn process(&self, name: &str, arguments: Vec<Value>) -> Result<Value> {
        let (script, function) = self.assistant.library.process(name)?;
        self.call(self.request(Vec::new()), ScriptCall { script, function, arguments, test: false }).await
    }

    pub fn request(&self, messages: Vec<Message>) -> Request {
        Request { messages, ..self.settings.environment.request(&self.assistant.id, self.case) }
    }

    async fn call(&self, request: Request, call: ScriptCall) -> Result<Value> {
        let running = self.engine.start(Request { call: Some(call), ..request }, Box::new(()))?;
        Ok(running.outcome().await.result?.next.unwrap_or_default())
    }
}

/// `ended` is `None` if the time ran out.
fn settle(result: &mut TestResult, ended: Option<Result<()>>, limit: Duration) {
    match ended {
        Some(Ok(())) => {}
        Some(Err(error)) => result.end_in_error(error),
        None => result.end(Status::Timeout, Some(overdue(limit)), None),
    }
}

fn overdue(limit: Duration) -> String {
    format!("it did not end within {}", humantime::format_duration(limit))
}
