//! One call of a tool: its run's events as progress, and then as a result.

use std::time::Duration;

use rmcp::RoleServer;
use rmcp::model::{CallToolResult, ContentBlock, ProgressNotificationParam};
use rmcp::service::RequestContext;
use serde_json::json;
use tokio::sync::{oneshot, watch};
use tokio::time::{sleep, timeout};
use yao_engine::Request;
use yao_types::answer::{Answer, push_paragraph};
use yao_types::{Approval, Audience, Body, Error, Reader, Result, RunEvent, StreamEnd, TokenKind};

use crate::error::{ApiError, run_died};
use crate::reply_timer::ReplyTimer;
use crate::state::Shared;

const LEAST_BETWEEN_REPORTS: Duration = Duration::from_millis(100);
/// A client that lets progress extend its timeout must hear of some.
const MOST_BETWEEN_REPORTS: Duration = Duration::from_secs(2);

struct CallReader {
    timer: ReplyTimer,
    answer: Answer,
    doing: watch::Sender<String>,
    result: Option<oneshot::Sender<Result<CallToolResult>>>,
}

/// A call that is cancelled cancels its run, unless that has paused.
pub async fn run(state: &Shared, request: Request, context: &RequestContext<RoleServer>) -> Result<CallToolResult> {
    let ((result, ended), (doing, progress)) = (oneshot::channel(), watch::channel("Started".into()));
    let timer = ReplyTimer::new(state, &request.assistant);
    let _running =
        state.start(request, Box::new(CallReader { timer, answer: Answer::default(), doing, result: Some(result) }))?;
    tokio::select! {
        biased;
        result = ended => result.unwrap_or_else(|_| Err(run_died())),
        () = context.ct.cancelled() => Err(Error::cancelled()),
        never = report(context, progress) => match never {},
    }
}

pub fn failure(error: Error) -> CallToolResult {
    let error = ApiError::from(error);
    let mut result = CallToolResult::error(vec![ContentBlock::text(error.message())]);
    result.structured_content = Some(json!(error));
    result
}

async fn report(context: &RequestContext<RoleServer>, mut doing: watch::Receiver<String>) -> std::convert::Infallible {
    if let Some(token) = context.meta.get_progress_token() {
        for count in 1_u32.. {
            let message = doing.borrow_and_update().clone();
            context
                .peer
                .notify_progress(ProgressNotificationParam::new(token.clone(), count.into()).with_message(message))
                .await
                .ok();
            sleep(LEAST_BETWEEN_REPORTS).await;
            timeout(MOST_BETWEEN_REPORTS, doing.changed()).await.ok();
        }
    }
    std::future::pending().await
}

impl Reader for CallReader {
    fn read(&mut self, event: &RunEvent<'_>) {
        self.timer.read(event);
        self.answer.read(event);
        match (&event.body, event.audience) {
            (_, Audience::Nobody) => {}
            (Body::Token(token), Audience::Answer) => {
                self.now(if token.kind == TokenKind::Text { "Writing the answer" } else { "Thinking" })
            }
            (Body::CallStarted(call), Audience::Answer) => self.now(&format!("Calling {}", call.tool)),
            (Body::Chunk(chunk), _) if chunk.kind == "loading" => {
                chunk.prop("message").into_iter().for_each(|message| self.now(message))
            }
            (Body::StreamEnd(end), _) => {
                if let Some(sender) = self.result.take() {
                    sender.send(result(self.answer.text(), end)).ok();
                }
            }
            _ => {}
        }
    }
}

impl CallReader {
    fn now(&self, doing: &str) {
        if *self.doing.borrow() != doing {
            self.doing.send_replace(doing.into());
        }
    }
}

/// Many clients give their model the structured content alone, so that has the text too.
fn result(mut text: String, StreamEnd { error, approvals, next, .. }: &StreamEnd) -> Result<CallToolResult> {
    if let Some(error) = error {
        return Err(error.clone());
    }
    if let Some(next) = next.as_ref().filter(|_| text.is_empty()) {
        text = next.as_str().map_or_else(|| next.to_string(), String::from);
    }
    for Approval { id, tool, reason, .. } in approvals {
        let reason = reason.as_ref().map(|reason| format!(" ({reason})")).unwrap_or_default();
        let line = format!(
            "The tool {tool} has not run. It waits for a person{reason}, who can decide on the approval {id} at \
             /v1/approvals/{id}"
        );
        push_paragraph(&mut text, &line);
    }
    let structured = (next.is_some() || !approvals.is_empty())
        .then(|| json!({ "text": text, "next": next, "approvals": approvals }));
    let mut result = CallToolResult::success(vec![ContentBlock::text(text)]);
    result.structured_content = structured;
    Ok(result)
}
