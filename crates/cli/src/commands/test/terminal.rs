//! For a person: a line as each test ends, then every failure in full, then the counts.

use std::cell::RefCell;
use std::path::Path;

use yao_workbench::as_text;
use yao_workbench::testing::{Event, Report, Status, Suite, TestResult};

use super::{Output, print};
use crate::style::{Colour, Printable, diff_line, paint};

pub struct Terminal {
    verbose: bool,
    /// The assistant whose id was printed last.
    heading: RefCell<String>,
}

impl Terminal {
    pub fn new(verbose: bool) -> Self {
        Self { verbose, heading: RefCell::default() }
    }

    fn head(&self, assistant: &str) {
        if self.heading.replace(assistant.into()) != assistant {
            print(paint(Colour::Bold, assistant));
        }
    }

    fn ended(&self, result: &TestResult) {
        let mut note = format!("{} ms", result.duration_ms);
        if let Some(stability) = &result.stability {
            note += &format!(", {} of {} runs passed", stability.passed, stability.runs);
        }
        if result.status == Status::Skipped {
            note = result.error.clone().unwrap_or_default();
        }
        self.head(&result.assistant);
        let badge = if result.updated { paint(Colour::Yellow, "updated") } else { badge(result.status) };
        print(format!("  {badge} {} {}", Printable(&result.id), paint(Colour::Dim, &note)).trim_end());
        if result.updated {
            diff(result);
        }
        if self.verbose && result.status == Status::Passed {
            details(result);
        }
    }
}

impl Output for Terminal {
    fn listed(&self, suite: &Suite) {
        self.head(&suite.assistant.id);
        for test in &suite.tests {
            print(format_args!("  {} {}", Printable(&test.id), paint(Colour::Dim, &test.place)));
        }
    }

    fn progress(&self, event: Event<'_>) {
        match event {
            Event::Started { assistant, .. } => self.head(assistant),
            Event::Ended(result) => self.ended(result),
        }
    }

    fn finished(&self, report: &Report) {
        for result in report.results.iter().filter(|result| result.status.is_bad()) {
            let title = paint(Colour::Bold, &format!("{}: {}", result.assistant, result.id));
            print(format_args!("\n{} {title} {}", badge(result.status), paint(Colour::Dim, &result.place)));
            result.error.iter().chain(&result.stack).for_each(|text| indented(text));
            if result.diff.is_empty() { details(result) } else { diff(result) }
        }
        let colour = if report.succeeded() { Colour::Green } else { Colour::Red };
        print(format_args!("\n{}", paint(colour, &report.summary.to_string())));
    }

    fn answered(&self, result: &TestResult) {
        print(Printable(&as_text(&result.output)));
    }

    fn wrote(&self, file: &Path) {
        eprintln!("report: {}", file.display());
    }
}

fn badge(status: Status) -> String {
    match status {
        Status::Passed => paint(Colour::Green, "ok     "),
        Status::Skipped => paint(Colour::Yellow, "skipped"),
        Status::Failed => paint(Colour::Red, "FAILED "),
        Status::Error => paint(Colour::Red, "ERROR  "),
        Status::Timeout => paint(Colour::Red, "TIMEOUT"),
    }
}

fn details(result: &TestResult) {
    for (label, value) in [("input", &result.input), ("output", &result.output)] {
        if !value.is_null() {
            indented(&format!("{label}: {}", as_text(value)));
        }
    }
    result.logs.iter().for_each(|line| indented(&format!("log: {line}")));
}

fn diff(result: &TestResult) {
    result.notes.iter().for_each(|note| indented(&format!("note: {note}")));
    result.diff.lines().for_each(|line| print(format_args!("          {}", diff_line(line))));
}

fn indented(text: &str) {
    text.lines().for_each(|line| print(format_args!("          {}", Printable(line))));
}
