//! Keeps what a hook or a model has refused out of a request's history, and notes what this request has refused.

use serde::{Deserialize, Serialize};
use yao_types::{ChatChange, Message, Omitted, PastRow, Refuser, Role, Row};

use super::join::History;
use super::overlap::is_blank;
use super::reader::ChatRows;
use super::rows::{Entry, message_of};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Refusals {
    /// The rows of each of the history's messages.
    rows: Vec<Vec<i64>>,
    /// The rows of the input that this request sends once more, because nothing has answered it.
    retried: Vec<i64>,
    /// Those of them that were refused the last time.
    retried_refused: Vec<i64>,
}

impl Refusals {
    /// `is_retry` says whether the input only repeats the `entries`.
    pub fn sift(entries: Vec<Entry>, is_retry: bool) -> (Self, History) {
        let last_request = entries.last().filter(|_| is_retry).map(|last| last.request);
        let is_retried = |entry: &&Entry| {
            let is_answer = entry.message.role == Role::Assistant && !entry.refused;
            Some(entry.request) == last_request && !is_answer
        };
        // A hook must find the question last, and not what was said to it.
        let ends_in_input = entries.last().is_some_and(|last| last.message.role != Role::Assistant);
        let retried = entries.iter().rev().take_while(|entry| ends_in_input && is_retried(entry)).count();
        let (first_retried, has_thoughts) =
            (entries.len() - retried, entries.iter().any(|entry| entry.reasoning.is_some()));

        let (mut refusals, mut history) = (Self::default(), History::default());
        for (at, entry) in entries.into_iter().enumerate() {
            if at >= first_retried {
                refusals.retried.extend(&entry.rows);
                refusals.retried_refused.extend(entry.rows.iter().filter(|_| entry.refused));
            }
            let thought = (has_thoughts && entry.message.role == Role::Assistant).then(|| entry.thought());
            let is_left_out = entry.refused && at < first_retried;
            if let Some(message) = if is_left_out { entry.message.in_place_of_refused() } else { Some(entry.message) } {
                history.messages.push(message);
                history.thoughts.extend(thought);
                refusals.rows.push(entry.rows);
            }
        }
        (refusals, history)
    }

    /// For a question that has an answer on another branch. It was acceptable, and stays so for that branch.
    pub fn spare_retried(&mut self) {
        self.retried.clone_from(&self.retried_refused);
    }

    /// Marks what was refused among the request's own rows, and among the earlier ones.
    pub fn conclude(&self, history: &History, added: &mut ChatRows, change: &mut ChatChange) {
        let (input, output) = added.rows.split_at_mut(added.input);
        // The earlier turns that a front end sends are its history, even if this chat has not seen them before.
        let last_answer = input.iter().rposition(|row| row.role == Role::Assistant && history.is_clients);
        let own = last_answer.map_or(0, |at| at + 1);
        for (_, row) in (1..input.len()).zip(&mut *input).filter(|_| !history.refused.is_empty()) {
            row.refused = message_of(row).is_some_and(|message| history.refused.contains(&message));
        }

        match added.input_refused_by {
            None if output.iter().any(|row| row.replayed) => change.accepted.clone_from(&self.retried_refused),
            None => {}
            Some(refuser) => {
                input[own..].iter_mut().for_each(|row| row.refused = true);
                change.refused.clone_from(&self.retried);
                // What a hook said before it refused may quote the input.
                output.iter_mut().for_each(|row| row.refused |= refuser == Refuser::Hook);
            }
        }

        let Some(omission) = added.omission else { return };
        let mut input: Vec<&mut Row> = input.iter_mut().filter(|row| !row.refused).collect();
        let new = input.iter().map(|row| message_of(row).unwrap_or_default());
        let omitted = omission.of(&Vec::from_iter(history.messages.iter().cloned().chain(new)));
        for (at, _) in omitted.iter().enumerate().filter(|(_, omitted)| **omitted != Omitted::No) {
            match self.rows.get(at) {
                Some(rows) => change.refused.extend(rows),
                None => input[at - self.rows.len()].refused = true,
            }
        }
    }
}

/// Notes in `history` what the chat's `rows` say of the `new` messages, which no stored row has matched in its place.
pub fn recognise(history: &mut History, rows: &[PastRow], new: &[Message]) {
    let inputs = || rows.iter().filter(|past| past.row.role != Role::Assistant);
    history.follows_refusal = inputs().rfind(|past| !past.superseded).is_some_and(|past| past.row.refused);

    let questions = |refused: bool| {
        let rows = inputs().filter(move |past| past.row.role == Role::User && past.row.refused == refused);
        rows.filter_map(|past| message_of(&past.row))
    };
    let refused: Vec<_> = if new.len() > 1 { questions(true).collect() } else { Vec::new() };
    for (sent, next) in new.iter().zip(new.iter().skip(1)).filter(|(sent, _)| sent.role == Role::User) {
        // A front end may have wrapped the question in search results when it first sent it.
        let is_unanswered = (next.role == Role::User || is_blank(next)) && !sent.text().trim().is_empty();
        if refused.iter().any(|refused| refused == sent || (is_unanswered && refused.text().contains(&*sent.text()))) {
            history.refused.push(sent.clone());
        }
    }
    if !history.refused.is_empty() {
        // Words that were refused once, for a quota perhaps, may have been taken since.
        questions(false).for_each(|taken| history.refused.retain(|refused| *refused != taken));
    }
}
