//! A response's items while they are written, and the events that say so.

use std::collections::HashMap;

use serde_json::{Value, json};
use yao_types::answer::{Channel, Piece};

use super::events::{DeltaFrame, Events};
use super::items::{Content, Item, text_part};
use super::object::Heading;

pub struct Output {
    pub heading: Heading,
    pub events: Events,
    pub items: Vec<Item>,
    /// The item that text is added to. It stays open until it is known what follows it.
    writing: Option<(usize, DeltaFrame)>,
}

impl Output {
    pub fn new(heading: Heading, events: Events) -> Self {
        Self { heading, events, items: Vec::new(), writing: None }
    }

    pub fn write(&mut self, Piece { channel, text, source }: Piece<'_>, out: &mut Vec<u8>) {
        let open = self.writing.as_ref().and_then(|(at, _)| match self.items[*at].content {
            Content::Text { channel, source, .. } => Some((channel, source)),
            _ => None,
        });
        match source {
            // The blank line ends the message before it, since `output_text` joins them with nothing between.
            None if open.is_none_or(|(open, _)| open != channel) => return,
            Some(source) if open != Some((channel, source)) => {
                // Python's SDK parses a message before it has seen it end. What follows it has the last word on its
                // phase.
                let is_commentary =
                    self.heading.wants_json() && text.trim_start().starts_with(|first| first != '{' && first != '[');
                let at = self.add(Content::Text { channel, source, text: String::new(), is_commentary }, out);
                self.begin_text(at, channel, out);
            }
            _ => {}
        }
        self.add_text(text, out);
    }

    /// Gives its place.
    pub fn add(&mut self, content: Content, out: &mut Vec<u8>) -> usize {
        self.end_text_before(Some(&content), "completed", out);
        let (at, item) = (self.items.len(), Item::new(&self.heading.id, self.items.len(), content));
        self.events.send("output_item.added", || json!({ "output_index": at, "item": item.json(true) }), out);
        if let Content::FunctionCall(call) = &item.content {
            let (id, name, text) = (&item.id, &call.function.name, &call.function.arguments);
            let (delta, done) = ("function_call_arguments.delta", "function_call_arguments.done");
            self.events.send(delta, || json!({ "item_id": id, "output_index": at, "delta": text }), out);
            self.events.send(
                done,
                || json!({ "item_id": id, "output_index": at, "name": name, "arguments": text }),
                out,
            );
        }
        self.items.push(item);
        at
    }

    pub fn end(&mut self, at: usize, status: &'static str, out: &mut Vec<u8>) {
        let item = &mut self.items[at];
        item.status = status;
        self.events.send("output_item.done", || json!({ "output_index": at, "item": item.json(false) }), out);
    }

    pub fn end_text(&mut self, status: &'static str, out: &mut Vec<u8>) {
        self.end_text_before(None, status, out);
    }

    /// Ends the text with `status`. A call that is still running is incomplete.
    pub fn end_all(&mut self, status: &'static str, out: &mut Vec<u8>) {
        self.end_text(status, out);
        for at in 0..self.items.len() {
            if self.items[at].status == "in_progress" {
                self.end(at, "incomplete", out);
            }
        }
        self.mark_commentary();
    }

    /// Without what was rewound, and without the earlier forms of a message that a hook has replaced.
    pub fn json(&self) -> Vec<Value> {
        let standing = || self.items.iter().filter(|item| !item.is_rewound);
        let source = |item: &Item| if let Content::Text { source, .. } = item.content { Some(source) } else { None };
        let newest: HashMap<_, _> = standing().filter_map(source).map(|from| (from.message, from.version)).collect();
        let is_newest = |item: &&Item| source(item).is_none_or(|from| newest.get(&from.message) == Some(&from.version));
        standing().filter(is_newest).map(|item| item.json(false)).collect()
    }

    fn begin_text(&mut self, at: usize, channel: Channel, out: &mut Vec<u8>) {
        let mut fields = self.place_of_text(at, channel);
        let frame = DeltaFrame::new(
            if channel == Channel::Content { "output_text.delta" } else { "reasoning_text.delta" },
            &fields,
        );
        fields["part"] = text_part(channel, "");
        self.events.send("content_part.added", || fields, out);
        self.writing = Some((at, frame));
    }

    fn add_text(&mut self, more: &str, out: &mut Vec<u8>) {
        if let Some((at, frame)) = &self.writing
            && let Content::Text { text, .. } = &mut self.items[*at].content
        {
            text.push_str(more);
            self.events.delta(frame, more, out);
        }
    }

    fn end_text_before(&mut self, next: Option<&Content>, status: &'static str, out: &mut Vec<u8>) {
        let Some(&(at, _)) = self.writing.as_ref() else { return };
        let Content::Text { channel, source, ref text, .. } = self.items[at].content else { return };
        if channel == Channel::Content && !source.is_models && next.is_some() && !text.ends_with('\n') {
            self.add_text("\n\n", out);
        }
        self.writing = None;

        let place = self.place_of_text(at, channel);
        let Content::Text { text, is_commentary, .. } = &mut self.items[at].content else { return };
        *is_commentary = next.is_some_and(
            |next| !matches!(next, Content::Text { source: next, .. } if source.is_models && !next.is_models),
        );
        let with = |name: &str, value: Value| {
            let mut fields = place.clone();
            fields[name] = value;
            fields
        };
        let done = if channel == Channel::Content { "output_text.done" } else { "reasoning_text.done" };
        self.events.send(done, || with("text", text.as_str().into()), out);
        self.events.send("content_part.done", || with("part", text_part(channel, text)), out);
        self.end(at, status, out);
    }

    /// A client that has asked for JSON parses every other message, so only the answer itself may be no commentary.
    fn mark_commentary(&mut self) {
        let is_models = |item: &Item| match item.content {
            Content::Text { channel: Channel::Content, source, .. } => source.is_models,
            _ => false,
        };
        let Some(answer) = self.items.iter().rposition(is_models).filter(|_| self.heading.wants_json()) else { return };
        for (at, item) in self.items.iter_mut().enumerate() {
            if let Content::Text { is_commentary, .. } = &mut item.content {
                *is_commentary |= at != answer;
            }
        }
    }

    fn place_of_text(&self, at: usize, channel: Channel) -> Value {
        let mut fields = json!({ "item_id": self.items[at].id, "output_index": at, "content_index": 0 });
        if channel == Channel::Content {
            fields["logprobs"] = json!([]);
        }
        fields
    }
}
