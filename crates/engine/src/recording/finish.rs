//! Puts a request's recording together from its readers, and saves it.

use std::sync::Arc;

use serde_json::{Value, json};
use yao_journal::{Attached, Recorder};
use yao_store::{RunRecord, Store};
use yao_types::answer::{Answer, push_paragraph};
use yao_types::{Result, Span, Status, now_ms};

use super::format::Recording;
use crate::request::Request;
use crate::request_state::RequestState;
use crate::run::Run;
use crate::run_result::{RunResult, has_begun};

/// A recording whose request is still running.
pub struct PendingRecording {
    /// As it arrived.
    pub request: Request,
    pub recorder: Arc<Recorder>,
    pub answer: Attached<Answer>,
    /// Whether it goes into the store, or only to whoever started the request.
    pub is_saved: bool,
    /// What was saved when the run paused or was handed over. Its tape is in the `recorder`.
    pub earlier: Option<Recording>,
}

impl PendingRecording {
    pub async fn finish(
        self,
        store: &Store,
        run: &Run,
        result: &Result<RunResult>,
        spans: Vec<Span>,
    ) -> Option<Recording> {
        let state = &*run.request;
        let (mut request, spans, mut text) = match self.earlier {
            Some(earlier) => (earlier.request, joined(earlier.spans, spans), earlier.text),
            None => (self.request, spans, String::new()),
        };
        if let Some(messages) = state.replaced_input.get() {
            request.messages.clone_from(messages);
        }
        push_paragraph(&mut text, &self.answer.lock().text());
        let history = state.continuation.get().map(|found| found.history.clone()).unwrap_or_default();
        self.recorder.note_timeout(state.limits().timeout_ms);
        let (tape, actions) =
            self.recorder.finish(state.ids(), history, || json!(request), end(run, result), result.as_ref().err());
        let (next, error) =
            (result.as_ref().ok().and_then(|it| it.next.as_ref()), result.as_ref().err().map(|it| &it.message));
        let mut body = json!({ "request": request, "spans": spans, "text": text, "next": next, "error": error });
        self.recorder.hide_keys(&mut body);
        (body["tape"], body["actions"]) = (json!(tape), json!(actions));
        body["is_paused"] = result.as_ref().is_ok_and(|result| !result.waiting.is_empty()).into();
        let calls_on_finish = state.app.has_hook_for(&state.root, "onFinish") && has_begun(result.as_ref().err());
        if tape.is_complete() && !calls_on_finish {
            body["on_finish"] = json!([null, null]);
        }
        // Somebody else's chat is not the caller's to leave a run in.
        if self.is_saved && state.continuation.get().is_some() {
            save(store, state, result, &body).await;
        }
        serde_json::from_value(body).ok()
    }
}

/// The last of a run's actions.
fn end(run: &Run, result: &Result<RunResult>) -> Value {
    let mut end = match result {
        Ok(RunResult { next, client_calls, .. }) => json!({ "next": next, "calls_for_client": client_calls }),
        Err(error) => json!({ "error": error.message, "exception": error.exception }),
    };
    end["metadata"] = json!(run.context.lock().metadata);
    if let Some(fields) = end.as_object_mut() {
        fields.retain(|name, value| {
            !(value.is_null() || (name != "next" && (*value == json!([]) || *value == json!({}))))
        });
    }
    end
}

impl Recording {
    /// Adds what the assistant's `onFinish` and the app's did.
    pub(crate) fn add_on_finish(&mut self, later: [Option<Self>; 2]) {
        let taped = later.map(|later| {
            let end_us = self.spans.iter().map(|span| span.start_us + span.duration_us).max().unwrap_or(0);
            later.map(|Self { run, spans, .. }| {
                put_under_root(&mut self.spans, spans, end_us);
                run
            })
        });
        self.on_finish = self.run.tape.is_complete().then_some(taped);
    }
}

/// The later spans follow the earlier ones with no wait between, inside the same root.
fn joined(mut spans: Vec<Span>, later: Vec<Span>) -> Vec<Span> {
    let (Some(root), Some(rest)) = (spans.first_mut(), later.first()) else { return later };
    let offset_us = root.duration_us;
    (root.duration_us, root.error) = (offset_us + rest.start_us + rest.duration_us, rest.error.clone());
    put_under_root(&mut spans, later, offset_us);
    spans
}

fn put_under_root(spans: &mut Vec<Span>, later: Vec<Span>, offset_us: u64) {
    let count = spans.len();
    spans.extend(later.into_iter().map(|span| Span {
        id: span.id + count,
        parent: span.parent.map(|parent| parent + count).or((count > 0).then_some(0)),
        start_us: span.start_us + offset_us,
        ..span
    }));
}

async fn save(store: &Store, state: &RequestState, result: &Result<RunResult>, body: &Value) {
    let status = if body["is_paused"] == true { json!("paused") } else { json!(Status::of(result.as_ref().err())) };
    let duration_ms = state.worked().as_millis() as u64;
    let record = RunRecord {
        id: state.id.clone(),
        owner: state.identity.user_id.clone(),
        assistant_id: state.root.id.clone(),
        chat_id: state.chat_id.clone(),
        status: status.as_str().unwrap_or_default().to_owned(),
        created_at: now_ms() - duration_ms as i64,
        duration_ms,
        preview: super::preview::of(body),
        body: body.to_string(),
    };
    if let Err(error) = store.save_run(record, state.app.settings.record.keep).await {
        tracing::error!(run = state.id, "the run was not recorded: {error}");
    }
}
