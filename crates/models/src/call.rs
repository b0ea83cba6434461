//! What the gateway is asked, and what it gives.

use async_trait::async_trait;
use yao_types::{ChatRequest, Completion, Connector, Listener, Result, Thought};

use crate::filters::Holds;
use crate::rules::Rules;

#[derive(Clone, Copy)]
pub struct ModelCall<'a> {
    pub connector: &'a Connector,
    /// Gives the reply in place of the connector's provider.
    pub model: Option<&'a dyn Model>,
    pub request: ChatRequest<'a>,
    /// Who reasoned before the replies among the request's messages.
    pub thoughts: &'a [Thought],
    pub filters: Filters,
    pub rules: Rules<'a>,
}

impl<'a> ModelCall<'a> {
    pub fn new(connector: &'a Connector, request: ChatRequest<'a>, rules: Rules<'a>) -> Self {
        Self { connector, model: None, request, thoughts: &[], filters: Filters::default(), rules }
    }

    /// False if the reply comes from further calls to the gateway, which pass the hooks and are charged for instead.
    pub(crate) fn reaches_model(&self) -> bool {
        self.model.is_none_or(|model| !model.wraps_connector())
    }
}

/// A model that is not reached over HTTP, such as an author's own provider.
#[async_trait]
pub trait Model: Send + Sync {
    /// Tells `listener` all of the reply, and gives the whole.
    async fn chat(&self, request: &ChatRequest<'_>, listener: &mut dyn Listener) -> Result<Completion>;

    /// Whether its replies come from further calls to the gateway, which are charged for their own tokens.
    fn wraps_connector(&self) -> bool;
}

/// What happens to a reply between the provider and the listener. The tape holds it as it was before these.
#[derive(Clone, Copy, Default)]
pub struct Filters {
    /// `<think>` blocks are reasoning, and the text is trimmed, as class agents expect.
    pub reads_think_tags: bool,
    /// A tool call that the model wrote as text counts as a call.
    pub rescues_calls: bool,
    pub holds: Holds,
}

pub struct Reply {
    pub completion: Completion,
    /// In dollars, if that is known.
    pub cost: Option<f64>,
    /// The tools that `beforeModel` took out of the request. A model may call them all the same.
    pub withheld_tools: Vec<String>,
}
