//! Warnings about what a script asks for and does not get. Each is logged once, and is in every run's trace.

use serde::Serialize;
use serde_json::json;
use yao_app::Source;
use yao_types::{CreateResult, LogLevel, NextResult, SearchChoice};

use crate::run::Run;

/// A warning may quote a script's own key, which can be of any length.
const WARNING_BYTES: usize = 1 << 10;

pub fn warn(run: &Run, warning: &str) {
    let warning = run.redaction.output.text(warning);
    let warning = &warning[..warning.floor_char_boundary(WARNING_BYTES)];
    if run.assistant.warned.is_first(warning) {
        run.log().warn(warning);
    } else {
        run.site.span.log(LogLevel::Warn, warning);
    }
}

pub fn of_create<M: Serialize>(run: &Run, result: &CreateResult<M>) {
    // Every row of the table needs one of these, and most results have none.
    let has_resources = result.mcp_servers.iter().flatten().any(|server| !server.resources.is_empty());
    let has_intent = matches!(result.search, Some(SearchChoice::Intent(_)));
    if result.delegate.is_some() || result.uses.is_some() || has_resources || has_intent {
        of_result(run, "Create", Source::Create, result);
    }
}

pub fn of_next(run: &Run, NextResult { delegate, data, metadata }: &NextResult) {
    // The table asks only which are there, and `data` may be large.
    let set = [delegate.is_some(), data.is_some(), metadata.as_ref().is_some_and(|fields| !fields.is_empty())];
    if set.iter().filter(|is_set| **is_set).count() > 1 {
        let [delegate, data, metadata] = set.map(|is_set| is_set.then_some(true));
        of_result(run, "Next", Source::Next, &json!({ "delegate": delegate, "data": data, "metadata": metadata }));
    }
}

fn of_result(run: &Run, hook: &str, source: Source, result: &impl Serialize) {
    for (_, warning) in source.ignored(&json!(result)) {
        warn(run, &format!("{hook}'s {warning}"));
    }
}

/// For an assistant that has no model step.
pub fn without_model(run: &Run, result: &CreateResult) {
    let for_model = [
        ("connector", result.connector.is_some()),
        ("temperature", result.temperature.is_some()),
        ("max_tokens", result.max_tokens.is_some()),
        ("max_completion_tokens", result.max_completion_tokens.is_some()),
        ("prompt_preset", result.prompt_preset.is_some()),
        ("mcp_servers", result.mcp_servers.as_ref().is_some_and(|servers| !servers.is_empty())),
        ("search", result.search.as_ref().is_some_and(|choice| choice.wants_web())),
    ];
    for (key, _) in for_model.into_iter().filter(|(_, is_set)| *is_set) {
        warn(
            run,
            &format!("Create's `{key}` has no effect, as no model is called: add prompts.yml, or return `llm: true`"),
        );
    }
}
