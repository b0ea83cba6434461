//! OpenAI-compatible responses: framing, endings, odd chunks and reasoning.

use yao_types::FinishReason;
use yao_types::Protocol::Openai;

use super::*;

fn content(wire: &str) -> String {
    decode(Openai, wire).unwrap().content
}

fn error(wire: &str) -> String {
    decode(Openai, wire).unwrap_err().message
}

#[test]
fn every_framing_gives_the_same_reply() {
    let wire = say("日本") + &answer("🙂");
    let between = |noise: &str| wire.replace("\n\n", &format!("\n\n{noise}"));
    for variant in [
        wire.replace('\n', "\r\n"),
        wire.replace('\n', "\r"),
        wire.replace("data: ", "data:"),
        format!("\u{feff}{wire}"),
        format!("\n\n: hello\n\n{wire}"),
        between(": ping\n\n"),
        between("data:\n\n"),
        between("data:\n"),
        between("data: : keep-alive\n\n"),
        between("data: : keep-alive\n"),
        between("event: ping\ndata: alive\n\n"),
        between("retry: 100\nid: 7\n"),
    ] {
        assert_eq!(decode(Openai, &variant), decode(Openai, &wire), "{variant:?}");
    }
    assert_eq!(content(&wire), "日本🙂");
}

#[test]
fn a_finish_reason_or_done_ends_a_reply() {
    assert_eq!(content(&(say("a") + &finish("stop"))), "a");
    assert_eq!(content((say("a") + &finish("stop")).trim_end()), "a");
    assert_eq!(content(&(say("a") + DONE + &say("late"))), "a");
    for wire in [say("a"), say("a") + &finish(""), say("a") + "data: {\"choi", DONE.into(), String::new()] {
        assert!(error(&wire).ends_with("the stream ended before the reply was complete"), "{wire}");
    }
}

#[test]
fn finish_reasons_become_one_of_four() {
    for (name, expected) in [
        ("length", FinishReason::Length),
        ("content_filter", FinishReason::ContentFilter),
        ("eos", FinishReason::Stop),
        ("tool_calls", FinishReason::Stop),
    ] {
        assert_eq!(decode(Openai, &(say("a") + &finish(name))).unwrap().finish_reason, expected);
    }
}

#[test]
fn an_error_inside_a_success_fails_with_its_message() {
    for report in [
        event(json!({ "error": { "message": "melted" } })),
        event(json!({ "error": "melted" })),
        event(json!({ "choices": [{ "finish_reason": "error", "error": { "message": "melted" } }] })),
        "event: error\ndata: melted\n\n".into(),
        "data: {\"error\":\"melted\"}".into(),
    ] {
        assert!(error(&(say("a") + &report)).ends_with("reported an error: melted"), "{report}");
    }
    assert!(error(&(say("a") + &finish("error"))).contains("gave up"));
    assert!(error(&(say("a") + "data: {broken}\n\n" + &answer("b"))).contains("cannot be read"));
}

#[test]
fn chunks_with_no_choice_or_no_content_are_read_past() {
    let usage = json!({ "prompt_tokens": 7, "completion_tokens": 3, "prompt_tokens_details": { "cached_tokens": 2 } });
    let wire = [
        event(json!({ "id": "", "model": "", "created": 0, "choices": [], "prompt_filter_results": [] })),
        delta(json!({ "role": "assistant", "content": null, "tool_calls": null })),
        event(json!({ "choices": [{ "index": 1, "delta": { "content": "another choice" } }], "error": null })),
        say("ours"),
        finish("stop"),
        event(json!({ "choices": [], "usage": usage })),
        event(json!({ "choices": null, "usage": { "prompt_tokens": null, "total_tokens": 0 } })),
    ];
    let usage = json!({ "prompt_tokens": 7, "completion_tokens": 3, "total_tokens": 10, "prompt_tokens_details": { "cached_tokens": 2 } });
    let expected = json!({ "id": "c1", "created": 1, "model": "m", "content": "ours", "usage": usage });
    assert_eq!(decode(Openai, &wire.concat()), Ok(from(expected)));
}

