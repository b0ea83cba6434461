//! A tool call that needs a person's approval: who asks for that, what the person is shown, and what they decide.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::{Error, Identity, Object, Result};

/// What one source asks for: package.yao, a tool's declaration or a `beforeTool`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct ApprovalNeed {
    pub reason: Option<String>,
    /// Words that whoever decides must have. With none, the run's owner decides.
    pub scope: Option<String>,
}

impl ApprovalNeed {
    /// One need with the reasons and the words of them all, each once.
    pub fn all_of(needs: &[Self]) -> Option<Self> {
        fn joined<'a>(parts: impl Iterator<Item = &'a str>, separator: &str) -> Option<String> {
            let mut distinct = Vec::new();
            for part in parts.filter(|part| !part.is_empty()) {
                if !distinct.contains(&part) {
                    distinct.push(part);
                }
            }
            (!distinct.is_empty()).then(|| distinct.join(separator))
        }

        let words = needs.iter().flat_map(|need| &need.scope).flat_map(|scope| scope.split_whitespace());
        let reasons = needs.iter().filter_map(|need| need.reason.as_deref());
        (!needs.is_empty()).then(|| Self { reason: joined(reasons, "; "), scope: joined(words, " ") })
    }
}

/// A call that waits, as clients see it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Approval {
    pub id: String,
    pub run_id: String,
    /// The run's owner.
    pub user_id: String,
    pub tool: String,
    pub server: Option<String>,
    /// As the tool will get them.
    pub arguments: Value,
    pub reason: Option<String>,
    pub scope: Option<String>,
    /// Unix seconds.
    pub expires_at: i64,
}

/// What a person, or a test, says.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `approved`")]
pub struct Decision {
    pub approved: bool,
    pub reason: Option<String>,
    /// In place of the call's own.
    pub arguments: Option<Object>,
}

/// A decision that stands.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Decided {
    pub approved: bool,
    pub reason: Option<String>,
    /// Those that were decided on: the approval's own, or the edited ones as `beforeTool` left them.
    pub arguments: Value,
    pub decided_by: String,
    /// Unix seconds.
    pub decided_at: i64,
}

impl Identity {
    /// Of an approval that they can see.
    pub fn may_decide(&self, approval: &Approval) -> Result<()> {
        match approval.scope.as_deref().and_then(|scope| self.lacks(scope)) {
            Some(word) => {
                Err(Error::forbidden(format!("only a caller with the scope `{word}` may decide on this call")))
            }
            None => Ok(()),
        }
    }

    /// The first word of `scope` that this caller does not have.
    pub fn lacks<'a>(&self, scope: &'a str) -> Option<&'a str> {
        let own = self.scope.as_deref().unwrap_or_default();
        scope.split_whitespace().find(|word| !own.split_whitespace().any(|other| other == *word))
    }
}
