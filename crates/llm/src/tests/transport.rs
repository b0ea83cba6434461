//! Addresses, keys, retries and timeouts, over real connections.

use std::time::{Duration, SystemTime};

use futures::FutureExt;
use http::header::HeaderMap;
use yao_types::Protocol::{Anthropic, Openai};
use yao_types::{AuthMode, ErrorKind, Usage};

use super::provider::{Provider, Response, ok, status, unfinished};
use super::*;
use crate::Client;
use crate::endpoint::Endpoint;
use crate::retry::asked_wait;

const AT_ONCE: &[&str] = &["retry-after: 0"];

pub async fn ask_with(client: &Client, connector: &Connector, listener: &mut dyn Listener) -> Result<Completion> {
    let (messages, sampling) = ([Message::user("hi")], Sampling::default());
    let request = ChatRequest::new(&messages, &[], &sampling);
    client.chat(connector, &request, listener).await
}

async fn ask(connector: &Connector) -> Result<Completion> {
    ask_with(&Client::default(), connector, &mut ()).await
}

/// The answer or the error, and how many requests it took.
pub async fn outcome(script: impl IntoIterator<Item = Response>) -> (Result<String>, usize) {
    let provider = Provider::start(script).await;
    let result = ask(&provider.connector(Openai)).await;
    (result.map(|completion| completion.content), provider.received().len())
}

#[test]
fn v1_is_added_only_to_a_host_with_no_path() {
    for (base_url, expected) in [
        ("https://x.test", "https://x.test/v1/chat/completions"),
        ("https://x.test/", "https://x.test/v1/chat/completions"),
        ("https://x.test/v1", "https://x.test/v1/chat/completions"),
        ("https://x.test/api/v3/", "https://x.test/api/v3/chat/completions"),
        ("https://x.test/d/chat/completions?api-version=1", "https://x.test/d/chat/completions?api-version=1"),
    ] {
        let connector = Connector { base_url: base_url.into(), ..connector(Openai) };
        assert_eq!(Endpoint::chat(&connector, Route::Chat).unwrap().url.as_str(), expected);
    }
}

#[tokio::test]
async fn a_wrong_connector_is_an_error_that_names_the_option() {
    for (connector, option) in [
        (Connector { base_url: "localhost:11434".into(), ..connector(Openai) }, "options.host"),
        (Connector { base_url: "http://me:pw@127.0.0.1".into(), ..connector(Openai) }, "options.host"),
        (Connector { model: String::new(), ..connector(Openai) }, "options.model"),
        (Connector { key: Secret::new("two\nlines"), ..connector(Openai) }, "options.key"),
    ] {
        let error = Endpoint::chat(&connector, Route::Chat).err().unwrap();
        assert_eq!(error.kind, ErrorKind::Config);
        assert!(error.message.contains(option), "{error}");
    }
}

#[tokio::test]
async fn openai_azure_and_ollama_each_get_their_own_key_header() {
    let provider = Provider::start([ok(&answer("a")), ok(&answer("b")), ok(&answer("c"))]).await;
    let openai = provider.connector(Openai);
    let azure = Connector {
        base_url: format!("{}/openai/deployments/small", provider.url),
        auth_mode: AuthMode::ApiKey,
        version: Some("2024-10-21".into()),
        ..openai.clone()
    };
    let ollama = Connector { key: Secret::default(), ..openai.clone() };
    for connector in [openai, azure, ollama] {
        ask(&connector).await.unwrap();
    }
    let seen: Vec<_> = (provider.received().iter())
        .map(|request| json!([request.path, request.headers.get("authorization"), request.headers.get("api-key")]))
        .collect();
    assert_eq!(
        seen,
        [
            json!(["/v1/chat/completions", format!("Bearer {KEY}"), null]),
            json!(["/openai/deployments/small/chat/completions?api-version=2024-10-21", null, KEY]),
            json!(["/v1/chat/completions", null, null]),
        ]
    );
}

#[tokio::test]
async fn connectors_on_one_host_never_share_a_key() {
    let provider = Provider::start([ok(&answer("a")), ok(&answer("b")), ok(&answer("c"))]).await;
    let client = Client::default();
    for key in ["one", "two", "one"] {
        ask_with(&client, &Connector { key: Secret::new(key), ..provider.connector(Openai) }, &mut ()).await.unwrap();
    }
    let sent = provider.received().into_iter().map(|request| request.headers["authorization"].clone());
    assert_eq!(Vec::from_iter(sent), ["Bearer one", "Bearer two", "Bearer one"]);
}

