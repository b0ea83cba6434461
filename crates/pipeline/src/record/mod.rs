//! What is kept of a run: its trace, and the tape of everything that it asked of the world.

mod cursor;
mod deck;
mod redact;
mod trace;

use std::sync::Arc;

use futures::future::BoxFuture;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use yao_store::RunRecord;
use yao_types::answer::Answer;
use yao_types::{Branch, Frame, Result, Sink, Span, Status};

pub use self::cursor::Cursor;
pub use self::deck::{Deck, Ids, Key, Tape};
pub use self::trace::{NodeUpdate, OpenSpan, SpanRef, Trace};
use crate::exchange::Exchange;
use crate::order::Finished;
use crate::request::Request;

#[derive(Clone, Serialize, Deserialize)]
pub struct Recording {
    pub request: Request,
    pub tape: Tape,
    pub spans: Vec<Span>,
    /// The answer as an OpenAI client gets it unstreamed.
    pub text: String,
    pub next: Option<Value>,
    pub error: Option<String>,
}

/// `sink`, and for a recorded run the fold that gives the recording's text beside it.
pub fn listen(exchange: &Exchange, sink: Arc<dyn Sink>) -> Arc<dyn Sink> {
    struct Tee(Arc<dyn Sink>, Arc<Mutex<Answer>>);

    impl Sink for Tee {
        fn send(&self, branch: Branch, frame: Frame<'_>) {
            self.1.lock().push(branch, frame, &mut |_| {});
            self.0.send(branch, frame);
        }

        fn room(&self) -> Option<BoxFuture<'static, ()>> {
            self.0.room()
        }
    }

    match &exchange.deck {
        Some(deck) => Arc::new(Tee(sink, deck.answer.clone())),
        None => sink,
    }
}

/// Ends the trace, and saves the recording if runs are recorded.
pub async fn conclude(exchange: &Exchange, result: &Result<Finished>) -> (Vec<Span>, Option<Recording>) {
    let spans = exchange.trace.as_ref().map(|trace| trace.take(result.as_ref().err())).unwrap_or_default();
    let Some(deck) = &exchange.deck else { return (spans, None) };
    let (request, tape) = deck.eject();
    let text = deck.answer.lock().text();
    let next = result.as_ref().ok().and_then(|finished| finished.next.clone());
    let error = result.as_ref().err().map(ToString::to_string);
    let mut body = json!(Recording { request, tape, spans, text, next, error });
    redact::keys(&exchange.app, &mut body);
    // Somebody else's chat is not the caller's to leave a run in.
    if exchange.saves_recording && exchange.history.get().is_some() {
        Box::pin(save(exchange, result, body.to_string())).await;
    }
    let recording: Option<Recording> = serde_json::from_value(body).ok();
    (recording.as_ref().map(|recording| recording.spans.clone()).unwrap_or_default(), recording)
}

async fn save(exchange: &Exchange, result: &Result<Finished>, body: String) {
    let status = Status::of(result.as_ref().err());
    let duration_ms = exchange.began.elapsed().as_millis() as u64;
    let record = RunRecord {
        id: exchange.id.clone(),
        owner: exchange.identity.user_id.clone(),
        assistant_id: exchange.root.id.clone(),
        chat_id: exchange.chat_id.clone(),
        status: json!(status).as_str().unwrap_or_default().to_owned(),
        created_at: yao_types::now_ms() - duration_ms as i64,
        duration_ms,
        body,
    };
    if let Err(error) = exchange.engine.store().save_run(record, exchange.app.settings.record.keep).await {
        tracing::error!(run = exchange.id, "the run was not recorded: {error}");
    }
}
