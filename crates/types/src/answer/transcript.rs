//! The text of each message, and the order in which its stretches were shown.

use std::collections::HashMap;
use std::ops::Range;

use super::edit::{Action, Channel, Edit};
use super::{Piece, Source};
use crate::Id;

const BLANK_LINE: &str = "\n\n";

/// Adds one message's text to an answer, as clients show it.
pub fn push_paragraph(answer: &mut String, text: &str) {
    if !text.is_empty() && !answer.is_empty() && !answer.ends_with('\n') {
        answer.push_str(BLANK_LINE);
    }
    answer.push_str(text);
}

#[derive(Debug, Clone, Default)]
pub struct Transcript {
    messages: Vec<Message>,
    by_id: HashMap<Id, usize>,
    content: Flow,
    reasoning: Flow,
}

#[derive(Debug, Clone)]
struct Message {
    id: Id,
    channel: Channel,
    is_thinking: bool,
    source: Source,
    text: String,
    has_stretch: bool,
    /// Its stretches no longer fit its text, so the whole text stands where the first one was.
    replaced: bool,
}

/// One of the two streams of text.
#[derive(Debug, Clone, Default)]
struct Flow {
    stretches: Vec<Stretch>,
    /// The message that the stream showed last.
    showing: Option<usize>,
    mid_line: bool,
}

/// A part of a message that no other message interrupted.
#[derive(Debug, Clone)]
struct Stretch {
    message: usize,
    range: Range<usize>,
}

impl Transcript {
    pub fn apply(&mut self, edit: &Edit<'_>, emit: &mut dyn FnMut(Piece<'_>)) {
        let target = if edit.action == Action::Begin { None } else { self.find(&edit.message_id) };
        let Some(index) = target else { return self.begin(edit, emit) };
        let message = &mut self.messages[index];
        let continues = message.channel == edit.channel || (message.is_thinking && edit.follows_thinking);
        if edit.action == Action::Replace {
            message.replaced |= message.has_stretch;
            if continues && let Some(suffix) = edit.text.strip_prefix(&message.text) {
                return self.extend(index, suffix, emit);
            }
            // What was shown cannot be taken back, so the new text starts a paragraph.
            message.text.clear();
            message.source.version += 1;
            let channel = message.channel;
            self.flow(channel).showing = None;
        }
        if continues { self.extend(index, &edit.text, emit) } else { self.begin(edit, emit) }
    }

    pub fn render(&self, channel: Channel) -> String {
        let flow = if channel == Channel::Content { &self.content } else { &self.reasoning };
        let mut whole = String::new();
        for Stretch { message, range } in &flow.stretches {
            let text = match &self.messages[*message] {
                Message { replaced: false, text, .. } => &text[range.clone()],
                Message { text, .. } if range.start == 0 => text,
                _ => "",
            };
            push_paragraph(&mut whole, text);
        }
        whole
    }

    fn find(&self, id: &Id) -> Option<usize> {
        // Nearly every token belongs to the newest message, which spares it a hash.
        match self.messages.last() {
            Some(newest) if newest.id == *id => Some(self.messages.len() - 1),
            _ => self.by_id.get(id).copied(),
        }
    }

    fn begin(&mut self, edit: &Edit<'_>, emit: &mut dyn FnMut(Piece<'_>)) {
        let index = self.messages.len();
        if let Some(previous) = self.messages.last() {
            self.by_id.insert(previous.id.clone(), index - 1);
        }
        self.messages.push(Message {
            id: edit.message_id.clone(),
            channel: edit.channel,
            is_thinking: edit.kind_is_thinking,
            source: Source { message: index, version: 0, is_models: edit.is_models },
            text: String::new(),
            has_stretch: false,
            replaced: false,
        });
        self.extend(index, &edit.text, emit);
    }

    fn extend(&mut self, index: usize, text: &str, emit: &mut dyn FnMut(Piece<'_>)) {
        if text.is_empty() {
            return;
        }
        let message = &mut self.messages[index];
        let range = message.text.len()..message.text.len() + text.len();
        message.text.push_str(text);
        message.has_stretch = true;
        let Message { channel, replaced, source, .. } = *message;

        let flow = self.flow(channel);
        match flow.stretches.last_mut() {
            _ if replaced => {}
            Some(last) if last.message == index => last.range.end = range.end,
            _ => flow.stretches.push(Stretch { message: index, range }),
        }
        if flow.showing.replace(index) != Some(index) && flow.mid_line {
            emit(Piece { channel, text: BLANK_LINE, source: None });
        }
        flow.mid_line = !text.ends_with('\n');
        emit(Piece { channel, text, source: Some(source) });
    }

    fn flow(&mut self, channel: Channel) -> &mut Flow {
        match channel {
            Channel::Content => &mut self.content,
            Channel::Reasoning => &mut self.reasoning,
        }
    }
}
