//! Changes to a request that a provider's refusal has called for. They stand in for a table of model names.

pub mod diagnosis;
pub mod memory;

use std::fmt;

use serde_json::Value;
use yao_types::{Api, Connector, Object, Protocol};

use crate::route::Route;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Mend {
    /// A key of the body, or `outer.inner`.
    DropParam(String),
    /// A field of the messages, or of their calls.
    DropField(&'static str),
    /// The name under which the token limit is sent.
    LimitName(&'static str),
    UseResponses,
    NoEffortWithTools,
    /// Only a note for the warning: the parameter is left out whether or not this is known.
    NotInResponses(&'static str),
    OneSystemMessage,
    UserFirst,
    EmptyReasoning,
    AdaptiveThinking,
    UnforcedTools,
    /// For one request alone, since the fault is the conversation's and not the connector's.
    DropSignedReasoning,
}

impl fmt::Display for Mend {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match self {
            Self::DropParam(name) => &format!("`{name}` is left out"),
            Self::DropField(name) => &format!("`{name}` is left out of messages"),
            Self::LimitName("max_tokens") => "`max_completion_tokens` is sent as `max_tokens`",
            Self::LimitName(name) => &format!("`max_tokens` is sent as `{name}`"),
            Self::UseResponses => "requests go to the Responses API, as with `options.api: \"responses\"`",
            Self::NoEffortWithTools => "`reasoning_effort` is \"none\" beside tools",
            Self::NotInResponses(name) => &format!("`{name}` is left out, since the Responses API has none"),
            Self::OneSystemMessage => "system messages are sent as one, first, and neighbours of one role are joined",
            Self::UserFirst => "a conversation that the assistant opens gets an empty user message first",
            Self::EmptyReasoning => "an assistant's message with no `reasoning_content` gets an empty one",
            Self::AdaptiveThinking => "`thinking` is \"adaptive\", with no budget",
            Self::UnforcedTools => "a `tool_choice` that forces a tool is \"auto\"",
            Self::DropSignedReasoning => "the signed reasoning of earlier rounds is left out",
        };
        formatter.write_str(text)
    }
}

/// What is known of one connector's model.
#[derive(Debug, Clone, Default)]
pub struct Mends {
    pub list: Vec<Mend>,
    /// Its replies have had `reasoning`, not `reasoning_content`.
    pub short_reasoning_field: bool,
}

impl Mends {
    pub fn has(&self, mend: &Mend) -> bool {
        self.list.contains(mend)
    }

    /// Whether `mend` has been neither made nor undone.
    pub fn is_open_to(&self, mend: &Mend) -> bool {
        let is_undone = *mend == Mend::UseResponses && self.has(&Mend::NoEffortWithTools);
        !self.has(mend) && !is_undone
    }

    #[must_use]
    pub fn with(&self, mend: Mend) -> Self {
        let mut mends = self.clone();
        // It is the way back from a server that turned out to have no such route.
        if mend == Mend::NoEffortWithTools {
            mends.list.retain(|earlier| !matches!(earlier, Mend::UseResponses | Mend::NotInResponses(_)));
        }
        mends.list.push(mend);
        mends
    }

    pub fn route(&self, connector: &Connector) -> Route {
        match (connector.protocol, connector.api) {
            (Protocol::Anthropic, _) => Route::Messages,
            (_, Some(Api::Responses)) => Route::Responses,
            (_, None) if self.has(&Mend::UseResponses) => Route::Responses,
            _ => Route::Chat,
        }
    }

    pub fn drops(&self, param: &str) -> bool {
        self.list.iter().any(|mend| matches!(mend, Mend::DropParam(name) if name == param))
    }

    pub fn drop_params(&self, params: &mut Object) {
        for mend in &self.list {
            let Mend::DropParam(name) = mend else { continue };
            if params.shift_remove(name).is_none()
                && let Some((outer, inner)) = name.split_once('.')
                && let Some(Value::Object(group)) = params.get_mut(outer)
                && group.shift_remove(inner).is_some()
                && group.is_empty()
            {
                params.shift_remove(outer);
            }
        }
    }
}
