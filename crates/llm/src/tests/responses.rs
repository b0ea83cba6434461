//! The Responses API's requests and streams.

use yao_types::{Api, FinishReason};

use super::*;

fn responding() -> Connector {
    Connector { api: Some(Api::Responses), ..connector(Protocol::Openai) }
}

fn read(wire: &str) -> Result<Completion> {
    decode_route(Route::Responses, &[], &[wire.as_bytes()]).0
}

fn streamed(items: &[Value]) -> String {
    let events = items.iter().enumerate().flat_map(|(index, item)| {
        let (kind, text) = match item["type"].as_str().unwrap() {
            "message" => ("output_text", &item["content"][0]["text"]),
            "reasoning" => ("reasoning_summary_text", &item["summary"][0]["text"]),
            _ => ("function_call_arguments", &item["arguments"]),
        };
        let opened = json!({ "type": item["type"], "call_id": item["call_id"], "name": item["name"] });
        [
            json!({ "type": "response.output_item.added", "output_index": index, "item": opened }),
            json!({ "type": format!("response.{kind}.delta"), "output_index": index, "delta": text }),
            json!({ "type": "response.novelty.delta", "delta": { "unknown": true } }),
            json!({ "type": "response.output_item.done", "output_index": index, "item": item }),
        ]
    });
    events.map(event).collect()
}

fn end(status: &str, response: Value) -> String {
    event(json!({ "type": format!("response.{status}"), "response": response }))
}

pub fn reply(items: &[Value]) -> String {
    let usage = json!({ "input_tokens": 7, "output_tokens": 3, "output_tokens_details": { "reasoning_tokens": 2 } });
    streamed(items) + &end("completed", json!({ "output": items, "usage": usage }))
}

fn round(sealed: Option<&str>) -> [Value; 3] {
    [
        json!({ "type": "reasoning", "id": "rs", "summary": [{ "text": "hm" }], "encrypted_content": sealed }),
        json!({ "type": "message", "id": "msg", "role": "assistant", "phase": "commentary", "content": [{ "type": "output_text", "text": "Looking." }] }),
        json!({ "type": "function_call", "id": "fc", "call_id": "c1", "name": "find", "arguments": "{\"q\":1}" }),
    ]
}

#[test]
fn a_stream_or_a_whole_response_gives_thinking_text_and_calls() {
    let items = round(Some("sealed"));
    for wire in [reply(&items), json!({ "status": "completed", "output": items }).to_string()] {
        let (completion, heard) = decode_route(Route::Responses, &[], &[wire.as_bytes()]);
        let calls = vec![ToolCall::new("c1", "find", "{\"q\":1}")];
        assert_eq!(completion.unwrap().tool_calls, calls);
        assert_eq!(heard, Heard { text: vec!["Looking.".into()], thinking: "hm".into(), calls });
    }
    let usage = json!({ "prompt_tokens": 7, "completion_tokens": 3, "total_tokens": 10, "completion_tokens_details": { "reasoning_tokens": 2 } });
    assert_eq!(read(&reply(&items)).unwrap().usage, from(usage));
}

#[test]
fn items_go_back_as_they_came_and_without_ids_where_their_reasoning_cannot() {
    let input = |message: Message| body(&responding(), &[message], &[], json!({})).unwrap()["input"].clone();
    let sealed = read(&reply(&round(Some("sealed")))).unwrap();
    assert_eq!(input(sealed.to_message()), json!(round(Some("sealed"))));

    let [_, mut message, mut call] = round(None);
    for item in [&mut message, &mut call] {
        item.as_object_mut().unwrap().shift_remove("id");
    }
    assert_eq!(input(read(&reply(&round(None))).unwrap().to_message()), json!([message, call]));
    assert_eq!(
        input(Completion { content: "Changed.".into(), ..sealed }.to_message()),
        json!([{ "type": "message", "role": "assistant", "content": "Changed." }, call])
    );
}

#[test]
fn other_routes_get_none_of_its_items() {
    let messages = [read(&reply(&round(Some("sealed")))).unwrap().to_message()];
    for protocol in [Protocol::Openai, Protocol::Anthropic] {
        let sent = body(&connector(protocol), &messages, &[], json!({})).unwrap().to_string();
        assert!(sent.contains("Looking.") && !sent.contains("sealed"), "{sent}");
    }
}

#[test]
fn a_request_is_sent_in_its_own_form() {
    let messages: Vec<Message> = from(json!([
        { "role": "system", "content": "Be brief." },
        { "role": "user", "content": [
            { "type": "text", "text": "Look." },
            { "type": "image_url", "image_url": { "url": "https://x.test/a.png" } },
            { "type": "file", "file": { "url": "data:application/pdf;base64,AA", "filename": "a.pdf" } },
        ] },
        { "role": "assistant", "content": [{ "type": "text", "text": "Yes." }], "tool_calls": [ToolCall::new("c1", "find", "{oops")] },
        { "role": "tool", "tool_call_id": "c1", "content": "found" },
    ]));
    let sampling = json!({
        "max_tokens": 90, "reasoning_effort": "low", "stop": "x", "seed": 1, "presence_penalty": 1,
        "tool_choice": { "type": "function", "function": { "name": "find" } },
        "response_format": { "type": "json_schema", "json_schema": { "name": "n", "schema": {}, "strict": true } },
    });
    let defaults = json!({ "max_output_tokens": 5, "reasoning": { "summary": "auto" }, "stream_options": { "include_usage": true } });
    assert_eq!(
        body(&Connector { defaults: from(defaults), ..responding() }, &messages, &tools(&["find"]), sampling).unwrap(),
        json!({
            "model": "small",
            "stream": true,
            "store": false,
            "include": ["reasoning.encrypted_content"],
            "max_output_tokens": 90,
            "reasoning": { "summary": "auto", "effort": "low" },
            "text": { "format": { "type": "json_schema", "name": "n", "schema": {}, "strict": true } },
            "tool_choice": { "type": "function", "name": "find" },
            "tools": [{ "type": "function", "name": "find", "parameters": { "type": "object", "properties": {} }, "strict": false }],
            "input": [
                { "type": "message", "role": "system", "content": "Be brief." },
                { "type": "message", "role": "user", "content": [
                    { "type": "input_text", "text": "Look." },
                    { "type": "input_image", "image_url": "https://x.test/a.png", "detail": "auto" },
                    { "type": "input_file", "file_data": "data:application/pdf;base64,AA", "filename": "a.pdf" },
                ] },
                { "type": "message", "role": "assistant", "content": [{ "type": "output_text", "text": "Yes." }] },
                { "type": "function_call", "call_id": "c1", "name": "find", "arguments": "{}" },
                { "type": "function_call_output", "call_id": "c1", "output": "found" },
            ],
        })
    );
}

#[test]
fn a_stream_that_ends_badly_has_no_calls() {
    let start = streamed(&round(None));
    for (reason, expected) in
        [("max_output_tokens", FinishReason::Length), ("content_filter", FinishReason::ContentFilter)]
    {
        let completion =
            read(&(start.clone() + &end("incomplete", json!({ "incomplete_details": { "reason": reason } })))).unwrap();
        assert_eq!((completion.finish_reason, completion.tool_calls), (expected, vec![]));
    }
    for (ending, words) in [
        (end("failed", json!({ "error": { "code": "server_error", "message": "It broke." } })), "It broke."),
        (event(json!({ "type": "error", "message": "It broke." })), "It broke."),
        (DONE.into(), "ended before"),
        (String::new(), "ended before"),
    ] {
        assert!(read(&(start.clone() + &ending)).unwrap_err().message.contains(words), "{ending}");
    }
}
