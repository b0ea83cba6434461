//! The body that an OpenAI-compatible server gets.

use yao_types::Capabilities;
use yao_types::Protocol::Openai;

use super::*;

/// Compares the keys that are not in every request.
#[track_caller]
fn check(connector: Connector, sampling: Value, expected: Value) {
    let mut sent = body(&connector, &[], &[], sampling).unwrap();
    sent.as_object_mut().unwrap().retain(|key, _| !["model", "messages", "stream", "stream_options"].contains(&&**key));
    assert_eq!(sent, expected);
}

fn with_defaults(defaults: Value) -> Connector {
    Connector { defaults: from(defaults), ..connector(Openai) }
}

#[test]
fn a_tool_round_is_sent_whole() {
    let call =
        |arguments| json!([{ "id": "a", "type": "function", "function": { "name": "find", "arguments": arguments } }]);
    let image = json!({ "type": "image_url", "image_url": { "url": "data:image/png;base64,AA", "detail": "low" } });
    let messages: Vec<Message> = from(json!([
        { "role": "system", "content": "Be brief.", "name": "policy" },
        { "role": "user", "content": [image, { "type": "file", "file": { "url": "data:application/pdf;base64,AA", "filename": "a.pdf" } }] },
        { "role": "assistant", "tool_calls": call("{oops"), "reasoning_blocks": [{ "type": "thinking", "signature": "not ours" }] },
        { "role": "tool", "tool_call_id": "a" },
    ]));
    assert_eq!(
        body(&connector(Openai), &messages, &tools(&["find"]), json!({ "temperature": 0.2, "tool_choice": "auto" }))
            .unwrap(),
        json!({
            "model": "small",
            "stream": true,
            "stream_options": { "include_usage": true },
            "temperature": 0.2,
            "tool_choice": "auto",
            "tools": [{ "type": "function", "function": { "name": "find" } }],
            "messages": [
                { "role": "system", "content": "Be brief.", "name": "policy" },
                { "role": "user", "content": [image, { "type": "file", "file": { "file_data": "data:application/pdf;base64,AA", "filename": "a.pdf" } }] },
                { "role": "assistant", "content": null, "tool_calls": call("{}") },
                { "role": "tool", "content": "", "tool_call_id": "a" },
            ],
        })
    );
}

#[test]
fn the_call_beats_the_connector_and_raw_beats_both() {
    let connector = with_defaults(json!({ "temperature": 0.9, "top_p": 0.5, "seed": 1, "min_p": 1 }));
    let connector = Connector { raw: from(json!({ "seed": 3, "top_k": 4 })), ..connector };
    check(
        connector,
        json!({ "temperature": 0.1, "seed": 2 }),
        json!({ "temperature": 0.1, "top_p": 0.5, "seed": 3, "min_p": 1, "top_k": 4 }),
    );
}

#[test]
fn the_token_limit_has_one_name_its_authors() {
    let connector = || with_defaults(json!({ "max_tokens": 9 }));
    check(connector(), json!({}), json!({ "max_tokens": 9 }));
    check(connector(), json!({ "max_completion_tokens": 5 }), json!({ "max_completion_tokens": 5 }));
    check(connector(), json!({ "max_tokens": 4, "max_completion_tokens": 5 }), json!({ "max_completion_tokens": 5 }));
    check(with_defaults(json!({ "max_completion_tokens": 9 })), json!({ "max_tokens": 4 }), json!({ "max_tokens": 4 }));
}

#[test]
fn supported_params_hold_back_and_clamp_only_the_connectors_values() {
    let rules = json!({ "top_k": null, "max_tokens": { "max": 100 }, "temperature": { "min": 0.5 }, "mode": { "allowed_values": ["fast"] } });
    let defaults = json!({ "top_k": 4, "max_tokens": 900, "temperature": 0, "mode": "slow", "top_p": 1 });
    let connector = Connector { supported_params: from(rules), ..with_defaults(defaults) };
    check(connector.clone(), json!({}), json!({ "top_k": 4, "max_tokens": 100, "temperature": 0.5, "mode": "fast" }));
    check(
        connector,
        json!({ "max_tokens": 900 }),
        json!({ "top_k": 4, "max_tokens": 900, "temperature": 0.5, "mode": "fast" }),
    );
}

#[test]
fn capabilities_hold_back_what_a_model_lacks() {
    let all = Capabilities::UNDECLARED;
    let able = |capabilities| Connector { capabilities, ..connector(Openai) };
    let sampling = json!({ "temperature": 0.2, "max_tokens": 900, "reasoning_effort": "low" });
    check(
        able(Capabilities { temperature_adjustable: false, max_output_tokens: Some(100), ..all }),
        sampling.clone(),
        json!({ "temperature": 1, "max_tokens": 100, "reasoning_effort": "low" }),
    );
    check(
        able(Capabilities { temperature_adjustable: false, reasoning: false, ..all }),
        sampling,
        json!({ "temperature": 0.2, "max_tokens": 900 }),
    );
    let text = json!({ "type": "text", "text": "hi" });
    let heard = from(
        json!({ "role": "user", "content": [text, { "type": "input_audio", "input_audio": { "data": "AA", "format": "wav" } }] }),
    );
    let connector = able(Capabilities { tool_calls: false, audio: false, ..all });
    let sent = body(&connector, &[heard], &tools(&["find"]), json!({ "tool_choice": "auto" })).unwrap();
    assert_eq!(
        (sent.get("tools"), sent.get("tool_choice"), &sent["messages"][0]["content"]),
        (None, None, &json!([text]))
    );
}

#[test]
fn a_connector_can_turn_stream_options_off() {
    let sent = body(&with_defaults(json!({ "stream_options": null })), &[], &[], json!({})).unwrap();
    assert_eq!(sent, json!({ "model": "small", "stream": true, "messages": [] }));
}

#[test]
fn a_file_that_cannot_be_sent_is_an_error_that_names_it() {
    let message = || {
        from(
            json!({ "role": "user", "content": [{ "type": "file", "file": { "url": "__uploads://1", "filename": "plan.docx" } }] }),
        )
    };
    for protocol in [Openai, Protocol::Anthropic] {
        assert!(body(&connector(protocol), &[message()], &[], json!({})).unwrap_err().message.contains("plan.docx"));
    }
}
