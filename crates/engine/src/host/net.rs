//! HTTP requests behind the `net` grant, whose response comes whole, line by line, or in pieces as it arrives.

use std::sync::Arc;

use parking_lot::Mutex;
use serde::Serialize;
use serde_json::{Value, json};
use ts_rs::TS;
use yao_journal::{CallPath, EffectKey, OpenSpan, Recorder, digest};
use yao_script::Callback;
use yao_tools::{Body, Download, FetchHead, FetchRequest, FetchResponse, Net};
use yao_types::{Error, Object, Result, SpanKind};

use super::arrived::{Arrived, TapedResponse};
use super::outside::noted;
use crate::recording::answers::taped;
use crate::run::Run;

/// A header with one of these in its name may hold a token that no variable does, so a recording has only its digest.
const CREDENTIAL_WORDS: [&str; 7] = ["auth", "cookie", "key", "secret", "session", "signature", "token"];

/// Some SDKs report on their earlier requests, which are no part of this run.
const TELEMETRY: &str = "telemetry";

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

/// The headers take no part in matching. They and the query may hold keys, so neither is in the trace or in an error.
fn describe(run: &Run, request: &FetchRequest) -> Result<(EffectKey, OpenSpan)> {
    let method = request.method.as_deref().unwrap_or("GET");
    let address = url::Url::parse(&request.url).map(|url| url.origin().ascii_serialization() + url.path());
    let name = format!("{method} {}", address.unwrap_or_default());
    let span = run.site.span.open(SpanKind::Fetch, &name, || Value::Null);
    // A grant that has gone, or is new, is a change that the tape must not hide.
    if let Some(refusal) = run.site.path.recorder().and_then(|_| Net::refusal(&run.permissions().net, request)) {
        span.finish(&Err::<(), _>(refusal.clone()), |()| Value::Null);
        return Err(noted(run, refusal));
    }
    let key =
        EffectKey::arguments("fetch", json!([method, request.url, request.body])).shown_as(format!("the fetch {name}"));
    let Some(recorder) = run.site.path.recorder() else { return Ok((key, span)) };
    Ok((key.listed_as(format!("{method} {}", request.url), details(recorder, request)), span))
}

fn details(recorder: &Recorder, FetchRequest { headers, body, .. }: &FetchRequest) -> Value {
    let header = |(name, value): &(String, String)| {
        let (name, mut value) = (name.to_lowercase(), Value::from(value.as_str()));
        if CREDENTIAL_WORDS.iter().any(|word| name.contains(word)) {
            recorder.hide_keys(&mut value);
            value = format!("(digest {})", digest(&value.to_string())).into();
        }
        (name, value)
    };
    let mut details: Object = headers.iter().map(header).filter(|(name, _)| !name.contains(TELEMETRY)).collect();
    details.sort_keys();
    let body = body.as_ref().map(|body| match body {
        Body::Text(text) => serde_json::from_str(text).unwrap_or_else(|_| json!(text)),
        Body::Base64(_) => json!(body),
    });
    details.extend(body.map(|body| ("body".into(), body)));
    details.into()
}

pub async fn fetch(net: Arc<Net>, run: Run, request: FetchRequest) -> Result<FetchResponse> {
    let (key, span) = describe(&run, &request)?;
    let result = taped(&run, || key, net.fetch(&run.permissions().net, request)).await;
    span.finish(&result, |response| json!({ "status": response.head.status }));
    result.map_err(|error| noted(&run, error))
}

pub async fn fetch_lines(net: Arc<Net>, run: Run, request: FetchRequest, callback: Callback) -> Result<Fetched> {
    let (key, span) = describe(&run, &request)?;
    let wants_more = async |line: &str| Ok::<_, Error>(callback.ask(json!(line).to_string()).await? != "false");
    let mut was_live = false;
    let live = async {
        was_live = true;
        let mut stream = net.stream(&run.permissions().net, request).await?;
        let mut recorded = Vec::new();
        while let Some(line) = stream.next_line().await? {
            let goes_on = wants_more(&line).await?;
            recorded.extend(run.site.path.is_recorded().then_some(line));
            if !goes_on {
                break;
            }
        }
        Ok((stream.status, recorded))
    };
    let result: Result<(u16, Vec<String>)> = taped(&run, || key, live).await;
    span.finish(&result, |(status, _)| json!({ "status": status }));
    let (status, lines) = result.map_err(|error| noted(&run, error))?;
    for line in lines {
        if was_live || !wants_more(&line).await? {
            break;
        }
    }
    Ok(Fetched { status })
}

/// The script is handed each piece at once, so what it has not read counts towards its own memory.
pub async fn fetch_pieces(net: Arc<Net>, run: Run, request: FetchRequest, callback: Callback) -> Result<()> {
    let (key, span) = describe(&run, &request)?;
    let mut script = Receiver { callback, span: Some(span) };
    let arrived = Arc::new(Mutex::new(Arrived::new(run.site.path.clone())));
    let so_far = {
        let (arrived, rules) = (arrived.clone(), run.redaction.tools.clone());
        move || arrived.lock().for_tape(&rules)
    };
    let live = async {
        let (head, download) = net.open(&run.permissions().net, request).await?;
        arrived.lock().begin(head.clone());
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
    result.map_err(|error| noted(&run, error))
}

/// The script's end of a `fetch`.
struct Receiver {
    callback: Callback,
    /// It ends with the head, since a script need not wait for the body.
    span: Option<OpenSpan>,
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
        self.head(head).await?;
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
