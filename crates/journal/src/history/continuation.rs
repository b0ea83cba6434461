//! How a request goes on from its chat: which history it sees, and where its own rows will go.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use yao_types::{Attachment, ChatChange, Error, Message, PastRow, Result, Role};

use super::branches::{Match, branch_to, longest_match};
use super::join::History;
use super::overlap;
use super::reader::ChatRows;
use super::refusals::{self, Refusals};
use super::rows::{Entry, entries_of, message_of};
use super::window::Window;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Continuation {
    pub history: History,
    /// Whether the input only repeats what the chat holds.
    pub is_retry: bool,
    change: ChatChange,
    refusals: Refusals,
}

/// The history of a client that need not send it.
#[derive(Clone, Copy)]
pub struct Held<'a> {
    pub rows: &'a [PastRow],
    pub window: Window,
    pub window_start: i64,
}

impl From<History> for Continuation {
    fn from(history: History) -> Self {
        Self { history, ..Self::default() }
    }
}

impl Continuation {
    /// After the current branch, of which `held` has the end. The input joins by the overlap rule.
    pub fn at_end(held: Held<'_>, input: &[Message]) -> Self {
        Self::after(&Vec::from_iter(held.rows), held, input, None)
    }

    /// Whether the input, which did not overlap the chat's end, may repeat its start with an answer.
    pub fn may_be_resent(&self, input: &[Message]) -> bool {
        let is_answer = |message: &Message| message.role == Role::Assistant;
        let repeated = &input[..self.history.repeated.unwrap_or(0)];
        !self.history.messages.is_empty()
            && repeated.iter().all(|sent| sent.role.instructs())
            && input.iter().any(is_answer)
    }

    /// A regenerate or an edit, if the input does repeat that.
    pub fn resent(held: Held<'_>, input: &[Message]) -> Option<Self> {
        let Match { row, repeated } = longest_match(held.rows, input);
        let has_answer = input[..repeated].iter().any(|sent| sent.role == Role::Assistant && !overlap::is_blank(sent));
        let branch = branch_to(held.rows, row);
        has_answer
            .then(|| Self::after(&branch, held, input, Some(repeated)).attached(Attachment::After(row), held.rows))
    }

    /// In place of the row `id` and all after it.
    pub fn replacing(held: Held<'_>, id: i64, input: &[Message]) -> Result<Self> {
        let mut branch = branch_to(held.rows, id);
        let missing = || Error::not_found(format!("`replace_from`: this chat has no message with the id {id}"));
        let parent = branch.pop().ok_or_else(missing)?.parent;
        Ok(Self::after(&branch, held, input, None).attached(Attachment::After(parent), held.rows))
    }

    /// After the row `row`, with all of the input new. `held` has every branch or, if `row` ends the chat, only that
    /// end.
    pub fn following(held: Held<'_>, row: i64, input: &[Message]) -> Self {
        let end = held.rows.last().map_or(0, |last| last.id.min(row));
        Self::after(&branch_to(held.rows, end), held, input, Some(0)).attached(Attachment::After(row), held.rows)
    }

    /// A regenerate, if the input is only a question that already follows the row `row`. `held` has every branch.
    pub fn asked_again(held: Held<'_>, row: i64, input: &[Message]) -> Option<Self> {
        let mut said = input.iter().filter(|message| !message.role.instructs());
        let question = said.next().filter(|_| said.next().is_none())?;
        let is_it = |past: &&PastRow| past.parent == row && message_of(&past.row).as_ref() == Some(question);
        let stored = held.rows.iter().rfind(is_it)?.id;
        let continuation = Self::after(&branch_to(held.rows, stored), held, input, Some(input.len()));
        Some(continuation.attached(Attachment::After(stored), held.rows))
    }

    /// The row that its own will follow, unless that is whichever ends the chat by then.
    pub fn follows_row(&self) -> Option<i64> {
        if let Attachment::After(row) = self.change.attachment { Some(row) } else { None }
    }

    /// For a front end that owns the conversation, and sends all of it each time.
    pub fn of_client(rows: &[PastRow], input: &[Message], is_streamed: bool) -> Self {
        let Match { row, repeated } = longest_match(rows, input);
        let branch = branch_to(rows, row);
        let entries = in_clients_words(&entries_of(&branch), &input[..repeated]);
        let mut continuation = Self::new(entries, repeated == input.len(), repeated, rows, input);
        continuation.history.belongs_to_client(&input[repeated..]);

        let mut said = input.iter().filter(|message| !message.role.instructs());
        let is_lone = said.next().is_some_and(|message| message.role == Role::User) && said.next().is_none();
        let is_side_request = is_lone && !is_streamed && branch.first().is_none_or(|first| first.superseded);
        continuation.attached(if is_side_request { Attachment::Aside(row) } else { Attachment::After(row) }, rows)
    }

