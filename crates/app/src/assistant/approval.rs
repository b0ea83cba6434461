//! The `approval` block of package.yao. A slip here could let a tool run unasked, so each one is an error.

use std::time::Duration;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;
use yao_types::{ApprovalNeed, nearest};

use crate::document::{Document, TimeSpan, child};
use crate::reader::Reader;

const DEFAULT_EXPIRY: Duration = Duration::from_secs(24 * 3600);

/// Tools that run only once a person has approved the call.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object, as in `\"approval\": { \"tools\": [\"pay\"] }`")]
pub struct ApprovalBlock {
    /// Their names, as `beforeTool` sees them.
    tools: Option<Vec<String>>,
    /// The word that whoever decides must have in their scope. Without it, the run's owner decides.
    scope: Option<String>,
    /// Shown to whoever decides.
    reason: Option<String>,
    /// How long any call of this assistant waits for its decision. The default is 24h.
    expires: Option<TimeSpan>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct ApprovalSettings {
    pub tools: Vec<String>,
    pub need: ApprovalNeed,
    pub expires: Duration,
}

pub fn resolve(reader: &mut Reader, file: &Document, block: Option<&ApprovalBlock>) -> ApprovalSettings {
    refuse_misplaced(reader, file);
    let Some(ApprovalBlock { tools, scope, reason, expires }) = block.cloned() else {
        return ApprovalSettings { tools: Vec::new(), need: ApprovalNeed::default(), expires: DEFAULT_EXPIRY };
    };
    let mut refuse = |key: &str, message: &str| {
        reader.error(file.place(&child("/approval", key)), format!("`approval.{key}`: {message}"));
    };
    if tools.is_none() && (scope.is_some() || reason.is_some() || expires.is_none()) {
        refuse("tools", "it is missing; list the tools that need an approval");
    }
    let expires = expires.map_or(Some(DEFAULT_EXPIRY), TimeSpan::positive).unwrap_or_else(|| {
        refuse("expires", "it must be more than 0");
        DEFAULT_EXPIRY
    });
    let scope = scope.map(|written| {
        let scope = reader.setting(Some(&written), file, "/approval/scope").unwrap_or_default();
        if scope.trim().is_empty() || scope.contains(',') {
            let message = "`approval.scope`: expected a word, or several with spaces between them";
            reader.error(file.place("/approval/scope"), message);
        }
        scope
    });
    let tools = tools.unwrap_or_default().iter().map(|name| name.trim().to_owned()).collect();
    ApprovalSettings { tools, need: ApprovalNeed { reason, scope }, expires }
}

/// A block under a misspelt name, or inside `mcp`, would only be warned of.
fn refuse_misplaced(reader: &mut Reader, file: &Document) {
    for parent in ["", "/mcp", "/mcp/options"] {
        for (key, value) in file.value.pointer(parent).and_then(Value::as_object).into_iter().flatten() {
            let is_in_place = parent.is_empty() && key == "approval";
            let is_like = key.to_lowercase().contains("approval") || nearest(key, ["approval"]).is_some();
            if !is_in_place && is_like && (value.get("tools").is_some() || value.is_array()) {
                let message =
                    format!("`{key}` would ask nobody; write \"approval\": {{ \"tools\": […] }} at the top level");
                reader.error(file.place(&child(parent, key)), message);
            }
        }
    }
}
