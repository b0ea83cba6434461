//! What the app and its assistants have to say about a model call. No call is made without them.

use std::sync::Arc;

use async_trait::async_trait;
use yao_journal::CallSite;
use yao_redact::Redaction;
use yao_types::{ChatRequest, Connector, Error, Message, Result, Sampling, ToolSpec};

#[derive(Clone, Copy)]
pub struct Rules<'a> {
    pub redaction: &'a Redaction,
    pub before_model: Option<&'a dyn BeforeModel>,
    pub on_text: Option<&'a dyn OnText>,
}

#[async_trait]
pub trait BeforeModel: Send + Sync {
    async fn changes(&self, site: &CallSite, connector: &Connector, request: ChatRequest<'_>) -> Result<Changes>;
}

/// What is `None` stays as it is.
#[derive(Default)]
pub struct Changes {
    pub connector: Option<Arc<Connector>>,
    pub messages: Option<Vec<Message>>,
    pub tools: Option<Vec<ToolSpec>>,
    pub sampling: Option<Sampling>,
}

impl Changes {
    pub fn applied_to<'a>(&'a self, request: ChatRequest<'a>) -> ChatRequest<'a> {
        ChatRequest {
            messages: self.messages.as_deref().unwrap_or(request.messages),
            tools: self.tools.as_deref().unwrap_or(request.tools),
            sampling: self.sampling.as_ref().unwrap_or(request.sampling),
            ..request
        }
    }
}

#[async_trait]
pub trait OnText: Send + Sync {
    /// What takes the place of each sentence, up to the one for which there is a failure.
    async fn replace(&self, site: &CallSite, sentences: Vec<String>) -> (Vec<String>, Option<Error>);
}
