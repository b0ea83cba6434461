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
            "tools": [{ "name": "find", "input_schema": { "type": "object", "properties": {} } }],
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

#[test]
fn blocks_go_back_in_their_order_with_the_text_that_a_hook_left() {
    let thought = |index, signature| {
        let signature = json!({ "type": "signature_delta", "signature": signature });
        block(index, json!({ "type": "thinking", "thinking": "" }), [signature])
    };
    let text = |index, text| block(index, json!({ "type": "text", "text": "" }), [json!({ "text": text })]);
    let call = |index, id| tool_block(index, "tool_use", id, &[]);
    let blocks = [thought(0, "s1"), text(1, "One. "), call(2, "t1"), thought(3, "s2"), text(4, "Two."), call(5, "t2")];
    let reply = decode(Anthropic, &message(&blocks, "tool_use")).unwrap();
    let sent = |content: &str| {
        let messages = [Completion { content: content.into(), ..reply.clone() }.to_message()];
        let body = body(&connector(Anthropic), &messages, &[], json!({})).unwrap();
        let name = |block: &Value| ["signature", "text", "id"].iter().find_map(|key| block.get(key)).cloned();
        Value::from_iter(body["messages"][0]["content"].as_array().unwrap().iter().filter_map(name))
    };
    assert_eq!(sent("One. Two."), json!(["s1", "One. ", "t1", "s2", "Two.", "t2"]));
    assert_eq!(sent("Hidden."), json!(["s1", "Hidden.", "t1", "s2", "t2"]));
}

#[test]
fn call_ids_are_unique_and_each_result_keeps_its_call() {
    let round = |ids: &[&str]| {
        let tool_calls = ids.iter().map(|id| ToolCall::new(*id, "find", "{}")).collect();
        let results = ids.iter().rev().map(|id| Message::tool(*id, "found"));
        Vec::from_iter([Message { tool_calls, ..Message::assistant("") }].into_iter().chain(results))
    };
    let messages = [round(&["a.0", "a:0"]), round(&["a.0"]), round(&["a_0_2", ""])].concat();
    let sent = body(&connector(Anthropic), &messages, &[], json!({})).unwrap();
    let blocks = sent["messages"].as_array().unwrap().iter().flat_map(|turn| turn["content"].as_array().unwrap());
    assert_eq!(
        Value::from_iter(blocks.map(|block| block.get("id").unwrap_or(&block["tool_use_id"]).clone())),
        json!(["a_0", "a_0_2", "a_0_2", "a_0", "a_0_3", "a_0_3", "a_0_2_2", "call", "call", "a_0_2_2"])
    );
}

#[test]
fn the_cache_is_marked_where_a_later_request_will_read_it() {
    let (messages, sampling, find) =
        ([Message::system("S"), Message::user("q")], Sampling::default(), tools(&["find"]));
    let marked = |text| json!([{ "type": "text", "text": text, "cache_control": { "type": "ephemeral" } }]);
    let lone = ChatRequest::new(&messages, &[], &sampling);
    for (defaults, request, system, last) in [
        (json!({}), lone, marked("S"), json!("q")),
        (json!({}), ChatRequest { will_be_continued: true, ..lone }, marked("S"), marked("q")),
        (json!({}), ChatRequest { tools: &find, ..lone }, marked("S"), marked("q")),
        (json!({ "cache_control": null }), ChatRequest { tools: &find, ..lone }, json!("S"), json!("q")),
    ] {
        let connector = Connector { defaults: from(defaults), ..connector(Anthropic) };
        let sent = crate::body::mended(&connector, &request, &Mends::default()).unwrap();
        let sent: Value = serde_json::from_slice(&sent).unwrap();
        assert_eq!(
            (&sent["system"], &sent["messages"][0]["content"], sent.get("cache_control")),
            (&system, &last, None)
        );
    }
}

#[test]
fn formats_and_effort_are_translated() {
    let connector =
        Connector { defaults: from(json!({ "output_config": { "effort": "max" } })), ..connector(Anthropic) };
    let schema = json!({ "type": "object", "required": ["minimum"], "$defs": { "Note": { "type": "object" } }, "properties": {
        "minimum": { "type": "integer", "minimum": 1, "description": "Cups." },
        "note": { "oneOf": [{ "$ref": "#/$defs/Note" }, { "type": "string", "format": "date", "maxLength": 10 }] },
    } });
    let format = json!({ "type": "json_schema", "json_schema": { "name": "n", "schema": schema } });
    let sent = body(&connector, &[], &[], json!({ "response_format": format })).unwrap();
    let closed = json!({
        "type": "object",
        "required": ["minimum"],
        "additionalProperties": false,
        "$defs": { "Note": { "type": "object", "properties": {}, "additionalProperties": false } },
        "properties": {
            "minimum": { "type": "integer", "description": "Cups.\n\n{minimum: 1}" },
            "note": { "anyOf": [{ "$ref": "#/$defs/Note" }, { "type": "string", "format": "date", "description": "{maxLength: 10}" }] },
        },
    });
    assert_eq!(
        sent["output_config"],
        json!({ "effort": "max", "format": { "type": "json_schema", "schema": closed } })
    );

    let sampling = json!({ "response_format": { "type": "json_object" }, "reasoning_effort": "minimal" });
    let sent = body(&connector, &[Message::system("S")], &[], sampling).unwrap();
    assert_eq!(sent["system"], "S\n\nAnswer with one JSON object and nothing else.");
    assert_eq!(sent["output_config"], json!({ "effort": "low" }));
}

#[test]
fn a_reply_that_was_stopped_has_no_calls() {
    let stopped = |reason| decode(Anthropic, &message(&[tool_block(0, "tool_use", "t1", &["{\"q\":1}"])], reason));
    for reason in ["max_tokens", "model_context_window_exceeded", "refusal"] {
        assert_eq!(stopped(reason).unwrap().tool_calls, []);
    }
    assert!(stopped("schema_enforcement_failed").unwrap_err().message.contains("schema_enforcement_failed"));
}
