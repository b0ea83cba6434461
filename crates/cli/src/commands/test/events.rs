//! `--json`: one object on each line, told apart by `type`.

use std::path::Path;

use serde::Serialize;
use serde_json::Value;
use yao_workbench::testing::{Event, Report, Stability, Suite, Summary, TestResult};

use super::{Output, print};

pub struct Events;

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Line<'a> {
    DryRunCase {
        assistant: &'a str,
        id: &'a str,
        place: &'a str,
        input: Option<&'a Value>,
    },
    TestStart {
        assistant: &'a str,
        id: &'a str,
        input: Option<&'a Value>,
        #[serde(skip_serializing_if = "Option::is_none")]
        run: Option<usize>,
    },
    TestResult(&'a TestResult),
    TestError {
        id: &'a str,
        error: &'a str,
    },
    Stability(&'a Stability),
    Summary(&'a Summary),
    DirectOutput(&'a TestResult),
    OutputFile {
        path: &'a str,
    },
}

fn emit(line: &Line<'_>) {
    print(serde_json::json!(line));
}

impl Output for Events {
    fn listed(&self, Suite { assistant, tests }: &Suite) {
        for test in tests {
            emit(&Line::DryRunCase { assistant: &assistant.id, id: &test.id, place: &test.place, input: test.input() });
        }
    }

    fn progress(&self, event: Event<'_>) {
        match event {
            Event::Started { assistant, test, run } => {
                emit(&Line::TestStart { assistant, id: &test.id, input: test.input(), run });
            }
            Event::Ended(result) => {
                emit(&Line::TestResult(result));
                if let Some(error) = result.error.as_ref().filter(|_| result.status.is_bad()) {
                    emit(&Line::TestError { id: &result.id, error });
                }
                if let Some(stability) = &result.stability {
                    emit(&Line::Stability(stability));
                }
            }
        }
    }

    fn finished(&self, report: &Report) {
        emit(&Line::Summary(&report.summary));
    }

    fn answered(&self, result: &TestResult) {
        emit(&Line::DirectOutput(result));
    }

    fn wrote(&self, file: &Path) {
        emit(&Line::OutputFile { path: &file.to_string_lossy() });
    }
}
