//! Finds the tests that a command asks for, and reads them all before any runs.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use regex::Regex;
use serde_json::json;
use yao_app::{App, Assistant};
use yao_types::{Diagnostic, Error, Result, Severity, unknown_name};

use super::case::{Case, read_cases};

pub struct Selection {
    pub assistant: Option<String>,
    pub input: Input,
    /// Keeps the tests whose id it matches.
    pub filter: Option<Regex>,
}

pub enum Input {
    /// `tests/*.jsonl` and `src/**/*_test.ts`.
    Everything,
    CaseFile(PathBuf),
    /// The tests of `src/<module>_test.ts`.
    Scripts(String),
    Message(String),
}

/// The tests of one assistant.
pub struct Suite {
    pub assistant: Arc<Assistant>,
    pub tests: Vec<Test>,
}

pub struct Test {
    pub id: String,
    /// Its file, and for a case its line.
    pub place: String,
    pub(super) body: Body,
}

pub(super) enum Body {
    Case(Box<Case>),
    /// The function named by the id, in this one of the assistant's `test_scripts`.
    Script(usize),
}

impl Test {
    pub(super) fn case(&self) -> Option<&Case> {
        match &self.body {
            Body::Case(case) => Some(case),
            Body::Script(_) => None,
        }
    }

    pub fn input(&self) -> Option<&serde_json::Value> {
        self.case().map(|case| &case.written["input"])
    }

    fn of_case(case: Case, place: String) -> Self {
        Self { id: case.fields.id.clone(), place, body: Body::Case(Box::new(case)) }
    }
}

/// Fails if a file is wrong, or if there is nothing to run.
pub fn discover(app: &App, selection: &Selection) -> Result<Vec<Suite>> {
    let mut problems = Vec::new();
    let mut suites = Vec::new();
    for assistant in assistants(app, selection, &mut problems)? {
        let tests = tests(&app.root, &assistant, &selection.input, &mut problems)?;
        suites.push(Suite { assistant, tests });
    }
    problems.sort();
    problems.dedup();
    if !problems.is_empty() {
        return Err(Error::config(problems.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n")));
    }
    if suites.iter().all(|suite| suite.tests.is_empty()) {
        return Err(Error::not_found(nothing_found(&selection.input, &suites)));
    }
    if let Some(filter) = &selection.filter {
        suites.iter_mut().for_each(|suite| suite.tests.retain(|test| filter.is_match(&test.id)));
        if suites.iter().all(|suite| suite.tests.is_empty()) {
            return Err(Error::not_found(format!("no tests match /{filter}/")));
        }
    }
    suites.retain(|suite| !suite.tests.is_empty());
    Ok(suites)
}

fn assistants(app: &App, selection: &Selection, problems: &mut Vec<Diagnostic>) -> Result<Vec<Arc<Assistant>>> {
    let only = |id: &str| Ok(vec![app.assistant(id)?.clone()]);
    let owner_of = |path: &Path| {
        only(app.owner_of(path).ok_or_else(|| Error::bad_request("name the assistant to test"))?.as_str())
    };
    match (&selection.assistant, &selection.input) {
        (Some(id), _) => only(id),
        (None, Input::CaseFile(file)) => owner_of(&file.canonicalize().unwrap_or_else(|_| file.clone())),
        (None, Input::Message(_)) => owner_of(&std::env::current_dir().unwrap_or_default()),
        (None, Input::Everything | Input::Scripts(_)) => {
            // Passing over a broken assistant would pass over its tests.
            problems.extend(app.broken.values().flatten().filter(|each| each.severity == Severity::Error).cloned());
            Ok(app.assistants.values().filter(|assistant| !assistant.built_in).cloned().collect())
        }
    }
}

fn tests(root: &Path, assistant: &Assistant, input: &Input, problems: &mut Vec<Diagnostic>) -> Result<Vec<Test>> {
    let mut cases = |file: &Path| {
        let cases = read_cases(file, root, problems).into_iter();
        cases.map(|(place, case)| Test::of_case(case, format!("{}:{}", place.path.display(), place.line))).collect()
    };
    Ok(match input {
        Input::CaseFile(file) => cases(file),
        Input::Scripts(module) => script_tests(assistant, Some(module.trim_end_matches("_test")), problems),
        Input::Message(text) => {
            let case = Case::parse(json!({ "id": "message", "input": text }), root).map_err(Error::bad_request)?;
            vec![Test::of_case(case, "the command line".into())]
        }
        Input::Everything => {
            let files = case_files(&assistant.directory.join("tests"))?;
            let mut tests: Vec<_> = files.iter().flat_map(|file| cases(file)).collect();
            tests.extend(script_tests(assistant, None, problems));
            tests
        }
    })
}

fn case_files(folder: &Path) -> Result<Vec<PathBuf>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let unreadable = |error| Error::config(format!("cannot read {}: {error}", folder.display()));
    let entries = std::fs::read_dir(folder).map_err(unreadable)?;
    let mut files: Vec<_> = entries.flatten().map(|entry| entry.path()).filter(|path| is_case_file(path)).collect();
    files.sort();
    Ok(files)
}

fn is_case_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    // Yao leaves its reports beside the cases, as output-<time>.jsonl.
    let is_report =
        |stem: &str| stem.strip_prefix("output-").is_some_and(|time| time.len() == 14 && time.parse::<u64>().is_ok());
    name.strip_suffix(".jsonl").is_some_and(|stem| !stem.starts_with('.') && !is_report(stem))
}

fn script_tests(assistant: &Assistant, module: Option<&str>, problems: &mut Vec<Diagnostic>) -> Vec<Test> {
    let mut tests = Vec::new();
    for (index, file) in assistant.test_scripts.iter().enumerate() {
        if module.is_none_or(|module| module == file.module) {
            problems.extend(file.script.errors());
            let place = &file.script.graph.module(file.script.entry).name;
            let names = file.functions.iter().filter(|name| name.starts_with("Test"));
            tests.extend(names.map(|name| Test { id: name.clone(), place: place.clone(), body: Body::Script(index) }));
        }
    }
    tests
}

fn nothing_found(input: &Input, suites: &[Suite]) -> String {
    let modules = || suites.iter().flat_map(|suite| &suite.assistant.test_scripts).map(|file| file.module.as_str());
    match input {
        Input::CaseFile(file) => format!("no tests found: {} has no cases", file.display()),
        Input::Scripts(module) if modules().all(|known| known != module) => {
            format!("no tests found: {}", unknown_name("test module", module, modules()))
        }
        _ => {
            "no tests found: put cases in an assistant's tests/*.jsonl, or Test… functions in its src/*_test.ts".into()
        }
    }
}
