//! What `useChat` sends: a page's messages, each a list of parts.

use serde::Deserialize;
use serde_json::Value;
use yao_types::json::null_as_default;
use yao_types::{Content, DataUrl, Decision, FileInput, ImageUrl, Message, Object, Part, Result, Role};

use super::ApprovalAnswer;
use crate::body::{malformed, parse, text};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object with `id` and `messages`")]
pub struct Payload {
    pub id: Option<String>,
    #[serde(default, deserialize_with = "null_as_default")]
    pub messages: Vec<UiMessage>,
    /// From a page that sends only its last one.
    pub message: Option<UiMessage>,
    #[serde(default, deserialize_with = "null_as_default")]
    pub trigger: Trigger,
    /// The answer to regenerate, the question that was edited, or the answer that goes on.
    pub message_id: Option<String>,
    /// What the page has added to the body.
    #[serde(flatten)]
    others: Object,
}

#[derive(Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Trigger {
    #[default]
    SubmitMessage,
    RegenerateMessage,
}

#[derive(Deserialize)]
#[serde(expecting = "a UI message, with a `role` and `parts`")]
pub struct UiMessage {
    #[serde(default)]
    pub id: String,
    role: UiRole,
    parts: Vec<UiPart>,
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum UiRole {
    System,
    User,
    Assistant,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a part with a `type`")]
struct UiPart {
    #[serde(rename = "type")]
    kind: String,
    text: Option<String>,
    url: Option<String>,
    media_type: Option<String>,
    filename: Option<String>,
    state: Option<String>,
    approval: Option<Approval>,
}

#[derive(Deserialize)]
struct Approval {
    id: String,
    approved: Option<bool>,
    reason: Option<String>,
}

impl Payload {
    pub fn parse(body: &[u8]) -> Result<Self> {
        let payload: Self = parse(text(body)?).map_err(malformed)?;
        if payload.messages.is_empty() == payload.message.is_none() {
            return Err(malformed("the body must have `messages`, with at least one, or else `message`"));
        }
        Ok(payload)
    }

    pub fn all(&self) -> &[UiMessage] {
        self.message.as_ref().map_or(&self.messages, std::slice::from_ref)
    }

    /// Whether it takes the place of something that the chat holds.
    pub fn rewrites(&self) -> bool {
        self.trigger == Trigger::RegenerateMessage || self.message_id.is_some()
    }

    /// `None` unless the page ends with an answer, which then has to go on.
    pub fn approval_answers(&self) -> Option<Result<Vec<ApprovalAnswer>>> {
        let last = self.all().last().filter(|last| last.is_answer() && self.trigger == Trigger::SubmitMessage)?;
        let answered = last.parts.iter().filter(|part| part.state.as_deref() == Some("approval-responded"));
        let answers = Vec::from_iter(answered.filter_map(|part| {
            let Approval { id, approved, reason } = part.approval.as_ref()?;
            let decision = Decision { approved: (*approved)?, reason: reason.clone(), arguments: None };
            Some(ApprovalAnswer { approval_id: id.clone(), decision })
        }));
        let nothing =
            || malformed("the last message is the assistant's, and answers no approval; send a user's message");
        Some(if answers.is_empty() { Err(nothing()) } else { Ok(answers) })
    }

    /// The messages from the one at `first` on. An answer is only its text: the chat has the rest.
    pub fn messages_from(&self, first: usize) -> Result<Vec<Message>> {
        let mut messages = Vec::new();
        for (at, UiMessage { role, parts, .. }) in self.all().iter().enumerate().skip(first) {
            let texts = || parts.iter().filter(|part| part.kind == "text").filter_map(|part| part.text.as_deref());
            match role {
                UiRole::System => messages.push(Message::system(Vec::from_iter(texts()).join("\n"))),
                UiRole::Assistant if texts().all(str::is_empty) => {}
                UiRole::Assistant => messages.push(Message::assistant(Vec::from_iter(texts()).join("\n\n"))),
                UiRole::User => {
                    let parts = Vec::from_iter(parts.iter().filter_map(UiPart::for_model));
                    if parts.is_empty() && at + 1 < self.all().len() {
                        continue;
                    } else if parts.is_empty() {
                        return Err(malformed(format!(
                            "field `messages[{at}]` has no part with `text` or a file's `url`"
                        )));
                    }
                    messages.push(Message {
                        role: Role::User,
                        content: Some(Content::of_parts(parts)),
                        ..Message::default()
                    });
                }
            }
        }
        if messages.is_empty() {
            Err(malformed("the messages end with an answer, so there is nothing to reply to"))
        } else {
            Ok(messages)
        }
    }

    /// The keys that the page has added to the body, with those of a `metadata` among them.
    pub fn take_metadata(&mut self) -> Object {
        let mut metadata = std::mem::take(&mut self.others);
        if let Some(Value::Object(inner)) = metadata.get("metadata").cloned() {
            metadata.shift_remove("metadata");
            metadata.extend(inner);
        }
        metadata
    }
}

impl UiMessage {
    pub fn is_answer(&self) -> bool {
        self.role == UiRole::Assistant
    }
}

impl UiPart {
    fn for_model(&self) -> Option<Part> {
        let is_image = self.media_type.as_deref().is_some_and(|kind| kind.starts_with("image/"));
        Some(match (self.kind.as_str(), self.url.clone()) {
            ("text", _) => Part::Text { text: self.text.clone()? },
            ("file", Some(url)) if is_image => Part::ImageUrl { image_url: ImageUrl { url, detail: None } },
            ("file", Some(url)) => {
                let (file_data, url) =
                    if DataUrl::parse(&url).is_some() { (Some(url), None) } else { (None, Some(url)) };
                Part::File { file: FileInput { url, file_data, file_id: None, filename: self.filename.clone() } }
            }
            _ => return None,
        })
    }
}
