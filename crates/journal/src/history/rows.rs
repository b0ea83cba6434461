//! Messages as stored rows, and back.

use serde::Deserialize;
use serde_json::{Value, json};
use yao_types::{Content, Message, Object, Role, Row, ToolCall, new_uuid};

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

pub fn messages_of(rows: Vec<(String, Object, Role)>) -> Vec<Message> {
    let mut messages: Vec<Message> = Vec::with_capacity(rows.len());
    for (kind, props, role) in rows {
        let string = |key: &str| props.get(key).and_then(Value::as_str);
        let field = |key: &str| string(key).unwrap_or_default();
        match (kind.as_str(), role) {
            ("user_input", Role::User) => messages.push(Message {
                role: string("role").map_or(Role::User, |role| yao_types::Id::from(role).into()),
                content: props.get("content").and_then(|content| Content::deserialize(content).ok()),
                name: string("name").map(str::to_owned),
                ..Message::default()
            }),
            (_, Role::Tool) => messages.push(Message::tool(field("id"), field("content"))),
            ("tool_call", _) => {
                let extra = props.get("extra").and_then(Value::as_object).cloned().unwrap_or_default();
                let call = ToolCall { extra, ..ToolCall::new(field("id"), field("name"), field("arguments")) };
                match messages.last_mut().filter(|last| last.role == Role::Assistant) {
                    Some(reply) => reply.tool_calls.push(call),
                    None => {
                        messages.push(Message { role: Role::Assistant, tool_calls: vec![call], ..Message::default() })
                    }
                }
            }
            ("action", _) => {
                let payload = props.get("payload").map(Value::to_string).unwrap_or_default();
                let shown = &payload[..payload.floor_char_boundary(SUMMARY_BYTES)];
                let cut = if shown.len() < payload.len() { "..." } else { "" };
                messages.push(Message::assistant(format!("{ACTION_TAG} {} {shown}{cut}", field("name"))));
            }
            _ => messages.extend(text_of(&props).map(Message::assistant)),
        }
    }
    messages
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