    /// Marks what was refused among the request's own rows, and gives what else changes in the chat.
    pub fn conclude(&self, added: &mut ChatRows) -> ChatChange {
        if added.earlier.is_some() {
            return ChatChange::default();
        }
        let mut change = self.change.clone();
        self.refusals.conclude(&self.history, added, &mut change);
        change
    }

    /// `repeated` is found by the overlap rule, unless it is given.
    fn after(branch: &[&PastRow], held: Held<'_>, input: &[Message], repeated: Option<usize>) -> Self {
        let cut = held.window.cut(branch, held.window_start);
        let entries = entries_of(cut.rows);
        let overlap_with = |is_wanted: fn(&&Entry) -> bool| {
            let messages: Vec<_> = entries.iter().filter(is_wanted).map(|entry| entry.message.clone()).collect();
            overlap::length(&messages, cut.truncated, input)
        };
        let with_refused = repeated.unwrap_or_else(|| overlap_with(|_| true));
        // Some clients keep a message that was refused, and others drop it. Some stay for what comes after a pause.
        let has_other_forms = repeated.is_none() && entries.iter().any(|entry| entry.refused || entry.late);
        let forms: [fn(&&Entry) -> bool; 3] =
            [|entry| !entry.refused, |entry| !entry.late, |entry| !entry.refused && !entry.late];
        let without = forms.into_iter().filter(|_| has_other_forms).map(overlap_with).max().unwrap_or(0);

        let is_retry = with_refused == input.len() && with_refused > 0;
        let mut continuation = Self::new(entries, is_retry, with_refused.max(without), held.rows, input);
        continuation.history.truncated = cut.truncated;
        continuation.change.window_start = cut.moved_to;
        continuation
    }

    fn new(entries: Vec<Entry>, is_retry: bool, repeated: usize, rows: &[PastRow], input: &[Message]) -> Self {
        let (refusals, mut history) = Refusals::sift(entries, is_retry);
        history.repeated = Some(repeated);
        refusals::recognise(&mut history, rows, &input[repeated..]);
        Self { history, is_retry, refusals, change: ChatChange::default() }
    }

    fn attached(mut self, attachment: Attachment, rows: &[PastRow]) -> Self {
        self.change.attachment = attachment;
        let (Attachment::After(row) | Attachment::Aside(row)) = attachment else { return self };
        let mut after = HashSet::from([row]);
        let mut followers = rows.iter().filter(|past| after.contains(&past.parent) && after.insert(past.id));
        if followers.any(|past| past.row.role == Role::Assistant && past.row.replayed) {
            self.refusals.spare_retried();
        }
        self
    }
}

/// The turns as the client sent them, but for those that hold tool calls, or something refused or late.
fn in_clients_words(stored: &[Entry], sent: &[Message]) -> Vec<Entry> {
    let is_question = |message: &Message| !matches!(message.role, Role::Assistant | Role::Tool);
    let is_said = |sent: &&Message| !(sent.role.instructs() || overlap::is_blank(sent));
    let sent: Vec<_> = sent.iter().filter(is_said).collect();
    let mut sent_turns = sent.chunk_by(|_, next| !is_question(next)).peekable();
    let mut entries = Vec::with_capacity(stored.len());
    for turn in stored.chunk_by(|_, next| !is_question(&next.message)) {
        let first = &turn[0];
        // The client may have dropped a question that was refused.
        let is_same = |sent: &Message| !(first.refused && is_question(sent)) || sent.content == first.message.content;
        let is_it = |sent: &&[&Message]| is_question(sent[0]) == is_question(&first.message) && is_same(sent[0]);
        let sent = sent_turns.next_if(is_it).unwrap_or_default();
        if turn.iter().any(|entry| entry.refused || entry.late || !entry.message.tool_calls.is_empty()) {
            entries.extend_from_slice(turn);
            continue;
        }
        let mut answers = turn.iter().filter(|entry| !is_question(&entry.message)).cloned().reduce(Entry::followed_by);
        for message in sent {
            let like = if is_question(message) { first.clone() } else { answers.take().unwrap_or_default() };
            entries.push(Entry { message: Message::clone(message), ..like });
        }
    }
    entries
}