#[test]
fn a_whole_json_reply_works_in_place_of_a_stream() {
    let call = json!({ "id": "a", "type": "function", "function": { "name": "find", "arguments": "{\"q\":1}" } });
    let message = json!({ "role": "assistant", "content": "Looking.", "tool_calls": [call] });
    let document = json!({ "id": "c", "created": 1, "model": "m", "choices": [{ "message": message }] });
    let (result, heard) = decode_reads(Openai, &[], &[b"\n ", format!("{document:#}").as_bytes()]);
    let expected = json!({ "id": "c", "created": 1, "model": "m", "content": "Looking.", "tool_calls": [call], "finish_reason": "tool_calls" });
    assert_eq!(result, Ok(from(expected)));
    assert_eq!((heard.text, heard.calls), (vec!["Looking.".to_owned()], vec![from(call)]));
}

#[test]
fn a_page_or_another_service_is_not_a_reply() {
    assert!(error("<!doctype html><title>Dashboard</title>").ends_with("check options.host: Dashboard"));
    assert!(error(r#"{"status":"ok"}"#).contains("not a model's reply"));
    assert!(error(r#"{"error":{"message":"no credit"}}"#).ends_with("no credit"));
}

#[test]
fn reasoning_is_kept_apart_from_the_answer() {
    for thought in [
        json!({ "reasoning_content": "hm" }),
        json!({ "reasoning": "hm", "content": "" }),
        json!({ "reasoning": "hm", "reasoning_content": "hm" }),
        json!({ "content": [{ "type": "thinking", "thinking": [{ "type": "text", "text": "hm" }] }] }),
    ] {
        let (result, heard) = decode_reads(Openai, &[], &[(delta(thought) + &answer("yes")).as_bytes()]);
        let completion = result.unwrap();
        assert_eq!((completion.reasoning_content.as_deref(), &*completion.content), (Some("hm"), "yes"));
        assert_eq!((&*heard.thinking, heard.text), ("hm", vec!["yes".to_owned()]));
    }
}

#[test]
fn reasoning_and_unknown_call_fields_go_back_as_they_came() {
    let call = json!({ "id": "a", "type": "function", "function": { "name": "f", "arguments": "{}" }, "extra_content": { "signature": "s" } });
    let detail = |text: &str, signature: Value| json!([{ "type": "reasoning.text", "index": 0, "text": text, "signature": signature }]);
    for (thoughts, mut expected) in [
        (vec![json!({ "reasoning_content": "hm" })], json!({ "reasoning_content": "hm" })),
        (vec![json!({ "reasoning": "hm" })], json!({ "reasoning": "hm" })),
        (
            vec![
                json!({ "reasoning_details": detail("h", Value::Null) }),
                json!({ "reasoning_details": detail("m", "s".into()) }),
            ],
            json!({ "reasoning_details": detail("hm", "s".into()) }),
        ),
    ] {
        let wire: String = thoughts.into_iter().chain([json!({ "tool_calls": [call] })]).map(delta).collect();
        let reply = decode(Openai, &(wire + DONE)).unwrap().to_message();
        (expected["role"], expected["content"], expected["tool_calls"]) =
            ("assistant".into(), Value::Null, json!([call]));
        assert_eq!(body(&connector(Openai), &[reply], &[], json!({})).unwrap()["messages"], json!([expected]));
    }
}

#[test]
fn a_refusal_and_a_transcript_reach_the_user_as_text() {
    let refused = decode(Openai, &(delta(json!({ "refusal": "No." })) + DONE)).unwrap();
    assert_eq!((&*refused.content, refused.refusal.as_deref()), ("No.", Some("No.")));
    assert_eq!(content(&(delta(json!({ "audio": { "transcript": "Hello.", "data": "AAAA" } })) + DONE)), "Hello.");
}
