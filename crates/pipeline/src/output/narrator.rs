//! A model's reply as messages: one for each stretch of thinking, of text, and for each tool call.

use futures::future::BoxFuture;
use serde_json::json;
use yao_llm::{Delta, Listener};
use yao_types::{Chunk, Completion, DeltaAction, Frame, Result, Token, TokenKind, ToolCall, ToolCallStart};

use super::ledger::{Counter, Ledger};
use super::route::Shown;
use super::thinking::ThinkTags;
use super::voice::Voice;

#[derive(Clone, Copy, Default)]
pub struct Style {
    /// Text is not sent, as a hook must see it first.
    pub holds_text: bool,
    /// `<think>` blocks are reasoning, and the text is trimmed, as class agents expect.
    pub reads_think_tags: bool,
    /// No `message_start` or `message_end`, as `ctx.llm` has it.
    pub bare: bool,
}

pub struct Narrator<'a> {
    writer: Writer<'a>,
    think_tags: Option<ThinkTags>,
}

struct Writer<'a> {
    voice: &'a Voice,
    connector: &'a str,
    style: Style,
    /// The open message's position in the ledger. A tool call has no kind of token.
    open: Option<(usize, Option<TokenKind>)>,
    /// The position of each tool call's message.
    calls: Vec<usize>,
}

impl<'a> Narrator<'a> {
    pub fn new(voice: &'a Voice, connector: &'a str, style: Style) -> Self {
        let writer = Writer { voice, connector, style, open: None, calls: Vec::new() };
        Self { writer, think_tags: style.reads_think_tags.then(ThinkTags::default) }
    }

    /// Tells a reply that did not arrive as a stream.
    pub fn retell(&mut self, completion: &Completion) {
        self.delta(Delta::Thinking(completion.reasoning_content.as_deref().unwrap_or_default()));
        self.delta(Delta::Text(&completion.content));
        self.retell_calls(&completion.tool_calls);
    }

    /// Ends what has been told so far, which has turned out not to be the reply's text.
    pub fn start_over(&mut self) {
        self.think_tags = self.writer.style.reads_think_tags.then(ThinkTags::default);
        self.writer.end_open(&mut self.writer.voice.ledger());
    }

    pub fn retell_calls(&mut self, calls: &[ToolCall]) {
        for (index, ToolCall { id, function, .. }) in calls.iter().enumerate() {
            self.delta(Delta::ToolCallStart { index, id, name: &function.name, arguments: &function.arguments });
        }
    }

    /// Ends the last message, and makes the reply's text and the transcript agree with what was told.
    pub fn finish(&mut self, completion: &mut Completion) {
        let writer = &mut self.writer;
        if let Some(tags) = self.think_tags.take() {
            completion.content = tags.finish(&mut |kind, text| writer.token(kind, text));
        }
        if completion.content.is_empty()
            && let Some(refusal) = &completion.refusal
        {
            writer.token(TokenKind::Text, refusal);
        }
        let mut ledger = writer.voice.ledger();
        for (at, call) in writer.calls.iter().zip(&completion.tool_calls) {
            if let Some(entry) = ledger.entry(*at) {
                entry.chunk.props = crate::history::call_props(call);
            }
        }
        writer.end_open(&mut ledger);
    }

    /// Sends the answer that was held back, or what a hook made of it.
    pub fn release(&mut self, text: &str) {
        self.writer.style.holds_text = false;
        self.writer.token(TokenKind::Text, text);
        self.writer.end_open(&mut self.writer.voice.ledger());
    }
}

impl Listener for Narrator<'_> {
    fn delta(&mut self, delta: Delta<'_>) {
        let writer = &mut self.writer;
        // The only failure is `output_mb`, which has halted the request by now.
        match (delta, &mut self.think_tags) {
            (Delta::Text(text), Some(tags)) => tags.push(text, &mut |kind, text| writer.token(kind, text)),
            (Delta::Text(text), None) => writer.token(TokenKind::Text, text),
            (Delta::Thinking(text), _) => writer.token(TokenKind::Thinking, text),
            (Delta::ToolCallStart { index, id, name, arguments }, _) => {
                drop(writer.start_call(ToolCallStart { id, name, index }, arguments))
            }
            (Delta::ToolArguments { index, text }, _) => drop(writer.add_arguments(index, text)),
        }
    }

    fn pause(&mut self) -> Option<BoxFuture<'static, ()>> {
        self.writer.voice.room()
    }
}

