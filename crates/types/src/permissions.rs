//! What an assistant's code may reach. Nothing is granted by default.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Error;

#[derive(Debug, Clone, Default, PartialEq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Permissions {
    /// `host`, `host:port` or `*.host`; `true` is every public address.
    pub net: Grant,
    /// Names of environment variables.
    pub env: Grant,
    /// Files and folders, relative to the app's folder.
    pub read: Grant,
    /// Files and folders, relative to the app's folder.
    pub write: Grant,
    /// Program names, with no shell syntax allowed; `true` is any command.
    pub run: Grant,
}

#[derive(Debug, Clone, PartialEq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected true or a list of strings")]
pub enum Grant {
    All(bool),
    Listed(Vec<String>),
}

impl Default for Grant {
    fn default() -> Self {
        Self::All(false)
    }
}

impl Grant {
    pub fn is_all(&self) -> bool {
        *self == Self::All(true)
    }

    pub fn listed(&self) -> &[String] {
        match self {
            Self::All(_) => &[],
            Self::Listed(entries) => entries,
        }
    }

    pub fn allows(&self, name: &str) -> bool {
        self.is_all() || self.listed().iter().any(|entry| entry == name)
    }
}

impl Permissions {
    /// A [refusal](Self::refusal) as it reads for the app's own hooks, whose grants are in another file.
    pub fn for_app_hooks(message: &str) -> String {
        message.replace(" to package.yao", " to agent/agent.yml")
    }

    /// The error for a missing grant, with the line that would give it.
    pub fn refusal(key: &str, entry: &str) -> Error {
        let entry = serde_json::Value::from(entry);
        Error::forbidden(format!(
            "no {key} access to {entry}: to allow it, add \"permissions\": {{ \"{key}\": [{entry}] }} to package.yao"
        ))
    }
}
