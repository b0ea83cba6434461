//! Anthropic's requests and streams.

use yao_types::FinishReason;
use yao_types::Protocol::Anthropic;

use super::*;

fn named(data: Value) -> String {
    format!("event: {}\n{}", data["type"].as_str().unwrap(), event(data.clone()))
}

fn block(index: usize, start: Value, deltas: impl IntoIterator<Item = Value>) -> String {
    let delta = |delta| named(json!({ "type": "content_block_delta", "index": index, "delta": delta }));
    let start = named(json!({ "type": "content_block_start", "index": index, "content_block": start }));
    start
        + &String::from_iter(deltas.into_iter().map(delta))
        + &named(json!({ "type": "content_block_stop", "index": index }))
}

fn tool_block(index: usize, kind: &str, id: &str, pieces: &[&str]) -> String {
    let deltas = pieces.iter().map(|piece| json!({ "type": "input_json_delta", "partial_json": piece }));
    block(index, json!({ "type": kind, "id": id, "name": "find", "input": {} }), deltas)
}

fn message(blocks: &[String], stop_reason: &str) -> String {
    let usage = json!({ "input_tokens": 5, "cache_read_input_tokens": 10, "output_tokens": 1 });
    [
        named(json!({ "type": "message_start", "message": { "id": "m1", "model": "c", "content": [], "stop_reason": null, "usage": usage } })),
        named(json!({ "type": "ping" })),
        blocks.concat(),
        named(json!({ "type": "message_delta", "delta": { "stop_reason": stop_reason }, "usage": { "input_tokens": null, "output_tokens": 7 } })),
        named(json!({ "type": "message_stop" })),
    ]
    .concat()
}

pub fn text_then_call(tokens: &[String]) -> String {
    let deltas = tokens.iter().map(|text| json!({ "type": "text_delta", "text": text }));
    let text = block(0, json!({ "type": "text", "text": "" }), deltas);
    message(&[text, tool_block(1, "tool_use", "t1", &["", "{\"é", "\":1}"])], "tool_use")
}

pub fn thoughtful_call() -> String {
    let thought = |text| json!({ "type": "thinking_delta", "thinking": text });
    let deltas = [thought("h"), thought("m"), json!({ "type": "signature_delta", "signature": "sig" })];
    let blocks = [
        block(0, json!({ "type": "thinking", "thinking": "" }), deltas),
        block(1, json!({ "type": "redacted_thinking", "data": "sealed" }), []),
        block(2, json!({ "type": "text", "text": "" }), []),
        tool_block(3, "server_tool_use", "theirs", &["{\"x\":1}"]),
        tool_block(4, "tool_use", "t1", &["{\"q\"", ":1}"]),
        tool_block(5, "tool_use", "t2", &[""]),
    ];
    message(&blocks, "tool_use")
}

#[test]
fn a_stream_gives_thinking_calls_and_usage() {
    let (result, heard) = decode_reads(Anthropic, &[], &[thoughtful_call().as_bytes()]);
    let completion = result.unwrap();
    let calls = [ToolCall::new("t1", "find", "{\"q\":1}"), ToolCall::new("t2", "find", "{}")];
    assert_eq!(heard, Heard { text: vec![], thinking: "hm".into(), calls: calls.to_vec() });
    assert_eq!((completion.tool_calls, completion.finish_reason), (calls.to_vec(), FinishReason::ToolCalls));
    let usage = json!({ "prompt_tokens": 15, "completion_tokens": 7, "total_tokens": 22, "prompt_tokens_details": { "cached_tokens": 10 } });
    assert_eq!(completion.usage, from(usage));
}

