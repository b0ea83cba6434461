//! `ctx.llm.Object`: a model's answer as a value that fits a schema.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};
use ts_rs::TS;
use yao_agent_loop::JsonSchema;
use yao_llm::AnswerFormat;
use yao_models::{Filters, ModelCall};
use yao_output::{ReplyOptions, ReplyWriter};
use yao_script::Callback;
use yao_types::json::{parse, well_formed};
use yao_types::{ChatRequest, Completion, Connector, Error, FinishReason, Message, Result, Sampling, Skip};

use crate::connectors;
use crate::extract::only_json;
use crate::hooks::session::Scripts;
use crate::rules::model_hooks::ModelHooks;
use crate::run::Run;

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "TypedQuestion")]
pub struct Question {
    connector: String,
    /// Read later, as a malformed message is the call's failure and no exception.
    #[ts(type = "unknown[]")]
    messages: Box<RawValue>,
    schema: Value,
    /// Whether the script checks each answer, with zod. It is sent the value, and says what is wrong or `null`.
    checks_itself: bool,
    #[ts(type = "object")]
    options: Sampling,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "TypedAnswer")]
pub enum Answer {
    Value(Value),
    Error(String),
}

struct Asker {
    scripts: Arc<Scripts>,
    run: Run,
    format: AnswerFormat,
    schema: JsonSchema,
    zod: Option<Callback>,
}

pub fn ask(
    scripts: Arc<Scripts>,
    run: Run,
    Question { connector, messages, schema, checks_itself, options }: Question,
    callback: Callback,
) -> Result<impl Future<Output = Result<Answer>>> {
    let (format, schema) = (AnswerFormat::new(&schema), JsonSchema::new(schema));
    if let Some(fault) = schema.fault().filter(|_| !checks_itself) {
        return Err(Error::hook(format!("the schema of ctx.llm.Object is not a valid JSON Schema: {fault}")));
    }
    let asker = Asker { scripts, run, format, schema, zod: checks_itself.then_some(callback) };
    Ok(async move {
        match asker.ask(&connector, &messages, options).await {
            Ok(value) => Ok(Answer::Value(value)),
            Err(error) => Ok(Answer::Error(asker.run.log().survive(error)?.message)),
        }
    })
}

impl Asker {
    async fn ask(&self, connector: &str, messages: &RawValue, options: Sampling) -> Result<Value> {
        let wrong = |cause| Error::hook(format!("wrong messages for {connector}: {cause}"));
        let mut messages: Vec<Message> = parse(&well_formed(messages.get())).map_err(wrong)?;
        let connector = connectors::find(&self.run, Some(connector))?;
        let sampling = Sampling { response_format: Some(self.format.response_format()), ..options };

        let first = self.reply(&connector, &messages, &sampling).await?;
        let problem = match self.read(&first).await? {
            Ok(value) => return Ok(value),
            Err(problem) => problem,
        };
        // Providers refuse an empty message.
        messages.extend((!first.trim().is_empty()).then(|| Message::assistant(first)));
        messages.push(Message::user(format!(
            "That answer does not fit the schema: {problem}\nAnswer again, with the corrected JSON and nothing else."
        )));
        let second = self.reply(&connector, &messages, &sampling).await?;
        let unfit =
            |problem| Error::hook(format!("the model's second answer does not fit the schema either: {problem}"));
        self.read(&second).await?.map_err(unfit)
    }

    /// The text of a whole answer, which no client hears.
    async fn reply(&self, connector: &Connector, messages: &[Message], sampling: &Sampling) -> Result<String> {
        let run = &self.run;
        let hooks = ModelHooks { scripts: &self.scripts, run, is_turn: false };
        let call = ModelCall {
            filters: Filters { reads_think_tags: true, ..Filters::default() },
            ..ModelCall::new(connector, ChatRequest::new(messages, &[], sampling), hooks.rules())
        };
        let muted = run.writer.clone().skipping(Skip { output: true, history: true, ..Skip::default() });
        let mut listener = ReplyWriter::new(&muted, ReplyOptions { connector: &connector.id, bare: true });
        let Completion { content, refusal, finish_reason, .. } =
            run.request.models.chat(&run.site, &call, &mut listener).await?.completion;
        // Asking again would end the same way.
        Err(Error::hook(match (refusal.filter(|text| !text.is_empty()), finish_reason) {
            (Some(refusal), _) => format!("the model refused to answer: {refusal}"),
            (_, FinishReason::ContentFilter) => "the model refused to answer, or its provider's filter did".into(),
            (_, FinishReason::Length) => "the model's answer was cut off at the token limit; raise max_tokens".into(),
            (_, FinishReason::Stop | FinishReason::ToolCalls) => return Ok(content),
        }))
    }

    /// The inner error says what is wrong, for the model to read.
    async fn read(&self, text: &str) -> Result<Result<Value, String>> {
        let text = well_formed(text);
        let Some(written) = only_json(&text) else {
            return Ok(Err("it is not one JSON value".into()));
        };
        let value = self.format.value_in(written);
        // This takes out the `null` that a strict schema has in place of an absent field.
        let value = self.schema.corrected(&value).unwrap_or(value);
        let problem = match &self.zod {
            Some(zod) => parse(&well_formed(&zod.ask(json!(value).to_string()).await?)).map_err(Error::internal)?,
            None => self.schema.check(&value).err(),
        };
        Ok(problem.map_or(Ok(value), Err))
    }
}
