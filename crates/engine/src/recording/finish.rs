//! Puts a request's recording together from its readers, and saves it.

use std::sync::Arc;

use serde_json::json;
use yao_journal::{Attached, Ids, Recorder};
use yao_store::{RunRecord, Store};
use yao_types::answer::Answer;
use yao_types::{Result, Span, Status, now_ms};

use super::format::Recording;
use super::redact;
use crate::request::Request;
use crate::request_state::RequestState;
use crate::run_result::RunResult;

/// A recording whose request is still running.
pub struct PendingRecording {
    /// As it arrived.
    pub request: Request,
    pub recorder: Arc<Recorder>,
    pub answer: Attached<Answer>,
    /// Whether it goes into the store, or only to whoever started the request.
    pub is_saved: bool,
}

impl PendingRecording {
    pub async fn finish(
        self,
        store: &Store,
        state: &RequestState,
        result: &Result<RunResult>,
        spans: Vec<Span>,
    ) -> Option<Recording> {
        let ids =
            Ids { request: state.id_in_scripts.clone(), trace: state.trace_id.clone(), chat: state.chat_id.clone() };
        let mut body = json!(Recording {
            request: self.request,
            tape: self
                .recorder
                .finish(ids, state.continuation.get().map(|found| found.history.clone()).unwrap_or_default()),
            spans,
            text: self.answer.lock().text(),
            next: result.as_ref().ok().and_then(|result| result.next.clone()),
            error: result.as_ref().err().map(ToString::to_string),
        });
        redact::keys(&state.app, &mut body);
        // Somebody else's chat is not the caller's to leave a run in.
        if self.is_saved && state.continuation.get().is_some() {
            save(store, state, Status::of(result.as_ref().err()), body.to_string()).await;
        }
        serde_json::from_value(body).ok()
    }
}

async fn save(store: &Store, state: &RequestState, status: Status, body: String) {
    let duration_ms = state.began.elapsed().as_millis() as u64;
    let record = RunRecord {
        id: state.id.clone(),
        owner: state.identity.user_id.clone(),
        assistant_id: state.root.id.clone(),
        chat_id: state.chat_id.clone(),
        status: json!(status).as_str().unwrap_or_default().to_owned(),
        created_at: now_ms() - duration_ms as i64,
        duration_ms,
        body,
    };
    if let Err(error) = store.save_run(record, state.app.settings.record.keep).await {
        tracing::error!(run = state.id, "the run was not recorded: {error}");
    }
}
