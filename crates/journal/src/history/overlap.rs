//! The overlap rule: the longest run that both ends the history and starts the input is not new.
//!
//! Both are compared as a client sees them. It never saw the tool calls that the host ran, and it got an answer
//! that was stored as several messages as one text.

use serde_json::Value;
use yao_types::{Content, Message, Role, ToolCall};

use super::rows::is_summary;

/// A user's message, or everything that the assistant said before the next one.
struct Utterance<'a> {
    said: Said<'a>,
    /// The number of messages up to its end.
    end: usize,
}

#[derive(PartialEq)]
enum Said<'a> {
    /// As [`essence`] gives it.
    Assistant(String),
    Other(&'a Role, Option<&'a Content>),
}

/// How many messages at the start of `input` are repeats, with any system messages among them.
/// `truncated` says whether the history may lack older messages.
pub fn length(history: &[Message], truncated: bool, input: &[Message]) -> usize {
    let most = first_awaited_result(history, input).unwrap_or(input.len());
    if truncated && history.iter().all(|message| message.role != Role::User) {
        return within_one_answer(history, input).min(most);
    }
    let mut stored = utterances(history);
    // The window may have cut into an answer.
    if truncated && stored.len() > 1 && matches!(stored[0].said, Said::Assistant(_)) {
        stored.remove(0);
    }
    let sent = utterances(input);
    // A transcript may reach further back than the window does.
    let longest = if truncated { sent.len() } else { sent.len().min(stored.len()) };
    let repeats = |count: &usize| {
        let mut pairs = sent[..*count].iter().rev().zip(stored.iter().rev());
        !stored.is_empty() && pairs.all(|(sent, stored)| sent.said == stored.said)
    };
    let end = (1..=longest).rev().find(repeats).map_or(0, |count| sent[count - 1].end);
    let end = most.min(end + stored_tool_traffic(history, &input[end..]));
    let end = end + input[end..].iter().take_while(|message| end > 0 && is_blank(message)).count();
    // Asking again what only tools answered is a new question, and no repeat.
    let asks_again = end == input.len() && history.last().map(|last| &last.role) != input.last().map(|last| &last.role);
    if asks_again { 0 } else { end }
}

/// Whether it is an answer with no text and no call, as a front end shows a turn that failed.
pub fn is_blank(message: &Message) -> bool {
    message.role == Role::Assistant && message.tool_calls.is_empty() && message.text().trim().is_empty()
}

/// Some servers number their calls afresh in each reply, and some clients write the arguments anew.
pub fn is_same_call(one: &ToolCall, other: &ToolCall) -> bool {
    let parsed = |call: &ToolCall| serde_json::from_str::<Value>(&call.function.arguments).unwrap_or_default();
    let is_empty = |value: &Value| value.as_object().is_none_or(|fields| fields.is_empty());
    let has_same_arguments = || {
        let (one, other) = (parsed(one), parsed(other));
        one == other || (is_empty(&one) && is_empty(&other))
    };
    one.id == other.id && one.function.name == other.function.name && has_same_arguments()
}

/// Where the input begins to answer the history's last calls. That is new, though an earlier result had the same id.
fn first_awaited_result(history: &[Message], input: &[Message]) -> Option<usize> {
    let last_calls = |messages: &[Message]| messages.iter().rposition(|message| !message.tool_calls.is_empty());
    let (asked, later) = history[last_calls(history)?..].split_first()?;
    let is_stored = |sent: &ToolCall| asked.tool_calls.iter().any(|stored| is_same_call(sent, stored));
    let from = last_calls(input);
    if later.iter().any(|stored| stored.role == Role::User)
        || from.is_some_and(|at| !input[at].tool_calls.iter().all(is_stored))
    {
        return None;
    }
    let is_awaited = |id: &String| {
        asked.tool_calls.iter().any(|call| call.id == *id)
            && later.iter().all(|stored| stored.tool_call_id.as_ref() != Some(id))
    };
    (from.unwrap_or(0)..input.len()).find(|at| input[*at].tool_call_id.as_ref().is_some_and(is_awaited))
}

/// The overlap when one long answer fills the window, so that only its end is there to compare.
fn within_one_answer(tail: &[Message], input: &[Message]) -> usize {
    let said = utterances(tail).pop().map(|utterance| utterance.said);
    let by_text = utterances(input).into_iter().rev().find(|sent| match (&sent.said, &said) {
        (Said::Assistant(whole), Some(Said::Assistant(end))) => whole.ends_with(end),
        _ => false,
    });
    let by_call = input.iter().rposition(|message| is_stored_traffic(tail, message));
    by_text.map(|sent| sent.end).max(by_call.map(|at| at + 1)).unwrap_or(0)
}

/// An answer without white space, which differs with how its pieces were joined, and without the lines that end in
/// a Markdown link, which is how a client sees images and files that the history does not hold.
pub fn essence(answer: &str) -> String {
    let is_link = |line: &str| line.trim_end().ends_with(')') && line.contains("](");
    answer.lines().filter(|line| !is_link(line)).flat_map(str::split_whitespace).collect()
}

fn utterances(messages: &[Message]) -> Vec<Utterance<'_>> {
    let mut found: Vec<Utterance> = Vec::new();
    for (at, message) in messages.iter().enumerate() {
        let said = match &message.role {
            Role::System | Role::Developer | Role::Tool => continue,
            Role::Assistant if is_summary(message) => continue,
            Role::Assistant => Said::Assistant(essence(&message.text())),
            role => Said::Other(role, message.content.as_ref()),
        };
        match (found.last_mut(), said) {
            (_, Said::Assistant(text)) if text.is_empty() => {}
            (Some(Utterance { said: Said::Assistant(earlier), end }), Said::Assistant(text)) => {
                earlier.push_str(&text);
                *end = at + 1;
            }
            (_, said) => found.push(Utterance { said, end: at + 1 }),
        }
    }
    found
}

/// How many messages at the start of `rest` are calls or results that the history's last exchange already holds.
fn stored_tool_traffic(history: &[Message], rest: &[Message]) -> usize {
    let exchange = history.rsplit(|message| message.role == Role::User).next().unwrap_or_default();
    rest.iter().take_while(|message| is_stored_traffic(exchange, message)).count()
}

fn is_stored_traffic(exchange: &[Message], message: &Message) -> bool {
    match (&message.tool_call_id, message.tool_calls.first()) {
        (Some(id), _) => exchange.iter().any(|stored| stored.tool_call_id.as_ref() == Some(id)),
        (None, Some(call)) => exchange.iter().flat_map(|stored| &stored.tool_calls).any(|stored| stored.id == call.id),
        (None, None) => false,
    }
}