#[tokio::test]
async fn anthropic_gets_its_key_and_version() {
    let provider = Provider::start([ok(&anthropic::thoughtful_call())]).await;
    ask(&provider.connector(Anthropic)).await.unwrap();
    let request = &provider.received()[0];
    assert_eq!(request.path, "/v1/messages");
    assert_eq!([&request.headers["x-api-key"], &request.headers["anthropic-version"]], [KEY, "2023-06-01"]);
}

#[tokio::test]
async fn no_compression_is_asked_for() {
    let provider = Provider::start([ok(&answer("a"))]).await;
    ask(&provider.connector(Openai)).await.unwrap();
    assert_eq!(provider.received()[0].headers.get("accept-encoding"), None);
}

#[tokio::test]
async fn a_busy_provider_is_tried_three_times() {
    for code in [408, 429, 500, 503, 529] {
        let busy = || status(code, AT_ONCE, "busy");
        assert_eq!(outcome([busy(), busy(), ok(&answer("late"))]).await, (Ok("late".into()), 3));
        let (result, requests) = outcome([busy(), busy(), busy()]).await;
        let error = result.unwrap_err();
        assert_eq!((error.kind.http_status(), requests), (if code == 429 { 429 } else { 502 }, 3));
        assert!(error.message.ends_with("busy (after 3 tries)"), "{error}");
    }
}

#[tokio::test]
async fn a_failure_before_any_output_is_retried() {
    let role = delta(json!({ "role": "assistant", "content": "" }));
    let failures = [
        Response::Close(String::new()),
        Response::Close(unfinished(&role)),
        ok(&role),
        ok(&event(json!({ "error": { "type": "overloaded_error", "message": "full" } }))),
    ];
    for result in futures::future::join_all(failures.map(|failure| outcome([failure, ok(&answer("again"))]))).await {
        assert_eq!(result, (Ok("again".into()), 2));
    }
}

#[tokio::test]
async fn a_failure_after_output_is_final() {
    let half_call = delta(json!({ "tool_calls": [{ "index": 0, "id": "a", "function": { "name": "pay" } }] }));
    for (response, cause) in [
        (Response::Close(unfinished(&say("half"))), "the connection broke"),
        (ok(&say("half")), "ended before the reply was complete"),
        (ok(&half_call), "ended before the reply was complete"),
        (ok(&(say("half") + &event(json!({ "error": { "code": 503, "message": "melted" } })))), "melted"),
    ] {
        let (result, requests) = outcome([response]).await;
        assert!(result.unwrap_err().message.contains(cause));
        assert_eq!(requests, 1);
    }
}

#[tokio::test]
async fn a_wait_of_more_than_a_minute_fails_at_once() {
    let tomorrow = httpdate::fmt_http_date(SystemTime::now() + Duration::from_secs(86_400));
    for wait in ["86400", "1e99", &tomorrow] {
        let (result, requests) = outcome([status(429, &[&format!("retry-after: {wait}")], "{}")]).await;
        assert_eq!((result.unwrap_err().kind, requests), (ErrorKind::RateLimited, 1));
    }
}

#[test]
fn retry_after_is_read_in_every_form() {
    for (name, value, expected_ms) in [
        ("retry-after", "2", Some(2000)),
        ("retry-after", "0.5", Some(500)),
        ("retry-after-ms", "250", Some(250)),
        ("retry-after", "Sun, 06 Nov 1994 08:49:37 GMT", Some(0)),
        ("retry-after", "-1", None),
        ("retry-after", "NaN", None),
        ("retry-after", "soon", None),
    ] {
        let headers = HeaderMap::from_iter([(name.parse().unwrap(), value.parse().unwrap())]);
        assert_eq!(asked_wait(&headers), expected_ms.map(Duration::from_millis), "{value}");
    }
}

