//! A request for one of OpenAI's responses.

pub mod input;
mod tools;

use axum::http::request::Parts;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};
use yao_app::App;
use yao_engine::{Request, ResponseHead};
use yao_types::json::null_as_default;
use yao_types::{Error, Message, Object, Result, Sampling, now_ms};

use super::{Selectors, assistant_in_model, checked_chat_id};
use crate::auth::Caller;
use crate::body::{malformed, parse, text};
use crate::wire::responses::Heading;

#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object with `model` and `input`")]
pub struct Payload {
    pub input: Value,
    pub previous_response_id: Option<String>,
    #[serde(deserialize_with = "null_as_default")]
    pub stream: bool,
    #[serde(deserialize_with = "null_as_default")]
    pub background: bool,
    store: Option<bool>,
    model: Option<String>,
    instructions: Option<String>,
    conversation: Option<Conversation>,
    metadata: Option<Object>,
    #[serde(deserialize_with = "null_as_default")]
    tools: Vec<Value>,
    tool_choice: Option<Value>,
    #[serde(deserialize_with = "null_as_default")]
    text: Text,
    #[serde(deserialize_with = "null_as_default")]
    reasoning: Reasoning,
    temperature: Option<f64>,
    top_p: Option<f64>,
    max_output_tokens: Option<u64>,
    user: Option<String>,
    safety_identifier: Option<String>,
    prompt: Option<IgnoredAny>,
    /// Those of Chat Completions are refused, as at OpenAI, since they would be lost without a word.
    messages: Option<IgnoredAny>,
    response_format: Option<IgnoredAny>,
    #[serde(alias = "max_completion_tokens")]
    max_tokens: Option<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a chat's id, or an object with that `id`")]
enum Conversation {
    Id(String),
    Object { id: String },
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object")]
struct Text {
    format: Option<Object>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object")]
struct Reasoning {
    effort: Option<String>,
}

impl Payload {
    pub fn parse(body: &[u8]) -> Result<Self> {
        let payload: Self = parse(text(body)?).map_err(malformed)?;
        let refusal = if payload.prompt.is_some() {
            "`prompt` names a template at OpenAI; an assistant has its own prompts, and `instructions` adds to them"
        } else if payload.messages.is_some() {
            "`messages` is a field of Chat Completions; here it is `input`"
        } else if payload.response_format.is_some() {
            "`response_format` is a field of Chat Completions; here it is `text.format`"
        } else if payload.max_tokens.is_some() {
            "`max_tokens` and `max_completion_tokens` are fields of Chat Completions; here it is `max_output_tokens`"
        } else if payload.background && !payload.is_stored() {
            "`background` cannot go with `store: false`, since nobody could read the response"
        } else if payload.conversation.is_some() && payload.previous_response_id.is_some() {
            "`conversation` cannot go with `previous_response_id`"
        } else {
            return Ok(payload);
        };
        Err(Error::bad_request(refusal))
    }

    pub fn is_stored(&self) -> bool {
        self.store.unwrap_or(true)
    }

    /// What a response that goes on after an approval has of its own. The rest is its run's.
    pub fn own_fields(&self) -> Object {
        object(json!({
            "created_at": now_ms() / 1000,
            "previous_response_id": self.previous_response_id,
            "store": self.is_stored(),
            "background": self.background,
        }))
    }

    /// For an answer to a run that began as no response. They hold none of the client's text, which no rule would see.
    pub fn bare_fields(mut self) -> Object {
        self.tools.retain(|tool| tool["type"] == "mcp");
        let Self { tools, previous_response_id, background, store, .. } = self;
        Self { tools, previous_response_id, background, store, ..Self::default() }.fields()
    }

    /// What a response repeats of its request. That is never a hosted tool's address or key.
    pub fn fields(&self) -> Object {
        let mut fields = self.own_fields();
        fields.append(&mut object(json!({
            "tools": Vec::from_iter(self.tools.iter().map(tools::as_repeated)),
            "tool_choice": self.tool_choice.clone().unwrap_or("auto".into()),
            "text": { "format": self.text.format.clone().map_or_else(|| json!({ "type": "text" }), Value::from) },
            "reasoning": { "effort": self.reasoning.effort },
            "temperature": self.temperature,
            "top_p": self.top_p,
            "max_output_tokens": self.max_output_tokens,
            "metadata": self.metadata.clone().unwrap_or_default(),
        })));
        fields
    }

    /// `messages` are its `input`. The request does not follow an earlier response yet.
    pub fn into_request(
        self,
        app: &App,
        caller: Caller,
        head: &Parts,
        mut messages: Vec<Message>,
    ) -> Result<(Request, Heading)> {
        let (fields, is_stored) = (self.fields(), self.is_stored());
        let Some(model) = self.model.filter(|model| !model.is_empty()) else {
            return Err(malformed("field `model` must name an assistant; GET /v1/models lists them"));
        };
        let assistant = caller.assistant(app, assistant_in_model(app, &model))?;
        let instructions = self.instructions.filter(|text| !text.is_empty());
        let inherited = messages.iter().filter(|message| message.role.instructs()).cloned().collect();
        messages.splice(..0, instructions.as_deref().map(Message::system));
        if messages.is_empty() {
            return Err(malformed("field `input` must hold at least one message"));
        }

        let mut request = Selectors::new(head, self.metadata).into_request(caller, assistant.id.clone(), messages)?;
        let conversation = self.conversation.map(|(Conversation::Id(id) | Conversation::Object { id })| id);
        request.chat_id = checked_chat_id(conversation, "conversation")?.or(request.chat_id);
        request.is_streamed = self.stream;
        request.model = (model != assistant.id).then(|| model.clone());
        request.tools = tools::functions(&self.tools)?;
        request.sampling = Sampling {
            temperature: self.temperature,
            top_p: self.top_p,
            max_tokens: self.max_output_tokens,
            user: self.safety_identifier.or(self.user),
            reasoning_effort: self.reasoning.effort,
            response_format: self.text.format.map(response_format).transpose()?.flatten(),
            tool_choice: self.tool_choice.map(tools::choice).transpose()?,
            ..Sampling::default()
        };
        let names_chat = request.chat_id.is_some();
        let response = ResponseHead {
            is_stored,
            names_chat,
            instructions: instructions.clone(),
            inherited,
            fields: fields.clone(),
        };
        request.response = Some(Box::new(response));
        let chat_id = (is_stored || names_chat).then(String::new);
        Ok((request, Heading { id: String::new(), model, chat_id, instructions, fields }))
    }
}

/// In the form of Chat Completions. Plain text needs none.
fn response_format(mut format: Object) -> Result<Option<Object>> {
    let kind = format.shift_remove("type").unwrap_or_default();
    Ok(Some(object(match kind.as_str() {
        Some("text") => return Ok(None),
        Some("json_object") => json!({ "type": kind }),
        Some("json_schema") if format.contains_key("schema") => json!({ "type": kind, "json_schema": format }),
        Some("json_schema") => return Err(malformed("field `text.format` needs a `schema` beside its `type`")),
        _ => return Err(malformed("field `text.format.type` must be `text`, `json_object` or `json_schema`")),
    })))
}

fn object(value: Value) -> Object {
    if let Value::Object(fields) = value { fields } else { Object::new() }
}
