//! A request's `input` items, as messages and as answers to approvals.

use std::fmt::Display;

use serde::Deserialize;
use serde_json::Value;
use yao_types::{AudioInput, Content, Decision, FileInput, ImageUrl, Message, Part, Result, Role, ToolCall};

use crate::body::{convert, malformed};
use crate::request::ApprovalAnswer;
use crate::wire::responses::APPROVAL_PREFIX;

#[derive(Default)]
pub struct Input {
    pub messages: Vec<Message>,
    /// Only those that nothing has followed. Earlier ones are history.
    pub answers: Vec<ApprovalAnswer>,
    /// The text of the answer that is being read.
    said: Option<String>,
    /// Some models want it back with the calls that it led to.
    reasoning: Option<String>,
    /// Those in the results so far of one round of calls.
    images: Vec<Part>,
}

#[derive(Deserialize)]
struct FunctionCall {
    call_id: String,
    name: String,
    arguments: String,
}

#[derive(Deserialize)]
struct McpCall {
    name: String,
    arguments: String,
    output: Option<String>,
    error: Option<Value>,
}

#[derive(Deserialize)]
struct ApprovalResponse {
    approval_request_id: String,
    approve: bool,
    reason: Option<String>,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", expecting = "a content part with a type")]
enum InputPart {
    #[serde(alias = "output_text")]
    InputText {
        text: String,
    },
    Refusal {
        refusal: String,
    },
    InputImage {
        image_url: Option<String>,
        detail: Option<String>,
    },
    InputFile {
        file_url: Option<String>,
        file_data: Option<String>,
        file_id: Option<String>,
        filename: Option<String>,
    },
    InputAudio {
        input_audio: AudioInput,
    },
}

impl Input {
    /// Every `item_reference` must have been replaced by its item.
    pub fn read(input: &Value) -> Result<Self> {
        let mut read = Self::default();
        match input {
            Value::Null => {}
            Value::String(text) => read.messages.push(Message::user(text.as_str())),
            Value::Array(items) => items.iter().enumerate().try_for_each(|(at, item)| read.add(item, at))?,
            _ => return Err(malformed("field `input` must be a string or a list of items")),
        }
        read.end_results();
        read.end_text();
        Ok(read)
    }

    fn add(&mut self, item: &Value, at: usize) -> Result<()> {
        let place = format_args!("input[{at}]");
        match item["type"].as_str().unwrap_or("message") {
            "message" => {
                let role = match item["role"].as_str() {
                    Some("user") => Role::User,
                    Some("assistant") => Role::Assistant,
                    Some("system") => Role::System,
                    Some("developer") => Role::Developer,
                    _ => {
                        return Err(malformed(format!(
                            "field `{place}` needs a `role`: user, assistant, system or developer"
                        )));
                    }
                };
                self.add_message(Message {
                    role,
                    content: Some(content(&item["content"], format_args!("{place}.content"))?),
                    ..Message::default()
                });
            }
            "function_call" => {
                let FunctionCall { call_id, name, arguments } = convert(item, place)?;
                self.add_call(ToolCall::new(call_id, name, arguments));
            }
            "function_call_output" => {
                let call_id: String = convert(&item["call_id"], format_args!("{place}.call_id"))?;
                let output = Message {
                    content: Some(content(&item["output"], format_args!("{place}.output"))?),
                    ..Message::default()
                };
                self.end_text();
                self.messages.push(Message::tool(call_id, output.text()));
                if let Some(Content::Parts(parts)) = &output.content {
                    self.images.extend(parts.iter().filter(|part| part.text().is_none()).cloned());
                }
            }
            "mcp_call" => {
                let McpCall { name, arguments, output, error } = convert(item, place)?;
                let (id, name) = (
                    format!("mcp_call_{at}"),
                    name.replace(|letter: char| !letter.is_ascii_alphanumeric() && letter != '-', "_"),
                );
                let error = error.as_ref().and_then(|error| error.get("content").unwrap_or(error).as_str());
                self.add_call(ToolCall::new(&id, name, arguments));
                self.messages.push(Message::tool(
                    id,
                    output.as_deref().or(error).unwrap_or("[The call was made. Its result is no longer known.]"),
                ));
            }
            "mcp_approval_response" => {
                let ApprovalResponse { approval_request_id: id, approve, reason } = convert(item, place)?;
                let approval_id = id.strip_prefix(APPROVAL_PREFIX).unwrap_or(&id).into();
                self.answers.push(ApprovalAnswer {
                    approval_id,
                    decision: Decision { approved: approve, reason, arguments: None },
                });
                return Ok(());
            }
            "reasoning" => {
                let texts = item["content"].as_array().into_iter().flatten().filter_map(|part| part["text"].as_str());
                self.reasoning = Some(String::from_iter(texts)).filter(|text| !text.is_empty());
                return Ok(());
            }
            "mcp_approval_request" | "mcp_list_tools" => return Ok(()),
            other => {
                return Err(malformed(format!("field `{place}`: this server takes no item of the type `{other}`")));
            }
        }
        self.answers.clear();
        Ok(())
    }

    /// One answer may have been several items.
    fn add_message(&mut self, message: Message) {
        self.end_results();
        if message.role != Role::Assistant {
            self.end_text();
            self.reasoning = None;
            return self.messages.push(message);
        }
        self.said.get_or_insert_default().push_str(&message.text());
    }

    fn add_call(&mut self, call: ToolCall) {
        self.end_results();
        self.end_text();
        let reasoning = self.reasoning.take();
        let said = self.last_answer();
        said.reasoning_content = said.reasoning_content.take().or(reasoning);
        said.tool_calls.push(call);
    }

    fn last_answer(&mut self) -> &mut Message {
        if self.messages.last().is_none_or(|last| last.role != Role::Assistant) {
            self.messages.push(Message { role: Role::Assistant, ..Message::default() });
        }
        let last = self.messages.len() - 1;
        &mut self.messages[last]
    }

    fn end_text(&mut self) {
        if let Some(text) = self.said.take() {
            match self.messages.last_mut().filter(|last| last.role == Role::Assistant && last.content.is_none()) {
                Some(calls) => calls.content = Some(Content::Text(text.into())),
                None => self.messages.push(Message::assistant(text)),
            }
        }
    }

    fn end_results(&mut self) {
        if !self.images.is_empty() {
            self.messages.push(Message::tool_images(std::mem::take(&mut self.images)));
        }
    }
}

fn content(content: &Value, place: impl Display) -> Result<Content> {
    let parts = match content {
        Value::String(text) => return Ok(Content::Text(text.as_str().into())),
        Value::Array(parts) => parts.iter().enumerate().map(|(at, given)| part(given, format_args!("{place}[{at}]"))),
        _ => return Err(malformed(format!("field `{place}` must be a string or a list of content parts"))),
    };
    Ok(Content::of_parts(parts.collect::<Result<_>>()?))
}

fn part(part: &Value, place: impl Display) -> Result<Part> {
    Ok(match convert(part, &place)? {
        InputPart::InputText { text } | InputPart::Refusal { refusal: text } => Part::Text { text },
        InputPart::InputImage { image_url: Some(url), detail } => {
            Part::ImageUrl { image_url: ImageUrl { url, detail } }
        }
        InputPart::InputImage { .. } => {
            return Err(malformed(format!("field `{place}` needs an `image_url`, since this server stores no files")));
        }
        InputPart::InputFile { file_url: url, file_data, file_id, filename } => {
            Part::File { file: FileInput { url, file_data, file_id, filename } }
        }
        InputPart::InputAudio { input_audio } => Part::InputAudio { input_audio },
    })
}
