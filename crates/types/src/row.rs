//! One message as a chat stores it, and its place among the chat's branches.

use serde::{Deserialize, Serialize};

use crate::{Error, FinishReason, Object, Role, Status};

/// In bytes. A provider's error may quote a whole request.
const LONGEST_ERROR: usize = 2000;

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Row {
    pub message_id: String,
    pub role: Role,
    #[serde(rename = "type")]
    pub kind: String,
    pub props: Object,
    /// Whether the row is part of the history that a model sees. Others take no room in the window.
    #[serde(skip)]
    pub replayed: bool,
    /// Whether a hook or a model refused it. It is listed, and no model sees it again.
    #[serde(skip_serializing_if = "crate::is_false")]
    pub refused: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub block_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub thread_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub assistant_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub connector: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub metadata: Option<Object>,
}

/// The `status` of a tool's result that is no success. A row with one of the first three has an `approval_id` too.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ResultStatus {
    Waiting,
    /// Its result has yet to come.
    Approved,
    Denied,
    Error,
}

impl Row {
    /// The `metadata` of a call or a result that `expose_tools` keeps from clients.
    pub fn hidden_mark() -> Object {
        Object::from_iter([("hidden".into(), true.into())])
    }

    pub fn prop(&self, name: &str) -> Option<&str> {
        self.props.get(name)?.as_str()
    }

    pub fn status(&self) -> Option<ResultStatus> {
        ResultStatus::deserialize(self.props.get("status")?).ok()
    }
}

/// Why a turn has no whole answer, in the words of `stream_end`. Its last message has this as `metadata.unfinished`.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Unfinished {
    status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    finish_reason: Option<FinishReason>,
}

impl Unfinished {
    pub fn failed(error: &Error) -> Self {
        let told = error.exception.as_ref().map_or(&error.message, |own| &own.message);
        let end = told.floor_char_boundary(LONGEST_ERROR);
        let text = [&told[..end], if end < told.len() { "…" } else { "" }].concat();
        Self { status: Status::of(Some(error)), error: Some(text), finish_reason: None }
    }

    /// `None` if the model ended its answer itself.
    pub fn cut_short(reason: FinishReason) -> Option<Self> {
        reason.is_stopped().then_some(Self { status: Status::Completed, error: None, finish_reason: Some(reason) })
    }
}

/// A stored row, as far as a chat's next request needs it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct PastRow {
    /// Grows with every row, from 1.
    pub id: i64,
    /// The row that it follows, or 0.
    pub parent: i64,
    pub superseded: bool,
    pub request_id: String,
    /// Whether its run added it after a pause, when its client may have left.
    pub late: bool,
    /// Its `props` are left empty unless it is replayed, or is a model's thinking.
    pub row: Row,
}

/// What a request does to its chat, besides adding rows.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ChatChange {
    pub attachment: Attachment,
    /// Earlier rows that are refused from now on.
    pub refused: Vec<i64>,
    /// Refused rows that were sent again, and are refused no more.
    pub accepted: Vec<i64>,
    pub window_start: Option<i64>,
}

/// Where a request's rows go among the chat's branches. The row 0 stands for the chat's start.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Attachment {
    /// At the end of whichever branch is current by then.
    #[default]
    AtEnd,
    /// After this row. Their branch becomes current.
    After(i64),
    /// After this row. Their branch becomes current only if the chat has no other.
    Aside(i64),
}

/// The rows that a run stored when it paused.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct EarlierRows {
    pub count: usize,
    /// Those that have changed since, each with its place among them, from 0.
    pub changed: Vec<(usize, Row)>,
}
