//! A tool, and whoever runs it.

use std::sync::Arc;

use async_trait::async_trait;
use serde_json::Value;
use yao_journal::{CallSite, SpanRef};
use yao_types::{Error, Result, ToolOutput};

use crate::hooks::ToolUse;

pub struct Tool {
    /// As hooks see it, which need not be the name under which a model is offered it.
    pub name: String,
    pub server: Option<String>,
    pub runner: Runner,
}

pub enum Runner {
    Source(Arc<dyn ToolSource>),
    /// It came with the request.
    Client,
    /// Every call fails with this text.
    Nobody(String),
}

/// The arguments as the tool gets them, or what is wrong with them.
pub type Checked = Result<Value, String>;

/// Runs some tools: those of an MCP server, or of a class.
#[async_trait]
pub trait ToolSource: Send + Sync {
    /// `None` leaves the arguments to be checked against the tool's JSON Schema.
    async fn check(&self, _span: &SpanRef, _call: ToolUse<'_>) -> Result<Option<Checked>> {
        Ok(None)
    }

    /// What the tool will make of arguments that have passed the check, unless it takes them as they are.
    async fn transformed(&self, _span: &SpanRef, _call: ToolUse<'_>) -> Result<Option<Checked>> {
        Ok(None)
    }

    /// Whether all that the tool asks of the world goes on the tape, as with the app's own code. A replay then runs it
    /// again. Otherwise it takes the recorded result.
    fn runs_in_replay(&self) -> bool {
        true
    }

    /// A failure of the tool itself is an error result.
    async fn run(&self, call: Dispatched<'_>) -> Result<ToolOutput>;

    /// What becomes of an `Err` from [`ToolSource::run`], or from the tape in its place.
    fn recover(&self, error: Error) -> Result<ToolOutput> {
        Err(error)
    }
}

/// A call that has come through the dispatcher. No other crate can make one, so none can run a tool another way.
#[non_exhaustive]
pub struct Dispatched<'a> {
    pub site: &'a CallSite,
    pub call: ToolUse<'a>,
    /// The arguments as a model wrote them, with every digit of their numbers. Empty unless a model asked.
    pub written: &'a str,
}
