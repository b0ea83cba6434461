//! Finds the longest start that a client's conversation shares with any branch of its chat.
//!
//! They are compared as the overlap rule compares them. Rows come after their parents, so one pass over them follows
//! every branch at once.

use std::cmp::Reverse;

use yao_types::{Message, PastRow, Role};

use super::overlap::{essence, is_same_call};
use super::rows::{is_hosts_result, is_summary, message_of};

#[derive(Debug, Clone, Copy)]
pub struct Match {
    /// The last row that is shared, or 0.
    pub row: i64,
    /// How many messages of the input are.
    pub repeated: usize,
}

/// The row `end` and those that lead to it, oldest first.
pub fn branch_to(rows: &[PastRow], end: i64) -> Vec<&PastRow> {
    let find = |id| place_of(rows, id).map(|at| &rows[at]);
    let mut branch: Vec<_> = std::iter::successors(find(end), |past| find(past.parent)).collect();
    branch.reverse();
    branch
}

fn place_of(rows: &[PastRow], id: i64) -> Option<usize> {
    rows.binary_search_by_key(&id, |past| past.id).ok()
}

pub fn longest_match(rows: &[PastRow], input: &[Message]) -> Match {
    let exchanges = exchanges(input);
    // For each row, how far the input has got by then, unless the two have parted.
    let mut reached: Vec<Option<Progress>> = Vec::with_capacity(rows.len());
    // The rows that a new turn may follow.
    let mut ends = vec![None];
    for (at, past) in rows.iter().enumerate() {
        let parent = place_of(rows, past.parent);
        let before = parent.map_or(Some(Progress::default()), |parent| reached.get(parent).copied().flatten());
        reached.push(before.and_then(|before| {
            let dropped = || past.row.refused.then_some(Progress { lacks_row: true, ..before });
            let missed = || past.late.then_some(before);
            before.after(past, &exchanges).or_else(missed).or_else(dropped)
        }));

        if past.row.role == Role::User {
            ends.push(parent);
        }
        let ends_request = rows.get(at + 1).is_none_or(|next| next.request_id != past.request_id);
        let is_from_client = past.row.role != Role::Assistant && !is_hosts_result(&past.row);
        if ends_request || is_from_client {
            ends.push(Some(at));
        }
    }

    let candidates = ends.into_iter().filter_map(|end| {
        let progress = end.map_or(Some(Progress::default()), |at| reached[at])?;
        let (row, is_current) = end.map_or((0, true), |at| (rows[at].id, !rows[at].superseded));
        Some((Match { row, repeated: progress.repeated(&exchanges)? }, is_current))
    });
    let best = candidates.max_by_key(|(Match { row, repeated }, is_current)| {
        // What no client sees, such as a tool's work, is kept if the client goes on, and is done anew if it does not.
        let goes_on = input.get(*repeated).is_some_and(|next| next.role != Role::Assistant);
        (*repeated, *is_current, goes_on.then_some(*row), Reverse(*row))
    });
    best.map_or(Match { row: 0, repeated: 0 }, |(best, _)| best)
}

/// A user's message in the input, and all up to the next one. The first has only what comes before any.
#[derive(Default)]
struct Exchange<'a> {
    question: Option<&'a Message>,
    /// As [`essence`] gives it.
    answer: String,
    /// The calls to the client's own tools, and its results.
    traffic: Vec<Traffic<'a>>,
    /// For the end of each message: the length of `answer` and of `traffic` there, and its place in the input.
    ends: Vec<((usize, usize), usize)>,
}

enum Traffic<'a> {
    Call(&'a yao_types::ToolCall),
    Result(&'a Message),
}

fn exchanges(input: &[Message]) -> Vec<Exchange<'_>> {
    let mut exchanges = Vec::new();
    let mut open = Exchange { ends: vec![((0, 0), 0)], ..Exchange::default() };
    for (end, message) in (1..).zip(input) {
        match &message.role {
            Role::System | Role::Developer => {}
            Role::Tool => open.traffic.push(Traffic::Result(message)),
            Role::Assistant if is_summary(message) => {}
            Role::Assistant => {
                open.answer.push_str(&essence(&message.text()));
                open.traffic.extend(message.tool_calls.iter().map(Traffic::Call));
            }
            Role::User | Role::Other(_) => exchanges
                .push(std::mem::replace(&mut open, Exchange { question: Some(message), ..Exchange::default() })),
        }
        open.ends.push(((open.answer.len(), open.traffic.len()), end));
    }
    exchanges.push(open);
    exchanges
}

/// A place in the input.
#[derive(Clone, Copy, Default)]
struct Progress {
    exchange: usize,
    answer: usize,
    traffic: usize,
    /// Whether the last row was refused, and the client has dropped it. A branch does not go on from there.
    lacks_row: bool,
}

impl Progress {
    /// `None` if the input has something else where the row stands.
    fn after(self, past: &PastRow, exchanges: &[Exchange<'_>]) -> Option<Self> {
        let Some(stored) = message_of(&past.row).filter(|stored| !is_summary(stored)) else { return Some(self) };
        let sent = exchanges.get(self.exchange)?;
        let (next, taken) =
            (sent.traffic.get(self.traffic), Self { traffic: self.traffic + 1, lacks_row: false, ..self });
        match (&stored.role, stored.tool_calls.first()) {
            (Role::Assistant, Some(call)) => {
                Some(if matches!(next, Some(Traffic::Call(sent)) if is_same_call(sent, call)) { taken } else { self })
            }
            (Role::Assistant, None) => {
                let said = essence(&stored.text());
                let goes_on = sent.answer.get(self.answer..)?.starts_with(&said);
                goes_on.then_some(Self { answer: self.answer + said.len(), lacks_row: false, ..self })
            }
            (Role::Tool, _) => match next {
                Some(Traffic::Result(sent))
                    if sent.tool_call_id == stored.tool_call_id && sent.text() == stored.text() =>
                {
                    Some(taken)
                }
                // Some front ends keep only the text of a turn in which they ran tools.
                _ => (is_hosts_result(&past.row) || sent.traffic.is_empty()).then_some(self),
            },
            _ => {
                let question = exchanges.get(self.exchange + 1)?.question?;
                let is_whole = (self.answer, self.traffic) == (sent.answer.len(), sent.traffic.len());
                let is_same = question.role == stored.role && question.content == stored.content;
                (is_whole && is_same).then_some(Self { exchange: self.exchange + 1, ..Self::default() })
            }
        }
    }

    /// How many messages come before it. `None` in the middle of one.
    fn repeated(self, exchanges: &[Exchange<'_>]) -> Option<usize> {
        let (ends, place) = (&exchanges.get(self.exchange)?.ends, (self.answer, self.traffic));
        let (found, end) = ends[..ends.partition_point(|(found, _)| *found <= place)].last()?;
        (*found == place && !self.lacks_row).then_some(*end)
    }
}
