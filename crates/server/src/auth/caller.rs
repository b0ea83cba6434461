//! An authenticated caller, and the assistants that they may reach.

use std::sync::Arc;

use yao_app::{App, Assistant};
use yao_types::{Error, HistoryOwner, Identity, Result};

/// A handler that takes one is behind authentication.
#[derive(Debug, Clone)]
pub struct Caller {
    pub identity: Identity,
    /// The assistants that the caller's key is limited to. `None` is all of them.
    pub assistants: Option<Vec<String>>,
    /// The chat that a front end named in its own header.
    pub chat_id: Option<String>,
    pub history_owner: HistoryOwner,
}

impl Caller {
    /// The user whose chats, memory and runs this caller reaches.
    pub fn owner(&self) -> &str {
        &self.identity.user_id
    }

    /// The assistants that this caller is shown.
    pub fn visible<'a>(&self, app: &'a App) -> impl Iterator<Item = &'a Arc<Assistant>> {
        app.assistants.values().filter(|assistant| assistant.is_listed() && self.may_use(&assistant.id))
    }

    /// One that the caller may not reach looks the same as one that does not exist.
    pub fn assistant<'a>(&self, app: &'a App, id: &str) -> Result<&'a Arc<Assistant>> {
        let exists = app.assistants.get(id).map_or_else(|| app.broken.contains_key(id), |found| !found.internal);
        if exists && self.may_use(id) {
            return app.assistant(id);
        }
        Err(Error::not_found(format!("there is no assistant `{id}`; GET /v1/models lists them")))
    }

    pub fn may_use(&self, id: &str) -> bool {
        self.assistants.as_ref().is_none_or(|allowed| allowed.iter().any(|name| name == id))
    }
}

impl From<Identity> for Caller {
    fn from(identity: Identity) -> Self {
        Self { identity, assistants: None, chat_id: None, history_owner: HistoryOwner::Server }
    }
}
