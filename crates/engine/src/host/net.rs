//! HTTP requests behind the `net` grant, whose response comes whole, line by line, or in pieces as it arrives.

use std::sync::Arc;

use parking_lot::Mutex;
use serde::Serialize;
use serde_json::{Value, json};
use ts_rs::TS;
use yao_journal::{CallPath, OpenSpan, Rest};
use yao_script::Callback;
use yao_tools::{Body, Download, FetchHead, FetchResponse, Net};
use yao_types::{Error, Result};

use super::arrived::{Arrived, TapedLines, TapedResponse, with_own_address, without_own_address};
use super::begun_fetch::BegunFetch;
use super::outside::noted;
use crate::recording::answers::{redacted, taped};
use crate::run::Run;

#[derive(Serialize, TS)]
pub struct Fetched {
    status: u16,
}

/// What `fetch` hears: the head, and then each piece of the body.
#[derive(Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum FetchEvent {
    Head(FetchHead),
    Piece(Body),
}

pub async fn fetch(net: Arc<Net>, begun: BegunFetch) -> Result<FetchResponse> {
    let BegunFetch { run, request, key, span } = begun;
    let asked = request.url.clone();
    let live = async {
        let FetchResponse { head, body } = net.fetch(&run.permissions().net, request).await?;
        Ok(FetchResponse { head: without_own_address(&head), body })
    };
    let result = taped(&run, || key, live).await;
    let result =
        result.map(|FetchResponse { head, body }| FetchResponse { head: with_own_address(head, &asked), body });
    span.finish(&result, |response| json!({ "status": response.head.status }));
    ended(&run, result)
}

pub async fn fetch_lines(net: Arc<Net>, begun: BegunFetch, callback: Callback) -> Result<Fetched> {
    let BegunFetch { run, request, key, span } = begun;
    let (path, arrived) = (&run.site.path, Arc::new(Mutex::new(None::<TapedLines>)));
    let so_far = {
        let (arrived, path, rules) = (arrived.clone(), path.clone(), run.redaction.tools.clone());
        move || arrived.lock().clone().map(|lines| redacted(&path, &rules, &lines).unwrap_or(lines))
    };
    let mut live_result = None;
    let live = async {
        let mut stream = net.stream(&run.permissions().net, request).await?;
        *arrived.lock() = Some(TapedLines(stream.status, Vec::new(), Vec::new(), Rest::Left {}));
        let note = |line: Option<&str>, rest| arrived.lock().as_mut().map(|lines| lines.add(path, line, rest));
        let read = async {
            while let Some(line) = stream.next_line().await? {
                note(Some(&line), Rest::Left {});
                if !wants_more(&callback, &line).await? {
                    return Ok(Rest::Left {});
                }
            }
            Ok(Rest::Whole)
        };
        let read: Result<Rest> = read.await;
        note(None, read.clone().unwrap_or_else(Rest::Failed));
        live_result = Some(read.map(|_| stream.status));
        so_far().ok_or_else(Error::cancelled)
    };
    let taped = path.effect_in_parts(|| key, live, so_far.clone()).await;
    let result = match live_result {
        Some(result) => result,
        None => async { replay_lines(path, taped?, &callback).await }.await,
    };
    span.finish(&result, |status| json!({ "status": status }));
    ended(&run, result.map(|status| Fetched { status }))
}

/// Gives the status.
async fn replay_lines(
    path: &CallPath,
    TapedLines(status, lines, times_us, rest): TapedLines,
    callback: &Callback,
) -> Result<u16> {
    let mut times_us = times_us.into_iter();
    for line in lines {
        path.until(times_us.next().unwrap_or_default()).await;
        if !wants_more(callback, &line).await? {
            return Ok(status);
        }
    }
    path.until(times_us.next().unwrap_or_default()).await;
    path.replay_rest(rest, "a response").await.map(|()| status)
}

async fn wants_more(callback: &Callback, line: &str) -> Result<bool> {
    Ok(callback.ask(json!(line).to_string()).await? != "false")
}

/// The script is handed each piece at once, so what it has not read counts towards its own memory.
pub async fn fetch_pieces(net: Arc<Net>, begun: BegunFetch, callback: Callback) -> Result<()> {
    let BegunFetch { run, request, key, span } = begun;
    let mut script = Receiver { callback, span: Some(span), asked: request.url.clone() };
    let arrived = Arc::new(Mutex::new(Arrived::new(run.site.path.clone())));
    let so_far = {
        let (arrived, rules) = (arrived.clone(), run.redaction.tools.clone());
        move || arrived.lock().for_tape(&rules)
    };
    let live = async {
        let (head, download) = net.open(&run.permissions().net, request).await?;
        arrived.lock().begin(without_own_address(&head));
        script.head(head).await?;
        let end = script.body(download, run.site.path.is_recorded().then_some(&arrived)).await;
        arrived.lock().end(end);
        so_far().ok_or_else(Error::cancelled)
    };
    let taped = run.site.path.effect_in_parts(|| key, live, so_far.clone()).await;
    let live_result = arrived.lock().result();
    let result = match live_result {
        Some(result) => result,
        None => async { script.replay(&run.site.path, taped?).await }.await,
    };
    if let Some(span) = script.span {
        span.finish(&result, |()| Value::Null);
    }
    ended(&run, result)
}

fn ended<T>(run: &Run, result: Result<T>) -> Result<T> {
    run.site.path.end_work();
    result.map_err(|error| noted(run, error))
}

/// The script's end of a `fetch`.
struct Receiver {
    callback: Callback,
    /// It ends with the head, since a script need not wait for the body.
    span: Option<OpenSpan>,
    asked: String,
}

impl Receiver {
    async fn head(&mut self, head: FetchHead) -> Result<()> {
        if let Some(span) = self.span.take() {
            span.finish(&Ok(head.status), |status| json!({ "status": status }));
        }
        self.tell(FetchEvent::Head(head)).await
    }

    async fn body(&self, mut download: Download, copy: Option<&Mutex<Arrived>>) -> Result<()> {
        while let Some(piece) = download.next_piece().await? {
            if let Some(copy) = copy {
                copy.lock().add(&piece);
            }
            self.tell(FetchEvent::Piece(piece.to_vec().into())).await?;
        }
        Ok(())
    }

    async fn replay(&mut self, path: &CallPath, taped: TapedResponse) -> Result<()> {
        let (head, pieces, times, rest) = taped.into_parts()?;
        let mut times = times.into_iter();
        path.until(times.next().unwrap_or_default()).await;
        self.head(with_own_address(head, &self.asked)).await?;
        for piece in pieces {
            path.until(times.next().unwrap_or_default()).await;
            self.tell(FetchEvent::Piece(piece)).await?;
        }
        path.until(times.last().unwrap_or_default()).await;
        path.replay_rest(rest, "a response").await
    }

    async fn tell(&self, event: FetchEvent) -> Result<()> {
        self.callback.ask(json!(event).to_string()).await.map(drop)
    }
}