#[tokio::test]
async fn an_error_body_becomes_one_short_line_without_the_key() {
    let page = format!("<html><TITLE>Blocked</TITLE>{}</html>", "<p>text</p>".repeat(1000));
    let long = format!("{} {KEY}", "x".repeat(352));
    for (code, body, expected) in [
        (403, page.as_str(), "403 Forbidden: Blocked".to_owned()),
        (
            401,
            &json!({ "error": { "message": format!("bad key\n{KEY}") } }).to_string(),
            "401 Unauthorized: bad key [redacted]".into(),
        ),
        (404, r#"{"error":"no such model"}"#, "404 Not Found: no such model".into()),
        (400, r#"[{"error":{"message":"in a list"}}]"#, "400 Bad Request: in a list".into()),
        (400, "", "400 Bad Request".into()),
        (400, &long, format!("400 Bad Request: {} [redacte…", "x".repeat(352))),
    ] {
        let (result, requests) = outcome([status(code, &[], body)]).await;
        assert_eq!(result.unwrap_err().message, format!("connector \"mock\": the provider answered {expected}"));
        assert_eq!(requests, 1);
    }
}

#[tokio::test]
async fn silence_ends_at_the_connectors_idle_timeout() {
    for sent in [String::new(), unfinished(&say("and then"))] {
        let provider = Provider::start([Response::Keep(sent)]).await;
        let connector =
            Connector { idle_timeout: Duration::from_millis(50), attempts: 1, ..provider.connector(Openai) };
        assert!(ask(&connector).await.unwrap_err().message.ends_with("sent nothing for 50ms"));
    }
}

#[tokio::test]
async fn a_finished_reply_needs_no_clean_end() {
    let finished = say("whole") + &finish("stop");
    for response in
        [ok(&finished), Response::Close(unfinished(&finished)), Response::Keep(unfinished(&answer("whole")))]
    {
        assert_eq!(outcome([response]).await, (Ok("whole".into()), 1));
    }
}

#[tokio::test]
async fn dropping_a_paused_call_hangs_up() {
    struct Stalls(Option<tokio::sync::oneshot::Sender<()>>);

    impl Listener for Stalls {
        fn delta(&mut self, _: Delta<'_>) {}

        fn pause(&mut self) -> Option<yao_types::Pause<'_>> {
            self.0.take()?.send(()).unwrap();
            Some(std::future::pending().boxed())
        }
    }

    let provider = Provider::start([Response::Keep(unfinished(&say("on and")))]).await;
    let (client, connector) = (Client::default(), provider.connector(Openai));
    let (paused, has_paused) = tokio::sync::oneshot::channel();
    let mut listener = Stalls(Some(paused));
    tokio::select! {
        result = ask_with(&client, &connector, &mut listener) => panic!("the call ended: {result:?}"),
        _ = has_paused => {}
    }
    provider.hung_up.notified().await;
}

#[tokio::test]
async fn embeddings_come_back_in_the_order_of_the_texts() {
    let shuffled = json!({ "data": [{ "index": 1, "embedding": [0, 1] }, { "index": 0, "embedding": [0.5, 0] }] });
    let provider = Provider::start([status(503, AT_ONCE, ""), ok(&shuffled.to_string()), ok(r#"{"data":[]}"#)]).await;
    let (client, connector, texts) = (Client::default(), provider.connector(Openai), ["a".into(), "b".into()]);
    assert_eq!(client.embed(&connector, &texts).await.unwrap().vectors, [[0.5, 0.0], [0.0, 1.0]]);
    let request = &provider.received()[1];
    assert_eq!((&*request.path, &request.body), ("/v1/embeddings", &json!({ "model": "small", "input": ["a", "b"] })));
    assert!(client.embed(&connector, &texts).await.unwrap_err().message.ends_with("0 embeddings for 2 texts"));
}

#[tokio::test]
async fn the_usage_of_embeddings_is_summed_over_the_batches_that_report_one() {
    let batch =
        |count, usage| ok(&json!({ "data": vec![json!({ "embedding": [1] }); count], "usage": usage }).to_string());
    let provider = Provider::start([
        batch(100, json!({ "prompt_tokens": 300, "total_tokens": 300 })),
        batch(100, json!("unknown")),
        batch(1, json!({ "prompt_tokens": 2 })),
        batch(1, Value::Null),
    ])
    .await;
    let (client, connector, texts) = (Client::default(), provider.connector(Openai), vec!["a".to_owned(); 201]);

    let all = client.embed(&connector, &texts).await.unwrap();
    assert_eq!(all.vectors.len(), 201);
    assert_eq!(all.usage, Some(Usage { prompt_tokens: 302, total_tokens: 302, ..Usage::default() }));
    assert_eq!(client.embed(&connector, &texts[..1]).await.unwrap().usage, None);
}
