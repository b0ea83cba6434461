//! Makes a conversation into one that its model takes. Hooks and the store keep all of it.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use yao_types::{Content, Message, Omission, Omitted, Part, Role};

use crate::plan::Plan;
use crate::prompt::Prompt;

/// No result is cut to less than this, unless the app's own limit is lower.
const SHORTEST_RESULT_BYTES: usize = 2_000;

/// What a loop leaves out since its model's context was full, or its provider refused the history.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Fit {
    result_bytes: Option<usize>,
    /// Of the oldest.
    turns_left_out: usize,
    pub omission: Omission,
}

impl Fit {
    pub fn apply<'a>(&self, prompt: &'a Prompt, plan: &Plan, tool_result_kb: u64) -> Cow<'a, [Message]> {
        let most = self.most_bytes(tool_result_kb);
        let is_whole = self.turns_left_out == 0 && self.omission.step == 0;
        if is_whole && longest_result(prompt.conversation(), plan, most).is_none() {
            return Cow::Borrowed(&prompt.messages);
        }
        let recent: Vec<_> = self.kept(prompt.conversation()).cloned().collect();
        let taken = self.omission.of(&recent).into_iter().zip(recent).filter_map(|(omitted, message)| match omitted {
            Omitted::No => Some(message),
            Omitted::Content => message.in_place_of_refused(),
            Omitted::Whole => None,
        });
        let kept = taken.map(|message| {
            if longest_result([&message], plan, most).is_some() { cut_result(&message, most) } else { message }
        });
        prompt.instructions().iter().cloned().chain(kept).collect()
    }

    /// Leaves out more: of long tool results first, and then half of the earlier turns. False if there is no more.
    pub fn tighten(&mut self, prompt: &Prompt, plan: &Plan, tool_result_kb: u64) -> bool {
        let most = self.most_bytes(tool_result_kb);
        let longest = longest_result(self.kept(prompt.conversation()), plan, SHORTEST_RESULT_BYTES);
        if let Some(longest) = longest.filter(|_| most > SHORTEST_RESULT_BYTES) {
            self.result_bytes = Some((longest.min(most) / 4).max(SHORTEST_RESULT_BYTES));
            return true;
        }
        // Create or a class may have made the conversation longer or shorter than it was given.
        let turns = turns_in(prompt.conversation()).min(turns_in(&plan.given));
        let earlier = turns.saturating_sub(turns_in(&plan.new_input).max(1) + self.turns_left_out);
        self.turns_left_out += earlier.div_ceil(2);
        earlier > 0
    }

    /// Leaves out more of what may be the cause of a refusal. False unless the history is in doubt, and some is left.
    pub fn omit_more(&mut self, prompt: &Prompt, plan: &Plan) -> bool {
        if !plan.follows_refusal || plan.new_input.iter().any(Message::has_media) {
            return false;
        }
        let (own_turns, conversation) = (turns_in(&plan.new_input).max(1), prompt.conversation());
        let before = self.omission.of(conversation);
        let mut further = (self.omission.step + 1..usize::BITS).map(|step| Omission { own_turns, step });
        further.find(|omission| omission.of(conversation) != before).map(|omission| self.omission = omission).is_some()
    }

    fn most_bytes(&self, tool_result_kb: u64) -> usize {
        self.result_bytes.unwrap_or((tool_result_kb as usize).saturating_mul(1000))
    }

    fn kept<'a>(&self, conversation: &'a [Message]) -> impl Iterator<Item = &'a Message> {
        // The last turn stays, whatever a class has done to its conversation since.
        let first = turn_starts(conversation).take(self.turns_left_out + 1).last().unwrap_or(0);
        let (left_out, kept) = conversation.split_at(first);
        left_out.iter().filter(|message| message.role.instructs()).chain(kept)
    }
}

/// A turn begins with a user's message. So does whatever comes before the first.
fn turn_starts(conversation: &[Message]) -> impl Iterator<Item = usize> {
    let said = conversation.iter().enumerate().filter(|(_, message)| !message.role.instructs());
    said.enumerate().filter(|(count, (_, message))| *count == 0 || message.is_from_user()).map(|(_, (at, _))| at)
}

fn turns_in(conversation: &[Message]) -> usize {
    turn_starts(conversation).count()
}

/// The length of the longest result that may be cut, if that is more than `bytes`.
fn longest_result<'a>(messages: impl IntoIterator<Item = &'a Message>, plan: &Plan, bytes: usize) -> Option<usize> {
    let results = messages.into_iter().filter(|message| message.role == Role::Tool);
    let long = results.map(|result| (result, result.text().len())).filter(|(_, length)| *length > bytes);
    long.filter(|(result, _)| !plan.new_input.contains(result)).map(|(_, length)| length).max()
}

fn cut_result(result: &Message, bytes: usize) -> Message {
    let text = start_and_end(&result.text(), bytes);
    let content = match &result.content {
        Some(Content::Parts(parts)) => {
            let others = parts.iter().filter(|part| part.text().is_none()).cloned();
            Content::Parts(std::iter::once(Part::Text { text }).chain(others).collect())
        }
        _ => Content::Text(text.into()),
    };
    Message { content: Some(content), ..result.clone() }
}

fn start_and_end(text: &str, bytes: usize) -> String {
    let start = &text[..text.floor_char_boundary(bytes / 2)];
    let end = &text[text.ceil_char_boundary(text.len().saturating_sub(bytes / 2)).max(start.len())..];
    let cut = text.len() - start.len() - end.len();
    format!("{start}\n[This result is too long: {cut} of its {} bytes are cut out here.]\n{end}", text.len())
}
