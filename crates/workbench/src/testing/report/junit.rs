//! JUnit XML, which CI systems read: one suite for each assistant.

use std::time::Duration;

use quick_junit::{NonSuccessKind, SerializeError, TestCase, TestCaseStatus, TestSuite};

use super::Report;
use crate::testing::{Status, TestResult};

pub fn render(report: &Report) -> Result<String, SerializeError> {
    let mut junit = quick_junit::Report::new("yao-agent");
    junit.set_time(Duration::from_millis(report.summary.duration_ms));
    for results in report.results.chunk_by(|left, right| left.assistant == right.assistant) {
        let mut suite = TestSuite::new(&results[0].assistant);
        suite.add_test_cases(results.iter().map(case));
        junit.add_test_suite(suite);
    }
    junit.to_string()
}

fn case(result: &TestResult) -> TestCase {
    let mut status = match result.status {
        Status::Passed => TestCaseStatus::success(),
        Status::Skipped => TestCaseStatus::skipped(),
        Status::Failed => TestCaseStatus::non_success(NonSuccessKind::Failure),
        Status::Error | Status::Timeout => TestCaseStatus::non_success(NonSuccessKind::Error),
    };
    if let Some(error) = &result.error {
        status.set_message(error).set_description(format!(
            "{}: {error}\n{}{}",
            result.place,
            result.stack.join("\n"),
            result.diff
        ));
    }
    let mut case = TestCase::new(&result.id, status);
    case.set_classname(&result.assistant).set_time(Duration::from_millis(result.duration_ms));
    if !result.logs.is_empty() {
        case.set_system_out(result.logs.join("\n"));
    }
    case
}
