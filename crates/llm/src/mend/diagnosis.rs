//! From a refusal's words to the mends that may cure it.
//!
//! Only a part that is *unsupported* is mended. A bad value is its caller's error: were that learned, one client
//! would change the connector for all.

use serde_json::Value;
use yao_types::{Connector, Object};

use super::Mend;
use crate::complaint::Complaint;
use crate::route::Route;

/// How servers say that they have no `{}`.
const UNSUPPORTED: &[&str] = &[
    "{} is not supported",
    "{} is unsupported",
    "{} is deprecated",
    "{} parameter is not supported",
    "{}: extra inputs are not permitted",
    "unsupported parameter: {}",
    "unknown parameter: {}",
    "unknown name {}",
    "unknown field {}",
    "unrecognized request argument supplied: {}",
    "unrecognized request arguments supplied: {}",
    "does not support parameter {}",
    "does not support the {} parameter",
];

/// Without one of these the call would be another: it would lose its tools, its format, its limit or its privacy.
const ESSENTIAL: &[&str] = &[
    "model",
    "messages",
    "input",
    "system",
    "stream",
    "store",
    "tools",
    "tool_choice",
    "response_format",
    "text",
    "text.format",
    "audio",
    "max_tokens",
    "max_completion_tokens",
    "max_output_tokens",
];

/// Parameters whose own keys are refused one by one.
const GROUPS: [&str; 3] = ["reasoning", "output_config", "text"];

/// What one server writes into a reply, and another does not take back.
const MESSAGE_FIELDS: [&str; 5] = ["reasoning_content", "reasoning", "reasoning_details", "refusal", "extra_content"];

/// The likeliest first. `sent` is the body that was refused.
pub fn cures(complaint: &Complaint, connector: &Connector, route: Route, sent: &Object) -> Vec<Mend> {
    let mut mends = match route {
        Route::Chat => of_chat(complaint, connector),
        Route::Responses => of_responses(complaint, connector),
        Route::Messages => of_messages(complaint),
    };
    for (name, value) in sent {
        let group = value.as_object().filter(|_| GROUPS.contains(&name.as_str())).into_iter().flatten();
        let params = group.map(|(inner, value)| (format!("{name}.{inner}"), value)).chain([(name.clone(), value)]);
        let refused = params.filter(|(name, value)| {
            !ESSENTIAL.contains(&name.as_str()) && (lacks(complaint, name) || is_fixed(complaint, name, value))
        });
        mends.extend(refused.map(|(name, _)| Mend::DropParam(name)));
    }
    mends
}

fn of_chat(complaint: &Complaint, connector: &Connector) -> Vec<Mend> {
    let says = |phrase| complaint.says(phrase);
    let is_about_effort = complaint.param.as_deref() == Some("reasoning_effort") && says("tools");
    let tools_need_responses =
        says("function tools with reasoning_effort") || (is_about_effort && says("v1/responses"));
    let needs_responses = tools_need_responses || says("only supported in v1/responses");
    let must_alternate = says("roles must alternate");
    let mut mends = those([
        (needs_responses && connector.api.is_none(), Mend::UseResponses),
        (tools_need_responses, Mend::NoEffortWithTools),
        (lacks(complaint, "max_tokens"), Mend::LimitName("max_completion_tokens")),
        (lacks(complaint, "max_completion_tokens"), Mend::LimitName("max_tokens")),
        (must_alternate || says("system message must be at the beginning"), Mend::OneSystemMessage),
        (must_alternate, Mend::UserFirst),
        (says("reasoning_content") && (says("must be passed back") || says("is missing")), Mend::EmptyReasoning),
    ]);
    let refused = MESSAGE_FIELDS.into_iter().filter(|field| says_unsupported(complaint, field));
    mends.extend(refused.map(Mend::DropField));
    mends
}

fn of_responses(complaint: &Complaint, connector: &Connector) -> Vec<Mend> {
    let has_no_route = matches!(complaint.status, Some(404 | 405 | 501))
        && complaint.param.is_none()
        && !complaint.has_code("model_not_found");
    let cannot_decrypt = complaint.has_code("invalid_encrypted_content");
    those([
        (has_no_route && connector.api.is_none(), Mend::NoEffortWithTools),
        (cannot_decrypt, Mend::DropSignedReasoning),
        (complaint.says("encrypted content is not supported"), Mend::DropParam("include".into())),
    ])
}

fn of_messages(complaint: &Complaint) -> Vec<Mend> {
    let says = |phrase| complaint.says(phrase);
    let drop = |name: &str| Mend::DropParam(name.into());
    let refuses_force = says("tool and any are not supported") || says("tool_choice forces tool use");
    let is_stale = says("invalid signature in thinking block")
        || says("bound to a different conversation")
        || (says("redacted_thinking") && (says("cannot be modified") || says("invalid data")));
    those([
        (is_stale, Mend::DropSignedReasoning),
        (says_unsupported(complaint, "thinking.type.enabled"), Mend::AdaptiveThinking),
        (says_unsupported(complaint, "thinking.type.disabled"), drop("thinking")),
        (refuses_force, Mend::UnforcedTools),
        (says_unsupported(complaint, "effort"), drop("output_config.effort")),
        (says("does not support output format"), drop("output_config.format")),
        (says_unsupported(complaint, "cache_control"), drop("cache_control")),
    ])
}

fn those<const N: usize>(mends: [(bool, Mend); N]) -> Vec<Mend> {
    mends.into_iter().filter_map(|(applies, mend)| applies.then_some(mend)).collect()
}

/// Whether the model has no such parameter.
fn lacks(complaint: &Complaint, name: &str) -> bool {
    let has_code = complaint.has_code("unsupported_parameter") || complaint.has_code("unknown_parameter");
    match complaint.param.as_deref() {
        Some(param) => param == name && (has_code || says_unsupported(complaint, name)),
        // A fault in a schema may be at a property of any name.
        None => says_unsupported(complaint, name) && !complaint.says("schema"),
    }
}

/// Whether the model takes no value but the parameter's default.
fn is_fixed(complaint: &Complaint, name: &str, value: &Value) -> bool {
    let is_named = match complaint.param.as_deref() {
        Some(param) => param == name,
        None => complaint.says(&format!("{name} does not support")),
    };
    let is_usual_temperature = name == "temperature" && value.as_f64().is_some_and(|it| (0.0..=2.0).contains(&it));
    is_named
        && (complaint.says("only the default") || (is_usual_temperature && complaint.has_code("unsupported_value")))
}

fn says_unsupported(complaint: &Complaint, name: &str) -> bool {
    let name = name.to_lowercase();
    complaint.says(&name) && UNSUPPORTED.iter().any(|phrase| complaint.says(&phrase.replace("{}", &name)))
}