/// A reply that fails or is cancelled is kept as far as it got.
impl Drop for Writer<'_> {
    fn drop(&mut self) {
        if self.open.is_some() {
            self.end_open(&mut self.voice.ledger());
        }
    }
}

impl Writer<'_> {
    fn token(&mut self, kind: TokenKind, text: &str) {
        let mut ledger = self.voice.ledger();
        // Held text is counted too, or a model that never stops could fill the memory.
        if text.is_empty()
            || ledger.admit(text.len(), true).is_err()
            || (kind == TokenKind::Text && self.style.holds_text)
        {
            return;
        }
        let at = match self.open {
            Some((at, open)) if open == Some(kind) => at,
            _ => self.begin(&mut ledger, Some(kind), None),
        };
        let chunk = ledger.next_number(Counter::Chunk);
        let Some(entry) = ledger.entry(at) else { return };
        entry.streamed.push_str(text);
        entry.chunks += 1;
        let (message_id, thread_id) =
            (entry.chunk.message_id.as_deref().unwrap_or_default(), entry.chunk.thread_id.as_deref());
        self.voice.author.line.emit(Frame::Token(Token { kind, text, chunk, message_id, thread_id }), Shown::Yes);
    }

    fn start_call(&mut self, call: ToolCallStart, arguments: &str) -> Result<()> {
        let mut ledger = self.voice.ledger();
        ledger.admit(call.id.len() + call.name.len() + arguments.len(), false)?;
        let at = self.begin(&mut ledger, None, Some(call));
        self.calls.push(at);
        let props = [
            ("id", json!(call.id)),
            ("index", json!(call.index)),
            ("name", json!(call.name)),
            ("type", json!("function")),
        ];
        let mut chunk = Chunk { delta_action: Some(DeltaAction::Merge), ..Chunk::new("tool_call", props) };
        if !arguments.is_empty() {
            chunk.props.insert("arguments".into(), arguments.into());
        }
        self.emit_call(&mut ledger, at, chunk);
        Ok(())
    }

    fn add_arguments(&mut self, index: usize, text: &str) -> Result<()> {
        let mut ledger = self.voice.ledger();
        ledger.admit(text.len(), true)?;
        if let Some(&at) = self.calls.get(index).filter(|_| !text.is_empty()) {
            let chunk = Chunk::new("tool_call", [("arguments", json!(text)), ("index", json!(index))]);
            let delta =
                Chunk { delta_action: Some(DeltaAction::Append), delta_path: Some("arguments".into()), ..chunk };
            self.emit_call(&mut ledger, at, delta);
        }
        Ok(())
    }

    fn emit_call(&self, ledger: &mut Ledger, at: usize, mut chunk: Chunk) {
        chunk.chunk_id = Some(ledger.next_id(Counter::Chunk));
        let Some(entry) = ledger.entry(at) else { return };
        entry.chunks += 1;
        super::delta::apply(&mut entry.chunk.props, &chunk);
        if self.style.bare {
            chunk.props.insert("raw".into(), json!(chunk.props).to_string().into());
        }
        let (message_id, thread_id) = (entry.chunk.message_id.clone(), entry.chunk.thread_id.clone());
        self.voice.author.line.emit(Frame::Chunk(&Chunk { message_id, thread_id, delta: true, ..chunk }), Shown::Yes);
    }

    fn begin(&mut self, ledger: &mut Ledger, kind: Option<TokenKind>, call: Option<ToolCallStart>) -> usize {
        self.end_open(ledger);
        let author = &self.voice.author;
        let chunk = Chunk {
            message_id: Some(ledger.next_id(Counter::Message)),
            thread_id: author.thread_id.clone(),
            ..Chunk::new(kind.map_or("tool_call", TokenKind::as_str), [])
        };
        let at = ledger.open(author, chunk, (!self.style.bare).then_some(Shown::Yes), call);
        if let Some(entry) = ledger.entry(at).filter(|_| author.stored) {
            entry.connector = Some(self.connector.into());
        }
        self.open = Some((at, kind));
        at
    }

    fn end_open(&mut self, ledger: &mut Ledger) {
        if let Some((at, _)) = self.open.take().filter(|_| !ledger.is_closed()) {
            ledger.end(at);
        }
    }
}
