//! A model's reply as messages: one for each stretch of thinking, of text, and for each tool call.

use std::borrow::Cow;

use serde_json::json;
use yao_types::{Body, Chunk, Delta, DeltaAction, Listener, Pause, Result, Token, TokenKind, ToolCall, ToolCallStart};

use crate::destination::Shown;
use crate::log::{Counter, MessageLog, Source};
use crate::writer::OutputWriter;

#[derive(Clone, Copy)]
pub struct ReplyOptions<'a> {
    pub connector: &'a str,
    /// No `message_start` or `message_end`, as `ctx.llm` has it.
    pub bare: bool,
}

/// Dropping it ends the open message, so a reply that fails or is cancelled is kept as far as it got.
pub struct ReplyWriter<'a> {
    writer: &'a OutputWriter,
    options: ReplyOptions<'a>,
    /// The connector that writes in place of the one in `options`.
    fallback: Option<Box<str>>,
    /// The open message's place in the log. A tool call has no kind of token.
    open: Option<(usize, Option<TokenKind>)>,
    /// The place of each tool call's message.
    calls: Vec<usize>,
}

impl Listener for ReplyWriter<'_> {
    fn delta(&mut self, delta: Delta<'_>) {
        let written = match delta {
            Delta::Text(text) => self.token(TokenKind::Text, text),
            Delta::Thinking(text) => self.token(TokenKind::Thinking, text),
            Delta::ToolCallStart { index, id, name, arguments } => {
                let is_hidden = self.writer.hides_tools;
                self.start_call(ToolCallStart { id: id.into(), name: name.into(), index, is_hidden }, arguments)
            }
            Delta::ToolArguments { index, text } => self.add_arguments(index, text),
            // Or a model that never stops could fill the memory.
            Delta::Withheld(bytes) => self.writer.log().admit(bytes, true),
            Delta::Restart => return self.end_open(&mut self.writer.log()),
            Delta::Fallback(connector) => return self.fallback = Some(connector.into()),
            Delta::Usage(_) => return,
        };
        // The only failure is a limit, which has ended the request by now.
        written.ok();
    }

    fn pause(&mut self) -> Option<Pause<'_>> {
        self.writer.room()
    }
}

impl Drop for ReplyWriter<'_> {
    fn drop(&mut self) {
        if self.open.is_some() {
            self.end_open(&mut self.writer.log());
        }
    }
}

impl<'a> ReplyWriter<'a> {
    pub fn new(writer: &'a OutputWriter, options: ReplyOptions<'a>) -> Self {
        Self { writer, options, fallback: None, open: None, calls: Vec::new() }
    }

    /// Ends the reply. `calls` are its tool calls as they finally stand.
    pub fn finish(mut self, calls: &[ToolCall]) {
        let mut log = self.writer.log();
        self.end_open(&mut log);
        for (at, call) in self.calls.iter().zip(calls) {
            if let Some(entry) = log.entry(*at) {
                let message_id = entry.chunk.message_id.clone().unwrap_or_default();
                entry.author.destination.emit(Body::ToolCall { message_id, call: Cow::Borrowed(call) }, Shown::No);
            }
        }
    }

    fn token(&mut self, kind: TokenKind, text: &str) -> Result<()> {
        if text.is_empty() {
            return Ok(());
        }
        let mut log = self.writer.log();
        log.admit(text.len(), true)?;
        let at = match self.open {
            Some((at, open)) if open == Some(kind) => at,
            _ => self.begin(&mut log, Some(kind), None),
        };
        let chunk = log.next_number(Counter::Chunk);
        if let Some(entry) = log.entry(at) {
            entry.streamed.push_str(text);
            entry.chunks += 1;
            let message_id = entry.chunk.message_id.as_deref().unwrap_or_default().into();
            let thread_id = entry.chunk.thread_id.as_deref().map(Cow::from);
            let token = Token { kind, text: text.into(), chunk, message_id, thread_id };
            self.writer.author.destination.emit(Body::Token(token), Shown::Yes);
        }
        Ok(())
    }

    fn start_call(&mut self, call: ToolCallStart, arguments: &str) -> Result<()> {
        let mut log = self.writer.log();
        log.admit(call.id.len() + call.name.len() + arguments.len(), false)?;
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
        let at = self.begin(&mut log, None, Some(call));
        self.calls.push(at);
        self.emit_piece_of_call(&mut log, at, chunk);
        Ok(())
    }

    fn add_arguments(&mut self, index: usize, text: &str) -> Result<()> {
        let mut log = self.writer.log();
        log.admit(text.len(), true)?;
        if let Some(&at) = self.calls.get(index).filter(|_| !text.is_empty()) {
            let chunk = Chunk::new("tool_call", [("arguments", json!(text)), ("index", json!(index))]);
            let delta =
                Chunk { delta_action: Some(DeltaAction::Append), delta_path: Some("arguments".into()), ..chunk };
            self.emit_piece_of_call(&mut log, at, delta);
        }
        Ok(())
    }

    fn emit_piece_of_call(&self, log: &mut MessageLog, at: usize, mut chunk: Chunk) {
        chunk.chunk_id = Some(log.next_id(Counter::Chunk));
        let Some(entry) = log.entry(at) else { return };
        entry.chunks += 1;
        if self.options.bare {
            chunk.props.insert("raw".into(), json!(chunk.props).to_string().into());
        }
        let (message_id, thread_id) = (entry.chunk.message_id.clone(), entry.chunk.thread_id.clone());
        let piece = Chunk { message_id, thread_id, delta: true, ..chunk };
        entry.author.destination.emit(Body::Chunk(Cow::Owned(piece)), Shown::Yes);
    }

    fn begin(&mut self, log: &mut MessageLog, kind: Option<TokenKind>, tool_call: Option<ToolCallStart>) -> usize {
        self.end_open(log);
        let of_calls = tool_call.as_ref().map(|_| self.writer.author_of_calls());
        let (author, ReplyOptions { connector, bare }) =
            (of_calls.as_ref().unwrap_or(&self.writer.author), self.options);
        let connector = self.fallback.as_deref().unwrap_or(connector);
        let message_id = log.next_id(Counter::Message);
        self.writer.path.place_message(&message_id);
        let chunk = Chunk {
            message_id: Some(message_id),
            thread_id: author.thread_id.clone(),
            ..Chunk::new(kind.map_or("tool_call", TokenKind::as_str), [])
        };
        let at = log.open(author, chunk, Source::Model { connector, tool_call, bare });
        self.open = Some((at, kind));
        at
    }

    fn end_open(&mut self, log: &mut MessageLog) {
        if let Some((at, _)) = self.open.take().filter(|_| !log.is_closed()) {
            log.end(at);
        }
    }
}
