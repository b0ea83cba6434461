//! The line that tells a Chat Completions client's user what is waiting. It is no part of the conversation.

use std::sync::LazyLock;

use memchr::memmem::Finder;
use yao_types::{Approval, Content, Message, Part, Role};

const OPENING: &str = "[Waiting for approval: ";
static FINDER: LazyLock<Finder> = LazyLock::new(|| Finder::new(OPENING));
const REASON_BYTES: usize = 200;

/// What to add to `answer`. It ends its line, as the rest of the run may follow in the same text.
pub fn after(answer: &str, approvals: &[Approval]) -> String {
    let describe = |approval: &Approval| match &approval.reason {
        Some(reason) => format!("{} ({})", approval.tool, &reason[..reason.floor_char_boundary(REASON_BYTES)]),
        None => approval.tool.clone(),
    };
    let calls = Vec::from_iter(approvals.iter().map(describe)).join(", ").replace(['[', ']'], " ");
    let gap = if answer.is_empty() || answer.ends_with('\n') { "" } else { "\n\n" };
    format!("{gap}{OPENING}{}]\n", Vec::from_iter(calls.split_whitespace()).join(" "))
}

/// Takes the line out of the answers that a client sends back, and drops an answer that was nothing else.
pub fn remove_from(messages: &mut Vec<Message>) {
    messages.retain_mut(|message| {
        if message.role != Role::Assistant || FINDER.find(message.text().as_bytes()).is_none() {
            return true;
        }
        match &mut message.content {
            Some(Content::Text(text)) => *text = without_line(text).into(),
            Some(Content::Parts(parts)) => {
                let cleaned = parts.iter().filter_map(|part| match part.text().map(without_line) {
                    Some(text) => (!text.is_empty()).then_some(Part::Text { text }),
                    None => Some(part.clone()),
                });
                *parts = cleaned.collect();
            }
            None => {}
        }
        if message.text().is_empty() && !message.has_media() {
            message.content = None;
        }
        message.content.is_some() || !message.tool_calls.is_empty()
    });
}

fn without_line(text: &str) -> String {
    let mut pieces = text.split(OPENING);
    let start = pieces.next().unwrap_or_default().to_owned();
    let whole = pieces.fold(start, |whole, piece| match piece.split_once(']') {
        Some((calls, rest)) if !calls.contains('\n') => whole + rest.trim_start(),
        _ => whole + OPENING + piece,
    });
    whole.trim_end().into()
}
