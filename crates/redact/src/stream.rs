//! Redacts text that arrives in pieces. However it is split, the same comes out.

use std::mem::take;
use std::sync::Arc;

use crate::matcher::Matcher;

/// When this many bytes are undecided, the first half is decided as it stands. So a match of up to half is never missed.
pub const MOST_HELD: usize = 8 << 10;

/// One stage for each list of rules.
#[derive(Default)]
pub struct Stream(Vec<Stage>);

struct Stage {
    matcher: Arc<Matcher>,
    /// One character that has been decided, for `\b` to look at, and from `start` on what is held.
    buffer: String,
    start: usize,
    decided: String,
}

impl Stream {
    pub(crate) fn new(matchers: &[Arc<Matcher>]) -> Self {
        let stage = |matcher: &Arc<Matcher>| {
            let (buffer, start, decided) = Default::default();
            Stage { matcher: matcher.clone(), buffer, start, decided }
        };
        Self(matchers.iter().map(stage).collect())
    }

    /// Gives as much as can be known now.
    pub fn push<'a>(&'a mut self, text: &'a str) -> &'a str {
        self.0.iter_mut().fold(text, |text, stage| stage.push(text))
    }

    /// Gives the rest. What is pushed afterwards is another text.
    pub fn finish(&mut self) -> String {
        self.0.iter_mut().fold(String::new(), |text, stage| {
            stage.push(&text);
            stage.decide(|_, buffer, _| buffer.len());
            (stage.buffer, stage.start) = Default::default();
            take(&mut stage.decided)
        })
    }
}

impl Stage {
    fn push(&mut self, mut text: &str) -> &str {
        self.decided.clear();
        while !text.is_empty() {
            // Never past the bound in one go, or the place at which it is reached would depend on the pieces.
            let (part, rest) = text.split_at(text.ceil_char_boundary(MOST_HELD - self.held()));
            self.buffer.push_str(part);
            self.decide(Matcher::decided_until);
            if self.held() >= MOST_HELD {
                let half = self.buffer.floor_char_boundary(self.start + MOST_HELD / 2);
                self.decide(|matcher, buffer, from| matcher.decided_until(buffer, from.max(half)));
            }
            text = rest;
        }
        &self.decided
    }

    fn held(&self) -> usize {
        self.buffer.len() - self.start
    }

    /// `until` says before where, from a place on, matches are final.
    fn decide(&mut self, until: impl Fn(&Matcher, &str, usize) -> usize) {
        let Self { matcher, buffer, start, decided } = self;
        let mut end = until(matcher, buffer, *start);
        while *start < end {
            let Some((found, with)) = matcher.find(buffer, *start, end) else {
                decided.push_str(&buffer[*start..end]);
                *start = end;
                break;
            };
            decided.extend([&buffer[*start..found.start], with]);
            *start = found.end;
            if *start > end {
                end = until(matcher, buffer, *start);
            }
        }
        let forgotten = buffer.floor_char_boundary(start.saturating_sub(1));
        buffer.drain(..forgotten);
        *start -= forgotten;
    }
}
