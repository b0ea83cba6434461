//! The flags of `test`, in both of Yao's spellings: `eval ASSISTANT INPUT` and `test -n ASSISTANT -i INPUT`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::builder::BoolishValueParser;
use regex::Regex;
use yao_app::App;
use yao_workbench::testing::{ContextFile, Environment, Format, Input, Selection, Settings};

#[derive(clap::Args)]
pub struct Args {
    /// Test only this assistant
    assistant: Option<String>,

    /// @FILE.jsonl runs only that file; a message is sent once, and its output printed
    input: Option<String>,

    #[arg(short = 'n', long, hide = true, conflicts_with = "assistant")]
    name: Option<String>,

    #[arg(short = 'i', long = "input", hide = true, conflicts_with = "input")]
    input_flag: Option<String>,

    /// Run only the script tests of src/MODULE_test.ts
    #[arg(short, long, value_name = "MODULE", conflicts_with_all = ["input", "input_flag"])]
    scripts: Option<String>,

    /// Run only the tests whose id or name matches
    #[arg(long, visible_alias = "filter", env = "YAO_AGENT_RUN", value_name = "REGEX")]
    run: Option<Regex>,

    /// Use this connector for every case
    #[arg(short, long, env = "YAO_AGENT_CONNECTOR", value_name = "ID")]
    connector: Option<String>,

    /// The user that tests run as [default: test-user]
    #[arg(short, long, env = "YAO_AGENT_USER", value_name = "ID")]
    user: Option<String>,

    /// The user's team [default: test-team]
    #[arg(short, long, env = "YAO_AGENT_TEAM", value_name = "ID")]
    team: Option<String>,

    /// The value of ctx.locale [default: en-us]
    #[arg(long, env = "YAO_AGENT_LOCALE")]
    locale: Option<String>,

    /// A JSON file with chat_id, authorized, metadata, client, locale or referer
    #[arg(long, env = "YAO_AGENT_CTX", value_name = "FILE")]
    ctx: Option<PathBuf>,

    /// The time limit of a test that has none of its own
    #[arg(long, env = "YAO_AGENT_TIMEOUT", default_value = "5m", value_parser = humantime::parse_duration)]
    timeout: Duration,

    /// How many of an assistant's tests run at once
    #[arg(long, env = "YAO_AGENT_PARALLEL", default_value = "1", value_name = "N")]
    parallel: NonZeroUsize,

    /// Start no further test after a failure
    #[arg(long, env = "YAO_AGENT_FAIL_FAST", value_parser = BoolishValueParser::new())]
    fail_fast: bool,

    /// Run each test this often; it passes only if every run does
    #[arg(long, env = "YAO_AGENT_RUNS", default_value = "1", value_name = "N")]
    runs: usize,

    /// A fixture to call before each assistant's tests
    #[arg(long, alias = "before", value_name = "MODULE.FUNCTION")]
    before_all: Option<String>,

    /// A fixture to call after each assistant's tests
    #[arg(long, alias = "after", value_name = "MODULE.FUNCTION")]
    after_all: Option<String>,

    /// Make each saved case expect what its run now does, and show what changed
    #[arg(long, conflicts_with_all = ["dry_run", "runs"])]
    update: bool,

    /// List the tests, and run none
    #[arg(long)]
    pub dry_run: bool,

    /// Show the output and logs of tests that pass too
    #[arg(short, long, env = "YAO_AGENT_VERBOSE", value_parser = BoolishValueParser::new())]
    pub verbose: bool,

    /// Print events as JSON, one on each line
    #[arg(long, env = "YAO_AGENT_JSON", value_parser = BoolishValueParser::new())]
    pub json: bool,

    /// Write a report: .json, .jsonl, .md, .html, or .xml for JUnit
    #[arg(short, long, env = "YAO_AGENT_OUTPUT", value_name = "FILE")]
    output: Option<PathBuf>,

    /// Write a JUnit report
    #[arg(long, env = "YAO_AGENT_JUNIT", value_name = "FILE")]
    junit: Option<PathBuf>,
}

impl Args {
    pub fn selection(&self, app: &App) -> Selection {
        let mut assistant = self.assistant.clone().or(self.name.clone());
        let input = match (&self.scripts, self.input.as_ref().or(self.input_flag.as_ref())) {
            (Some(module), _) => Input::Scripts(module.clone()),
            (None, None) => Input::Everything,
            (None, Some(input)) => match script_reference(app, input) {
                Some((id, module)) => {
                    assistant = Some(id.into());
                    Input::Scripts(module.into())
                }
                None if input.starts_with('@') || input.ends_with(".jsonl") => {
                    Input::CaseFile(input.strip_prefix('@').unwrap_or(input).into())
                }
                None => Input::Message(input.clone()),
            },
        };
        Selection { assistant, input, filter: self.run.clone() }
    }

    pub fn settings(&self) -> Result<Settings> {
        let environment = Environment {
            connector: self.connector.clone(),
            user: self.user.clone(),
            team: self.team.clone(),
            locale: self.locale.clone(),
            context: self.ctx.as_deref().map(ContextFile::read).transpose()?.unwrap_or_default(),
        };
        let Self { timeout, parallel, fail_fast, runs, update, .. } = *self;
        let (before_all, after_all) = (self.before_all.clone(), self.after_all.clone());
        Ok(Settings { environment, timeout, parallel, fail_fast, runs, update, before_all, after_all })
    }

    pub fn reports(&self) -> impl Iterator<Item = (&PathBuf, Format)> {
        let output = self.output.iter().map(|file| (file, Format::of_file(file)));
        output.chain(self.junit.iter().map(|file| (file, Format::Junit)))
    }
}

/// Splits `scripts.<assistant>.<module>`. Both parts may hold dots, so the longest known id wins.
fn script_reference<'a>(app: &App, input: &'a str) -> Option<(&'a str, &'a str)> {
    let path = input.strip_prefix("scripts.")?;
    let mut splits = path.rmatch_indices('.').map(|(dot, _)| (&path[..dot], &path[dot + 1..]));
    splits.find(|(id, _)| app.has_assistant(id))
}
