//! Create, Next, and the app's other top-level functions.

use std::sync::{Arc, LazyLock};

use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use yao_types::{
    Completion, CreateResult, Error, Message, NextResult, Result, RunOptions, SpanKind, ToolResult, did_you_mean,
};

use super::packed::{Packed, unpack};
use super::{Task, as_value, perform};
use crate::host::ScriptHost;
use crate::request::ScriptCall;
use crate::run::Run;

/// What a hook did.
pub struct Returned<T> {
    pub result: Option<T>,
    /// Whether it sent text of its own.
    pub spoke: bool,
}

pub type Created = Returned<Box<CreateResult>>;

impl<T> Default for Returned<T> {
    fn default() -> Self {
        Self { result: None, spoke: false }
    }
}

impl Created {
    pub fn connector(&self) -> Option<&str> {
        self.result.as_ref()?.connector.as_deref().filter(|name| !name.is_empty())
    }

    /// Whether it returned nothing that concerns the model.
    pub fn changes_nothing(&self, given: &[Message]) -> bool {
        let Some(result) = self.result.as_deref() else { return true };
        let rest = CreateResult { messages: None, metadata: None, store_input: None, ..result.clone() };
        rest == CreateResult::default()
            && result.messages.as_deref().is_none_or(|list| list.is_empty() || list == given)
    }
}

pub struct NextPayload<'a> {
    pub completion: Option<&'a Completion>,
    pub tools: &'a [ToolResult],
    pub is_final: bool,
}

#[derive(Serialize)]
pub struct Payload<'a> {
    completion: Option<&'a Completion>,
    tools: Option<&'a [ToolResult]>,
    /// Always empty, as a failure ends the run before Next. Hooks written for Yao read it.
    error: &'static str,
    r#final: bool,
}

impl Run {
    pub async fn create(&self, given: &Arc<[Message]>) -> Result<Created> {
        let Some(script) = self.script_with("Create") else { return Ok(Created::default()) };
        let span = self.span.open(SpanKind::Hook, "Create", || json!({ "messages": given, "options": self.options }));
        let host = ScriptHost::for_function(self, "Create", span.reference());
        let result = perform(host.clone(), script, &Task::Create { options: &self.options }, given.clone()).await;
        let result = result.and_then(|json| self.read::<CreateResult<Packed>>("Create", &json, &CREATE_KEYS));
        let result = result.map(|read| read.map(|result| Box::new(result.map_messages(|list| unpack(list, given)))));
        span.finish(&result, |result| json!(result));
        Ok(Created { result: result.map_err(|error| self.blame("Create", error))?, spoke: host.spoke() })
    }

    /// `connector` is the one that the run was told to use, if it was.
    pub async fn next(
        &self,
        given: &Arc<[Message]>,
        connector: Option<&str>,
        payload: NextPayload<'_>,
    ) -> Result<Returned<NextResult>> {
        let Some(script) = self.script_with("Next") else { return Ok(Returned::default()) };
        let NextPayload { completion, tools, is_final } = payload;
        let payload =
            Payload { completion, tools: Some(tools).filter(|tools| !tools.is_empty()), error: "", r#final: is_final };
        let connector = connector.or(self.options.connector.as_deref()).map(str::to_owned);
        let options = RunOptions { connector, ..self.options.clone() };
        let span = self.span.open(SpanKind::Hook, "Next", || json!({ "payload": payload, "options": options }));
        let host = ScriptHost::for_function(self, "Next", span.reference());
        let result = perform(host.clone(), script, &Task::Next { payload, options: &options }, given.clone()).await;
        let result = result.and_then(|json| self.read::<NextResult>("Next", &json, &NEXT_KEYS));
        span.finish(&result, |result| json!(result));
        Ok(Returned { result: result.map_err(|error| self.blame("Next", error))?, spoke: host.spoke() })
    }

    /// Calls a function by its process name, such as `scripts.crm.Find`, with `ctx` after its arguments if asked.
    pub async fn call_process(&self, process: &str, args: &[Value], with_context: bool) -> Result<Value> {
        let library = &self.exchange.app.library;
        let (script, name) = library.process(process)?;
        let host = ScriptHost::new(self, process, self.span.clone(), library.clone(), None);
        let task = Task::Function { name: &name, args, with_context };
        read_value(&perform(host, &script, &task, Arc::default()).await?)
    }

    pub async fn call_function(&self, call: &ScriptCall) -> Result<Value> {
        let name = &call.function;
        let task = if call.test {
            Task::Test { name }
        } else {
            Task::Function { name, args: &call.arguments, with_context: false }
        };
        let span = self.span.open(SpanKind::Hook, name, || json!(call.arguments));
        let result =
            perform(ScriptHost::for_function(self, name, span.reference()), &call.script, &task, Arc::default()).await;
        span.finish(&result, as_value);
        read_value(&result?)
    }

    fn read<T: DeserializeOwned>(&self, hook: &str, json: &str, known: &LazyLock<Vec<String>>) -> Result<Option<T>> {
        if json == "null" {
            return Ok(None);
        }
        let (result, unknown) = yao_types::json::parse_noting_unknown(json).map_err(wrong_value)?;
        // A message may carry keys of the author's own, which are dropped without a word.
        for key in unknown.iter().filter(|key| !key.contains("messages.") && !key.starts_with("store_input.")) {
            let leaf = key.rsplit('.').next().unwrap_or(key);
            let suggestion = did_you_mean(leaf, known.iter().map(String::as_str).filter(|known| *known != leaf));
            self.warn(format!("{hook} returned the unknown key {key:?}, which is ignored{suggestion}"));
        }
        Ok(Some(result))
    }
}

fn read_value(json: &str) -> Result<Value> {
    yao_types::json::parse(json).map_err(wrong_value)
}

fn wrong_value(cause: String) -> Error {
    Error::hook(format!("it returned a wrong value: {cause}"))
}

static CREATE_KEYS: LazyLock<Vec<String>> = LazyLock::new(keys_within::<CreateResult>);
static NEXT_KEYS: LazyLock<Vec<String>> = LazyLock::new(keys_within::<NextResult>);

/// The field names of `T`, and of the types inside it.
fn keys_within<T: JsonSchema>() -> Vec<String> {
    let schema = schemars::schema_for!(T).to_value();
    let types = schema["$defs"].as_object().into_iter().flat_map(|types| types.values()).chain([&schema]);
    types.filter_map(|schema| schema["properties"].as_object()).flat_map(|fields| fields.keys().cloned()).collect()
}
