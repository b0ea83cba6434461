//! An HTTP request as the trace and a recording have it. It counts from the script's call, even if nothing awaits it.

use serde_json::{Value, json};
use yao_journal::{EffectKey, OpenSpan, Recorder, digest};
use yao_tools::{Body, FetchRequest, Net, Redirect};
use yao_types::{Error, Object, SpanKind};

use super::outside::noted;
use crate::run::Run;

/// A header with one of these in its name may hold a token that no variable does, so a recording has only its digest.
const CREDENTIAL_WORDS: [&str; 7] = ["auth", "cookie", "key", "secret", "session", "signature", "token"];

/// Some SDKs report on their earlier requests, which are no part of this run.
const TELEMETRY: &str = "telemetry";

pub struct BegunFetch {
    pub run: Run,
    pub request: FetchRequest,
    pub key: EffectKey,
    pub span: OpenSpan,
}

impl BegunFetch {
    /// The headers take no part in matching. They and the query may hold keys, so neither is in the trace or in an error.
    pub fn new(caller: &Run, request: FetchRequest) -> Result<Self, Error> {
        let (run, method) = (caller.forked("(fetch)"), request.method.as_deref().unwrap_or("GET"));
        let address = url::Url::parse(&request.url).map(|url| url.origin().ascii_serialization() + url.path());
        let name = format!("{method} {}", address.unwrap_or_default());
        let span = run.site.span.open(SpanKind::Fetch, &name, || Value::Null);
        if let Some(recorder) = run.site.path.recorder() {
            // A grant that has gone, or is new, is a change that the tape must not hide.
            if let Some(refusal) = Net::refusal(&run.permissions().net, &request) {
                span.finish(&Err::<(), _>(refusal.clone()), |()| Value::Null);
                return Err(noted(&run, refusal));
            }
            caller.site.path.note_call(|| (format!("{method} {}", request.url), details(recorder, &request)));
            run.site.path.begin_work();
        }
        let key = EffectKey::arguments("fetch", json!([method, request.url, request.body]));
        Ok(Self {
            key: key.shown_as(format!("the fetch {name}, with this query and body,")).unlisted(),
            run,
            request,
            span,
        })
    }
}

fn details(recorder: &Recorder, FetchRequest { headers, body, redirect, .. }: &FetchRequest) -> Value {
    let header = |(name, value): &(String, String)| {
        let (name, mut value) = (name.to_lowercase(), Value::from(value.as_str()));
        if CREDENTIAL_WORDS.iter().any(|word| name.contains(word)) {
            recorder.hide_keys_and_matches(&mut value);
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
    details.extend((*redirect != Redirect::Follow).then(|| ("redirect".into(), json!(redirect))));
    details.extend(body.map(|body| ("body".into(), body)));
    details.into()
}
