//! Messages as stored rows, and back.

use serde::Deserialize;
use serde_json::{Value, json};
use yao_types::{Content, Message, Object, PastRow, Role, Row, Thought, ToolCall, new_uuid};

const ACTION_TAG: &str = "[Historical Action Summary]";
const SUMMARY_BYTES: usize = 500;

/// The rows for messages that came from the client. Its system messages are used and not stored.
pub fn rows_of(messages: &[Message]) -> Vec<Row> {
    let mut rows = Vec::new();
    for message in messages.iter().filter(|message| !message.role.instructs()) {
        match &message.role {
            Role::Tool => {
                rows.push(result_row(message.tool_call_id.as_deref().unwrap_or_default(), None, &message.text()))
            }
            Role::Assistant => {
                let text = Some(message.text()).filter(|text| !text.is_empty());
                rows.extend(text.map(|text| row(Role::Assistant, "text", props([("content", json!(text))]))));
                rows.extend(message.tool_calls.iter().map(|call| row(Role::Assistant, "tool_call", call_props(call))));
            }
            role => {
                let fields =
                    [("content", json!(message.content)), ("role", json!(role)), ("name", json!(message.name))];
                rows.push(row(Role::User, "user_input", props(fields)));
            }
        }
    }
    rows
}

pub fn result_row(call_id: &str, name: Option<&str>, text: &str) -> Row {
    row(Role::Tool, "tool_result", props([("id", json!(call_id)), ("name", json!(name)), ("content", json!(text))]))
}

pub fn call_props(call: &ToolCall) -> Object {
    let extra = Some(&call.extra).filter(|extra| !extra.is_empty());
    let (name, arguments) = (json!(call.function.name), json!(call.function.arguments));
    props([("id", json!(call.id)), ("name", name), ("arguments", arguments), ("extra", json!(extra))])
}

/// Whether a message of the assistant's comes back as history. Only those that do count towards the window.
pub fn is_replayed(kind: &str, props: &Object) -> bool {
    match kind {
        "loading" | "thinking" => false,
        "tool_call" | "action" => true,
        _ => text_of(props).is_some(),
    }
}

/// Whether the message only sums up an action, which no client has seen as text.
pub fn is_summary(message: &Message) -> bool {
    message.plain_text().is_some_and(|text| text.starts_with(ACTION_TAG))
}

/// Whether the row is the result of a tool that the host ran. A client's result does not name its tool.
pub fn is_hosts_result(row: &Row) -> bool {
    row.role == Role::Tool && row.props.contains_key("name")
}

/// A stored message, and the rows that it is made of.
#[derive(Clone, Default)]
pub struct Entry {
    pub message: Message,
    pub rows: Vec<i64>,
    /// The same for all the entries that one request added.
    pub request: usize,
    pub refused: bool,
    /// See [`PastRow::late`].
    pub late: bool,
    /// The connector that reasoned before it, and its reasoning.
    pub reasoning: Option<(String, String)>,
}

impl Entry {
    /// With no reasoning it names no connector, and only keeps its place among replies of the same words.
    pub fn thought(&self) -> Thought {
        let (connector, text) = self.reasoning.clone().unzip();
        Thought { connector: connector.unwrap_or_default(), reply: self.message.clone(), text }
    }

    /// One entry for the rows of both.
    pub fn followed_by(mut self, next: Self) -> Self {
        self.rows.extend(next.rows);
        Self { reasoning: next.reasoning.or(self.reasoning), ..self }
    }
}

/// Calls join the assistant's message before them.
pub fn entries_of(branch: &[&PastRow]) -> Vec<Entry> {
    let mut entries: Vec<Entry> = Vec::with_capacity(branch.len());
    for (request, added) in branch.chunk_by(|one, next| one.request_id == next.request_id).enumerate() {
        let mut thinking = None;
        for &PastRow { id, row, late, .. } in added {
            if row.kind == "thinking" {
                thinking = row.connector.clone().zip(text_of(&row.props).map(String::from));
            }
            let Some(mut message) = message_of(row) else { continue };
            let reasoning = thinking.take_if(|(connector, _)| row.connector.as_ref() == Some(connector));
            let reply =
                entries.last_mut().filter(|last| last.message.role == Role::Assistant && last.refused == row.refused);
            match reply.filter(|_| !message.tool_calls.is_empty()) {
                Some(reply) => {
                    reply.message.tool_calls.append(&mut message.tool_calls);
                    reply.rows.push(*id);
                    reply.reasoning = reasoning.or(reply.reasoning.take());
                }
                None => entries.push(Entry {
                    message,
                    rows: vec![*id],
                    request,
                    refused: row.refused,
                    late: *late,
                    reasoning,
                }),
            }
        }
    }
    entries
}

/// `None` for a row that is not replayed.
pub fn message_of(Row { kind, props, role, replayed, .. }: &Row) -> Option<Message> {
    let string = |key: &str| props.get(key).and_then(Value::as_str);
    let field = |key: &str| string(key).unwrap_or_default();
    match (kind.as_str(), role) {
        _ if !replayed => None,
        ("user_input", Role::User) => Some(Message {
            role: string("role").map_or(Role::User, |role| yao_types::Id::from(role).into()),
            content: props.get("content").and_then(|content| Content::deserialize(content).ok()),
            name: string("name").map(str::to_owned),
            ..Message::default()
        }),
        (_, Role::Tool) => Some(Message::tool(field("id"), field("content"))),
        ("tool_call", _) => {
            let extra = props.get("extra").and_then(Value::as_object).cloned().unwrap_or_default();
            let call = ToolCall { extra, ..ToolCall::new(field("id"), field("name"), field("arguments")) };
            Some(Message { role: Role::Assistant, tool_calls: vec![call], ..Message::default() })
        }
        ("action", _) => {
            let payload = props.get("payload").map(Value::to_string).unwrap_or_default();
            let shown = &payload[..payload.floor_char_boundary(SUMMARY_BYTES)];
            let cut = if shown.len() < payload.len() { "..." } else { "" };
            Some(Message::assistant(format!("{ACTION_TAG} {} {shown}{cut}", field("name"))))
        }
        _ => text_of(props).map(Message::assistant),
    }
}

fn text_of(props: &Object) -> Option<&str> {
    ["content", "text"].into_iter().filter_map(|key| props.get(key)?.as_str()).find(|text| !text.is_empty())
}

fn row(role: Role, kind: &str, props: Object) -> Row {
    Row { message_id: new_uuid(), role, kind: kind.into(), props, replayed: true, ..Row::default() }
}

fn props<const N: usize>(fields: [(&str, Value); N]) -> Object {
    fields.into_iter().filter(|(_, value)| !value.is_null()).map(|(key, value)| (key.to_owned(), value)).collect()
}
