//! One pass of one assistant: who it is, what it may see, and where its output and its trace go.

use std::mem::take;
use std::ops::Deref;
use std::sync::Arc;

use parking_lot::Mutex;
use serde_json::Value;
use yao_app::Assistant;
use yao_store::LocalMemory;
use yao_types::{Error, ErrorKind, LogLevel, Object, RunOptions, Sink, Skip, SpanKind};

use crate::exchange::Exchange;
use crate::output::Voice;
use crate::record::{Cursor, OpenSpan, SpanRef};
use crate::request::Request;

/// A clone is the same run, which a hook call or a step then gives a voice, cursor or span of its own.
#[derive(Clone)]
pub struct Run {
    pub state: Arc<State>,
    pub voice: Voice,
    pub cursor: Cursor,
    pub span: SpanRef,
    /// How many scripts are waiting for this, each holding an isolate.
    pub scripts_above: u32,
}

pub struct State {
    pub exchange: Arc<Exchange>,
    pub assistant: Arc<Assistant>,
    pub parent: Option<Arc<State>>,
    pub purpose: Purpose,
    pub options: RunOptions,
    pub skip: Skip,
    /// Shared with delegates. A call gets a copy, so that its changes end with it.
    pub setting: Arc<Mutex<Setting>>,
    /// `ctx.memory.context`.
    pub memory: Arc<LocalMemory>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// The root run and its delegates. They have the chat's history, and the request's sampling and tools.
    Answer,
    /// `ctx.agent`.
    Call,
    /// Vision, search and their like, on the host's own behalf.
    Helper,
}

/// The part of `ctx` that Create can change.
#[derive(Clone, Default)]
pub struct Setting {
    pub locale: String,
    pub theme: String,
    pub route: String,
    pub referer: String,
    pub metadata: Object,
}

impl Setting {
    pub fn adopt(&mut self, options: &RunOptions) {
        replace_unless_empty(&mut self.locale, &options.locale);
        self.metadata.extend(options.metadata.clone().unwrap_or_default());
    }
}

pub fn replace_unless_empty(value: &mut String, replacement: &Option<String>) {
    if let Some(replacement) = replacement.as_ref().filter(|text| !text.is_empty()) {
        value.clone_from(replacement);
    }
}

impl Deref for Run {
    type Target = State;

    fn deref(&self) -> &State {
        &self.state
    }
}

impl Run {
    pub fn root(exchange: Arc<Exchange>, request: &mut Request, sink: Arc<dyn Sink>) -> Self {
        let options = take(&mut request.options);
        let skip = options.skip.unwrap_or_default();
        let mut setting = Setting {
            locale: take(&mut request.locale),
            theme: take(&mut request.theme),
            route: take(&mut request.route),
            referer: take(&mut request.referer),
            metadata: take(&mut request.metadata),
        };
        setting.adopt(&options);
        let assistant = exchange.root.clone();
        let voice = Voice::new(exchange.output.clone(), sink, &assistant.id, exchange.is_stored()).skipping(skip);
        Self {
            voice,
            cursor: Cursor::root(exchange.deck.as_deref()),
            span: SpanRef::root(exchange.trace.clone()),
            scripts_above: 0,
            state: Arc::new(State {
                exchange,
                assistant,
                parent: None,
                purpose: Purpose::Answer,
                options,
                skip,
                setting: Arc::new(Mutex::new(setting)),
                memory: Arc::default(),
            }),
        }
    }

    /// The same run inside a new span, which ends when it is finished or dropped.
    pub fn within(&self, kind: SpanKind, name: &str, input: impl FnOnce() -> Value) -> (Self, OpenSpan) {
        let span = self.span.open(kind, name, input);
        (Self { span: span.reference(), ..self.clone() }, span)
    }

    /// The same run at a place of its own in the recording, for work that goes on beside other work.
    pub fn forked(&self, label: &str) -> Self {
        Self { cursor: self.cursor.child(label), ..self.clone() }
    }

    /// To the log and to the trace.
    pub fn log(&self, level: LogLevel, text: &str) {
        let (run, assistant) = (&self.exchange.id, &self.assistant.id);
        match level {
            LogLevel::Trace => tracing::trace!(target: "hook", run, assistant, "{text}"),
            LogLevel::Debug => tracing::debug!(target: "hook", run, assistant, "{text}"),
            LogLevel::Info => tracing::info!(target: "hook", run, assistant, "{text}"),
            LogLevel::Warn => tracing::warn!(target: "hook", run, assistant, "{text}"),
            LogLevel::Error => tracing::error!(target: "hook", run, assistant, "{text}"),
        }
        self.span.log(level, text);
    }

    pub fn warn(&self, text: impl AsRef<str>) {
        self.log(LogLevel::Warn, text.as_ref());
    }

    pub fn log_failure(&self, error: &Error) {
        let (run, assistant, stack) = (&self.exchange.id, &self.assistant.id, error.stack.as_deref());
        match error.kind {
            ErrorKind::Cancelled | ErrorKind::NotFound => tracing::info!(run, assistant, "{error}"),
            _ => tracing::error!(run, assistant, stack, "{error}"),
        }
    }

    /// For a failure that the run outlives: it is logged and given back, unless it has ended the whole request.
    pub fn survive(&self, error: Error) -> Result<Error, Error> {
        self.exchange.halt.check()?;
        self.log_failure(&error);
        Ok(error)
    }
}
