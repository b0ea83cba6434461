//! Create and Next.

use std::sync::{Arc, LazyLock};

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::json;
use yao_agent_loop::{LoopResult, NextPayload, Returned};
use yao_types::{Completion, CreateResult, Message, NextResult, Result, RunOptions, SpanKind, did_you_mean};

use super::packed::{Packed, unpack};
use super::session::{Scripts, Session, blame, wrong_value};
use super::task::{Payload, Task};
use crate::ignored;
use crate::run::{Purpose, Run};

pub type Created = Returned<Box<CreateResult>>;

/// The connector that Create chose, if it did.
pub fn connector_of(created: &Created) -> Option<&str> {
    created.result.as_ref()?.connector.as_deref().filter(|name| !name.is_empty())
}

pub async fn create(scripts: &Scripts, run: &Run, given: &Arc<[Message]>) -> Result<Created> {
    let Some(script) = run.assistant.script_with("Create") else { return Ok(Created::default()) };
    let (site, span) =
        run.site.within(SpanKind::Hook, "Create", || json!({ "messages": given, "options": run.options }));
    let session = Arc::new(Session::new(run, &site, "Create"));
    let result = scripts.perform(&session, script, &Task::Create { options: &run.options }, given.clone()).await;
    let result = result.and_then(|json| read::<CreateResult<Packed>>(run, "Create", &json, &CREATE_KEYS));
    result.iter().flatten().for_each(|result| ignored::of_create(run, result));
    let result = result.map(|read| read.map(|result| Box::new(result.map_messages(|list| unpack(list, given)))));
    span.finish(&result, |result| json!(result));
    Ok(Created { result: result.map_err(|error| blame(run, "Create", error))?, sent_text: session.has_sent_text() })
}

/// `connector` is the one that the run was told to use, if it was.
pub async fn next(
    scripts: &Scripts,
    run: &Run,
    given: &Arc<[Message]>,
    connector: Option<&str>,
    NextPayload { completion, tools, is_final }: NextPayload<'_>,
) -> Result<Returned<NextResult>> {
    let Some(script) = run.assistant.script_with("Next") else { return Ok(Returned::default()) };
    let payload =
        Payload { completion, tools: Some(tools).filter(|tools| !tools.is_empty()), error: "", r#final: is_final };
    let connector = connector.or(run.options.connector.as_deref()).map(str::to_owned);
    let options = RunOptions { connector, ..run.options.clone() };
    let (site, span) = run.site.within(SpanKind::Hook, "Next", || json!({ "payload": payload, "options": options }));
    let session = Arc::new(Session::new(run, &site, "Next"));
    let result = scripts.perform(&session, script, &Task::Next { payload, options: &options }, given.clone()).await;
    let mut result = result.and_then(|json| read::<NextResult>(run, "Next", &json, &NEXT_KEYS));
    result.iter().flatten().for_each(|result| ignored::of_next(run, result));
    if let Ok(Some(NextResult { data: Some(data), .. })) = &mut result {
        run.redaction.output.value(data);
    }
    span.finish(&result, |result| json!(result));
    Ok(Returned { result: result.map_err(|error| blame(run, "Next", error))?, sent_text: session.has_sent_text() })
}

/// The one call of Next for a run that has no tool loop of its own.
pub async fn next_alone(
    scripts: &Scripts,
    run: &Run,
    given: &Arc<[Message]>,
    created: &Created,
    completion: Option<Completion>,
) -> Result<LoopResult> {
    if run.purpose == Purpose::Answer {
        run.request.appended.close();
    }
    let payload = NextPayload { completion: completion.as_ref(), tools: &[], is_final: true };
    let verdict = next(scripts, run, given, connector_of(created), payload).await?.result;
    Ok(LoopResult { completion, verdict, ..LoopResult::default() })
}

fn read<T: DeserializeOwned>(run: &Run, hook: &str, json: &str, known: &LazyLock<Vec<String>>) -> Result<Option<T>> {
    if json == "null" {
        return Ok(None);
    }
    let (result, unknown) = yao_types::json::parse_noting_unknown(json).map_err(wrong_value)?;
    // A message may carry keys of the author's own, which are dropped without a word.
    for key in unknown.iter().filter(|key| !key.contains("messages.") && !key.starts_with("store_input.")) {
        let leaf = key.rsplit('.').next().unwrap_or(key);
        let suggestion = did_you_mean(leaf, known.iter().map(String::as_str).filter(|known| *known != leaf));
        ignored::warn(run, &format!("{hook} returned the unknown key {key:?}, which is ignored{suggestion}"));
    }
    Ok(Some(result))
}

static CREATE_KEYS: LazyLock<Vec<String>> = LazyLock::new(keys_within::<CreateResult>);
static NEXT_KEYS: LazyLock<Vec<String>> = LazyLock::new(keys_within::<NextResult>);

/// The field names of `T`, and of the types inside it.
fn keys_within<T: JsonSchema>() -> Vec<String> {
    let schema = schemars::schema_for!(T).to_value();
    let types = schema["$defs"].as_object().into_iter().flat_map(|types| types.values()).chain([&schema]);
    types.filter_map(|schema| schema["properties"].as_object()).flat_map(|fields| fields.keys().cloned()).collect()
}
