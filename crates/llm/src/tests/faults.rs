//! What a failure says about the next thing to try.

use yao_types::Error;
use yao_types::ProviderFault::{ContextFull, Refused, Unavailable};

use super::provider::{Provider, Response, ok, status};
use super::*;
use crate::Client;

/// The error of a provider that always gives `response`, and how often it was asked.
async fn failure(response: Response) -> (Error, usize) {
    let provider = Provider::start(vec![response; 3]).await;
    let (connector, sampling) = (provider.connector(Protocol::Openai), Sampling::default());
    let error = Client::default().chat(&connector, &ChatRequest::new(&[], &[], &sampling), &mut ()).await.unwrap_err();
    (error, provider.received().len())
}

#[tokio::test]
async fn a_status_and_its_words_give_the_fault() {
    let says = |message: &str| json!({ "error": { "message": message } });
    let gemini = "The input token count (9) exceeds the maximum number of tokens allowed (8).";
    let routed =
        json!({ "message": "Provider returned error", "metadata": { "raw": says("prompt is too long").to_string() } });
    let echo = json!({ "detail": [{ "loc": ["body", "messages", 0], "msg": "Bad role", "input": "my context size" }] });
    for (code, body, fault, tries) in [
        (413, json!("Payload Too Large"), Some(ContextFull), 1),
        (400, json!({ "error": { "message": "No.", "code": "context_length_exceeded" } }), Some(ContextFull), 1),
        (400, json!({ "message": "too large for model with 8 maximum context length" }), Some(ContextFull), 1),
        (400, json!([says(gemini)]), Some(ContextFull), 1),
        (400, says("Please reduce the length of the messages or completion."), Some(ContextFull), 1),
        (400, json!({ "error": routed }), Some(ContextFull), 1),
        (500, says("Context size has been exceeded."), Some(ContextFull), 1),
        (413, says("Request too large on tokens per minute (TPM): Limit 6000"), Some(Unavailable), 1),
        (429, says("Too many tokens; reduce the length of the messages."), Some(Unavailable), 3),
        (408, says("Slow."), Some(Unavailable), 3),
        (503, says("Busy."), Some(Unavailable), 3),
        (400, says("This image's format is unknown."), Some(Refused), 1),
        (422, echo, Some(Refused), 1),
        (401, says("Wrong key."), None, 1),
        (404, says("No such model."), None, 1),
    ] {
        let (error, made) = failure(status(code, &["retry-after: 0"], &body.to_string())).await;
        assert_eq!((error.fault, error.provider_status, made), (fault, Some(code), tries), "{body}");
    }
}

#[tokio::test]
async fn an_error_inside_a_stream_has_a_fault_only_before_any_output() {
    for (error, fault) in [
        (json!({ "message": "Your input exceeds the context window of this model." }), Some(ContextFull)),
        (json!({ "message": "Filtered.", "code": "content_filter" }), Some(Refused)),
        (json!({ "message": "It broke." }), None),
    ] {
        let error = event(json!({ "error": error }));
        assert_eq!(failure(ok(&error)).await.0.fault, fault, "{error}");
        assert_eq!(failure(ok(&(say("Half") + &error))).await.0.fault, None, "{error}");
    }
}
