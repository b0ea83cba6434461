//! The numbered events of one request. The wire formats, the history, the trace and recordings each read them.

use std::borrow::Cow;
use std::pin::Pin;

use serde::{Deserialize, Serialize};

use crate::{
    Action, ActionPlace, Chunk, Error, ErrorKind, FinishedCall, Id, Message, MessageEnd, MessageStart, Omission,
    PricedUsage, ProviderFault, RecordedAnswer, Reference, SpanNote, SpanStart, StartedCall, StreamEnd, StreamStart,
    Token, ToolCall,
};

/// Events borrow, so that a token travels from the provider's buffer to the client's with no allocation.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RunEvent<'a> {
    /// Counts from 0, with no gaps. The journal sets it.
    pub seq: u64,
    pub branch: Branch,
    pub audience: Audience,
    /// Whether it belongs in the chat's history.
    pub stored: bool,
    pub body: Body<'a>,
}

/// One line of work within a request. Each member of an `All`, `Any`, `Race` or `parallel` has its own.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Branch(pub u32);

impl Branch {
    pub const MAIN: Self = Self(0);
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Audience {
    /// Every client.
    Answer,
    /// Only clients that show work in progress, such as a workflow's earlier steps.
    Aside,
    /// No client: it is muted, `onChunk` withheld it, or it is the host's own.
    Nobody,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Body<'a> {
    /// The first event that a client is sent. It comes again when the run goes on after a pause.
    StreamStart(Box<StreamStart>),
    /// What the chat keeps as the request's input, in place of any earlier `Input`.
    Input(Cow<'a, [Message]>),
    /// Messages that the client added while the request was running.
    Appended(Cow<'a, [Message]>),
    /// No later request may replay the input or, for a model, whatever its last call added. An `Input` undoes a hook's.
    Refused(Refuser),
    /// A model that refused the history has taken it without this, so no later request may replay that.
    Omitted(Omission),

    /// The event's branch begins, inside `parent`.
    BranchStart {
        parent: Branch,
    },
    BranchEnd,
    BlockStart {
        block_id: Id,
    },
    BlockEnd {
        block_id: Id,
        duration_ms: u64,
        message_count: u64,
    },
    MessageStart(MessageStart),
    /// A piece of a model's text or reasoning: an appending delta.
    Token(Token<'a>),
    /// Anything else that a message is made of: what a hook sent, or a piece of a tool call.
    Chunk(Cow<'a, Chunk>),
    MessageEnd(MessageEnd<'a>),

    /// The whole of a call whose pieces were the message `message_id`.
    ToolCall {
        message_id: Id,
        call: Cow<'a, ToolCall>,
    },
    /// Its guard has let it pass, and its tool begins.
    CallStarted(Box<StartedCall>),
    /// Results come as their tools finish, which need not be the order of the calls.
    ToolResult {
        assistant_id: Id,
        call: Cow<'a, FinishedCall>,
    },
    /// A call waits for the approval `approval_id`. Its `ToolResult` comes after a `StreamEnd`, if at all.
    CallWaiting {
        assistant_id: Id,
        call_id: String,
        tool: String,
        approval_id: String,
    },
    /// Every client that was told of the approval hears this, even one that sees nothing else of the call.
    Decided {
        approval_id: String,
        approved: bool,
    },
    /// It is about to run, with the arguments that were approved.
    CallApproved(Cow<'a, ToolCall>),
    /// Search hits that a model was given to cite.
    Cited(Cow<'a, [Reference]>),
    /// A model call has ended, however it did.
    ModelUsed {
        connector: Id,
        usage: Cow<'a, PricedUsage>,
        span: Option<usize>,
    },

    // These three are made only when the request is traced.
    SpanStart(SpanStart),
    SpanNote(SpanNote),
    SpanEnd {
        span: usize,
        at_us: u64,
    },

    // These five are made only when it is recorded.
    /// The run asks something of the world. `digest` stands for the arguments, which may hold keys.
    EffectStart {
        path: String,
        kind: String,
        digest: String,
    },
    /// The answer to the `EffectStart` whose `seq` is `start`. One that was abandoned gets none.
    EffectEnd {
        start: u64,
        answer: RecordedAnswer,
        at_us: u64,
    },
    ClockRead {
        path: Cow<'a, str>,
        time_ms: i64,
    },
    /// Anything that a replay compares, but for the messages.
    Acted(Box<Action>),
    /// Where in the run the next chunk of this message was written, or all of a model's.
    MessagePlaced {
        message_id: Id,
        place: ActionPlace,
    },

    // These two are only among the events that the store keeps of a run.
    /// The run can go on from here if its server stops.
    Checkpoint,
    /// Its server did stop. What came since the last `Checkpoint` or pause counts for nothing.
    Rewound,

    /// The last event, unless it is a pause. It comes after the chat is stored, and after a failure too.
    StreamEnd(Box<StreamEnd>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Refuser {
    Hook,
    Model,
}

impl Refuser {
    /// `None` for a failure that says nothing against the messages. A hook's counts only if no model has read them.
    pub fn of(error: &Error, is_before_any_model: bool) -> Option<Self> {
        match (error.fault, error.kind) {
            (Some(ProviderFault::Refused | ProviderFault::ContextFull), _) => Some(Self::Model),
            (None, ErrorKind::Hook) if is_before_any_model => Some(Self::Hook),
            _ => None,
        }
    }
}

/// Ends once a reader has caught up, or has left.
pub type Room = Pin<Box<dyn Future<Output = ()> + Send>>;

/// Takes a request's events, one at a time and in order, from whichever thread made them.
pub trait Reader: Send {
    /// It must not wait, and it skips the kinds that it does not know. Back-pressure is [`Reader::room`].
    fn read(&mut self, event: &RunEvent<'_>);

    /// `None` while the reader keeps up.
    fn room(&self) -> Option<Room> {
        None
    }
}

/// For a request that has no client.
impl Reader for () {
    fn read(&mut self, _: &RunEvent<'_>) {}
}

impl<'a> RunEvent<'a> {
    /// On the main branch, and no part of the history.
    pub fn new(audience: Audience, body: Body<'a>) -> Self {
        Self { seq: 0, branch: Branch::MAIN, audience, stored: false, body }
    }

    /// For the history alone.
    pub fn for_history(body: Body<'a>) -> Self {
        Self { stored: true, ..Self::new(Audience::Nobody, body) }
    }

    pub fn into_owned(self) -> RunEvent<'static> {
        let Self { seq, branch, audience, stored, body } = self;
        RunEvent { seq, branch, audience, stored, body: body.into_owned() }
    }
}

impl Body<'_> {
    /// Whether a `Rewound` goes back no further than this.
    pub fn stops_rewind(&self) -> bool {
        matches!(self, Self::Checkpoint | Self::StreamEnd(_))
    }

    fn into_owned(self) -> Body<'static> {
        match self {
            Self::StreamStart(start) => Body::StreamStart(start),
            Self::Input(messages) => Body::Input(owned(messages)),
            Self::Appended(messages) => Body::Appended(owned(messages)),
            Self::Refused(refuser) => Body::Refused(refuser),
            Self::Omitted(omission) => Body::Omitted(omission),
            Self::BranchStart { parent } => Body::BranchStart { parent },
            Self::BranchEnd => Body::BranchEnd,
            Self::BlockStart { block_id } => Body::BlockStart { block_id },
            Self::BlockEnd { block_id, duration_ms, message_count } => {
                Body::BlockEnd { block_id, duration_ms, message_count }
            }
            Self::MessageStart(start) => Body::MessageStart(start),
            Self::Token(Token { kind, text, chunk, message_id, thread_id }) => {
                let (text, message_id, thread_id) = (owned(text), owned(message_id), thread_id.map(owned));
                Body::Token(Token { kind, text, chunk, message_id, thread_id })
            }
            Self::Chunk(chunk) => Body::Chunk(owned(chunk)),
            Self::MessageEnd(MessageEnd { head, duration_ms, chunk_count, content }) => {
                Body::MessageEnd(MessageEnd { head, duration_ms, chunk_count, content: content.map(owned) })
            }
            Self::ToolCall { message_id, call } => Body::ToolCall { message_id, call: owned(call) },
            Self::ToolResult { assistant_id, call } => Body::ToolResult { assistant_id, call: owned(call) },
            Self::CallWaiting { assistant_id, call_id, tool, approval_id } => {
                Body::CallWaiting { assistant_id, call_id, tool, approval_id }
            }
            Self::CallStarted(call) => Body::CallStarted(call),
            Self::Decided { approval_id, approved } => Body::Decided { approval_id, approved },
            Self::CallApproved(call) => Body::CallApproved(owned(call)),
            Self::Cited(references) => Body::Cited(owned(references)),
            Self::ModelUsed { connector, usage, span } => Body::ModelUsed { connector, usage: owned(usage), span },
            Self::SpanStart(start) => Body::SpanStart(start),
            Self::SpanNote(note) => Body::SpanNote(note),
            Self::SpanEnd { span, at_us } => Body::SpanEnd { span, at_us },
            Self::EffectStart { path, kind, digest } => Body::EffectStart { path, kind, digest },
            Self::EffectEnd { start, answer, at_us } => Body::EffectEnd { start, answer, at_us },
            Self::ClockRead { path, time_ms } => Body::ClockRead { path: owned(path), time_ms },
            Self::Acted(action) => Body::Acted(action),
            Self::MessagePlaced { message_id, place } => Body::MessagePlaced { message_id, place },
            Self::Checkpoint => Body::Checkpoint,
            Self::Rewound => Body::Rewound,
            Self::StreamEnd(end) => Body::StreamEnd(end),
        }
    }
}

fn owned<T: ToOwned + ?Sized>(value: Cow<'_, T>) -> Cow<'static, T> {
    Cow::Owned(value.into_owned())
}