#[test]
fn a_tool_round_is_sent_whole() {
    let messages = [
        Message::system("First."),
        Message::user("Look."),
        from(json!({ "role": "developer", "content": [{ "type": "text", "text": "Second." }] })),
        decode(Anthropic, &thoughtful_call()).unwrap().to_message(),
        Message::tool("t1", "found"),
        Message::user("And hurry."),
        Message::tool("t2", ""),
        Message::assistant(" "),
    ];
    let sampling = json!({ "max_completion_tokens": 50, "stop": "END", "tool_choice": "required", "seed": 1, "n": 2, "user": "u" });
    assert_eq!(
        body(&connector(Anthropic), &messages, &tools(&["find"]), sampling).unwrap(),
        json!({
            "model": "small",
            "stream": true,
            "max_tokens": 50,
            "stop_sequences": ["END"],
            "tool_choice": { "type": "any" },
            "tools": [{ "name": "find", "input_schema": { "type": "object" } }],
            "system": "First.\n\nSecond.",
            "messages": [
                { "role": "user", "content": "Look." },
                { "role": "assistant", "content": [
                    { "type": "thinking", "thinking": "hm", "signature": "sig" },
                    { "type": "redacted_thinking", "data": "sealed" },
                    { "type": "tool_use", "id": "t1", "name": "find", "input": { "q": 1 } },
                    { "type": "tool_use", "id": "t2", "name": "find", "input": {} },
                ] },
                { "role": "user", "content": [
                    { "type": "tool_result", "tool_use_id": "t1", "content": "found" },
                    { "type": "tool_result", "tool_use_id": "t2" },
                    { "type": "text", "text": "And hurry." },
                ] },
            ],
        })
    );
}

#[test]
fn images_files_and_another_providers_calls_are_converted() {
    let messages: Vec<Message> = from(json!([
        { "role": "user", "content": [
            { "type": "image_url", "image_url": { "url": "data:image/png;base64,AA" } },
            { "type": "image_url", "image_url": { "url": "https://x.test/a.png" } },
            { "type": "file", "file": { "file_data": "data:application/pdf;base64,BB", "filename": "a.pdf" } },
        ] },
        { "role": "assistant", "content": "", "reasoning_content": "unsigned", "tool_calls": [ToolCall::new("fn.find:0", "find", "{oops")] },
        { "role": "tool", "tool_call_id": "fn.find:0", "content": "Error" },
    ]));
    assert_eq!(
        body(&connector(Anthropic), &messages, &[], json!({})).unwrap()["messages"],
        json!([
            { "role": "user", "content": [
                { "type": "image", "source": { "type": "base64", "media_type": "image/png", "data": "AA" } },
                { "type": "image", "source": { "type": "url", "url": "https://x.test/a.png" } },
                { "type": "document", "source": { "type": "base64", "media_type": "application/pdf", "data": "BB" }, "title": "a.pdf" },
            ] },
            { "role": "assistant", "content": [{ "type": "tool_use", "id": "fn_find_0", "name": "find", "input": {} }] },
            { "role": "user", "content": [{ "type": "tool_result", "tool_use_id": "fn_find_0", "content": "Error" }] },
        ])
    );
}

#[test]
fn the_default_limit_leaves_room_beside_thinking() {
    for (defaults, expected) in [
        (json!({}), 4096),
        (json!({ "max_tokens": 9 }), 9),
        (json!({ "thinking": { "type": "enabled", "budget_tokens": 10_000 } }), 14_096),
    ] {
        let connector = Connector { defaults: from(defaults), ..connector(Anthropic) };
        assert_eq!(body(&connector, &[], &[], json!({})).unwrap()["max_tokens"], expected);
    }
}

#[test]
fn stop_reasons_and_errors_are_mapped() {
    for (name, expected) in [
        ("end_turn", FinishReason::Stop),
        ("max_tokens", FinishReason::Length),
        ("refusal", FinishReason::ContentFilter),
    ] {
        assert_eq!(decode(Anthropic, &message(&[], name)).unwrap().finish_reason, expected);
    }
    let overloaded =
        named(json!({ "type": "error", "error": { "type": "overloaded_error", "message": "Overloaded" } }));
    assert!(decode(Anthropic, &message(&[overloaded], "end_turn")).unwrap_err().message.ends_with("Overloaded"));
}

#[test]
fn a_whole_message_works_in_place_of_a_stream() {
    let content = json!([{ "type": "text", "text": "Looking." }, { "type": "tool_use", "id": "t1", "name": "find", "input": { "q": 1 } }]);
    let completion = decode(Anthropic, &json!({ "content": content, "stop_reason": "tool_use" }).to_string()).unwrap();
    assert_eq!(
        (&*completion.content, completion.tool_calls),
        ("Looking.", vec![ToolCall::new("t1", "find", "{\"q\":1}")])
    );
}
