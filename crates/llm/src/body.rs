//! The body of a chat request, on whichever route it takes.

use yao_types::{ChatRequest, Connector, Result};

use crate::complaint::Complaint;
use crate::mend::{Mend, Mends, diagnosis};
use crate::route::Route;
use crate::{anthropic, openai, responses, tool_schema};

/// The JSON of a request, for a trace. It never holds the key.
///
/// It has no mends or cache marks, and tools' schemas as they were written, so that a replay compares the app alone.
pub fn request_body(connector: &Connector, request: &ChatRequest<'_>) -> Result<Vec<u8>> {
    write(connector, request, &Mends::default(), false)
}

/// The JSON that is sent.
pub fn mended(connector: &Connector, request: &ChatRequest<'_>, mends: &Mends) -> Result<Vec<u8>> {
    write(connector, request, mends, true)
}

/// A further mend that answers `complaint`, and that changes the request.
pub fn cure(complaint: &Complaint, connector: &Connector, request: &ChatRequest<'_>, mends: &Mends) -> Option<Mend> {
    if complaint.is_full_context() || complaint.is_rate_limit() {
        return None;
    }
    let sent = mended(connector, request, mends).ok()?;
    let cures = diagnosis::cures(complaint, connector, mends.route(connector), &serde_json::from_slice(&sent).ok()?);
    cures.into_iter().find(|mend| {
        let changes = || mended(connector, request, &mends.with(mend.clone())).is_ok_and(|body| body != sent);
        mends.is_open_to(mend) && changes()
    })
}

fn write(connector: &Connector, request: &ChatRequest<'_>, mends: &Mends, is_for_provider: bool) -> Result<Vec<u8>> {
    let route = mends.route(connector);
    // Claude's thinking is signed together with the tools, so there they stay when none may be called.
    let has_tools = connector.capabilities.tool_calls && (request.may_call_tools || route == Route::Messages);
    let tools = if has_tools { request.tools } else { &[] };
    let tools = if is_for_provider { tool_schema::acceptable(tools, route != Route::Chat) } else { tools.into() };
    let request = ChatRequest { tools: &tools, ..*request };
    match route {
        Route::Chat => openai::request_body(connector, &request, mends),
        Route::Responses => responses::request_body(connector, &request, mends),
        Route::Messages => anthropic::request_body(connector, &request, mends, is_for_provider),
    }
}
