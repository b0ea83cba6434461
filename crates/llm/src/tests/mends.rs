//! What is learned from a refusal, and what is not.

use yao_types::Api;
use yao_types::Protocol::{Anthropic, Openai};

use super::provider::{Provider, Response, ok, status};
use super::*;
use crate::Client;

fn refusal(message: &str, param: Option<&str>, code: Option<&str>) -> Response {
    status(400, &[], &json!({ "error": { "message": message, "param": param, "code": code } }).to_string())
}

fn says(message: &str) -> Response {
    refusal(message, None, None)
}

fn no_tools_here() -> Response {
    says("Function tools with reasoning_effort are not supported for small in /v1/chat/completions.")
}

async fn ask(client: &Client, connector: &Connector, messages: &Value, sampling: &Value) -> Result<Completion> {
    let (messages, sampling): (Vec<Message>, Sampling) = (from(messages.clone()), from(sampling.clone()));
    client.chat(connector, &ChatRequest::new(&messages, &tools(&["find"]), &sampling), &mut ()).await
}

/// Makes the same call twice, with no retries. Gives the last body, which must be what cured the first call.
async fn learned(connector: Connector, messages: Value, sampling: Value, refusals: &[Response]) -> Value {
    let success = ok(&if connector.protocol == Openai { answer("ok") } else { anthropic::text_then_call(&[]) });
    let provider = Provider::start([refusals, &[success.clone(), success]].concat()).await;
    let (client, connector) =
        (Client::default(), Connector { base_url: provider.url.clone(), attempts: 1, ..connector });
    for _ in 0..2 {
        ask(&client, &connector, &messages, &sampling).await.unwrap();
    }
    let received = provider.received();
    assert_eq!(received[refusals.len()].body, received[refusals.len() + 1].body);
    assert_eq!(client.mends(&Connector { model: "other".into(), ..connector }), [""; 0]);
    received[refusals.len()].body.clone()
}

#[tokio::test]
async fn unsupported_parameters_are_mended_one_by_one() {
    let extra = json!({ "detail": [{ "loc": ["body", "stream_options"], "msg": "Extra inputs are not permitted" }] });
    let refusals = [
        refusal("Use 'max_completion_tokens' instead.", Some("max_tokens"), Some("unsupported_parameter")),
        refusal("'temperature' does not support 0.2.", Some("temperature"), Some("unsupported_value")),
        ok(&event(
            json!({ "error": { "message": "Unsupported parameter: 'stop' is not supported with this model." } }),
        )),
        says("Unrecognized request argument supplied: top_k"),
        status(422, &[], &json!({ "message": extra }).to_string()),
        no_tools_here(),
    ];
    let connector = Connector { api: Some(Api::Chat), defaults: from(json!({ "top_k": 4 })), ..connector(Openai) };
    let sampling = json!({ "max_tokens": 9, "temperature": 0.2, "stop": "x", "seed": 1 });
    let mut sent = learned(connector, json!([]), sampling, &refusals).await;
    sent.as_object_mut().unwrap().retain(|key, _| !["model", "stream", "messages", "tools"].contains(&&**key));
    assert_eq!(sent, json!({ "max_completion_tokens": 9, "seed": 1, "reasoning_effort": "none" }));
}

#[tokio::test]
async fn claudes_refusals_are_mended_by_the_name_in_the_message() {
    let refusals = [
        says("`temperature` is deprecated for this model."),
        says(r#""thinking.type.enabled" is not supported for this model. Use "output_config.effort"."#),
        says(r#"tool_choice: type "tool" and "any" are not supported for this model."#),
        says("This model does not support the effort parameter."),
    ];
    let defaults = from(json!({ "thinking": { "type": "enabled", "budget_tokens": 1024 } }));
    let choice = json!({ "type": "function", "function": { "name": "find" } });
    let sampling = json!({ "temperature": 0.2, "tool_choice": choice, "reasoning_effort": "low" });
    let sent = learned(Connector { defaults, ..connector(Anthropic) }, json!([]), sampling, &refusals).await;
    assert_eq!(
        json!([sent["temperature"], sent["output_config"], sent["thinking"], sent["tool_choice"]]),
        json!([null, null, { "type": "adaptive" }, { "type": "auto" }])
    );
}

#[tokio::test]
async fn a_strict_template_gets_turns_that_alternate() {
    let turns = |turns: &[(&str, &str)]| {
        Value::from_iter(turns.iter().map(|(role, text)| json!({ "role": role, "content": text })))
    };
    let messages = turns(&[("system", "a"), ("assistant", "hi"), ("user", "b"), ("developer", "c"), ("user", "d")]);
    let gemma = status(500, &[], "Conversation roles must alternate user/assistant/user/assistant/...");
    let sent = learned(connector(Openai), messages, json!({}), &[gemma.clone(), gemma]).await;
    assert_eq!(sent["messages"], turns(&[("system", "a\n\nc"), ("user", ""), ("assistant", "hi"), ("user", "b\n\nd")]));
}

#[tokio::test]
async fn reasoning_is_filled_in_or_left_out_as_the_server_wants() {
    let messages =
        json!([{ "role": "assistant", "reasoning_content": "hm" }, { "role": "user" }, { "role": "assistant" }]);
    for (words, expected) in [
        ("The `reasoning_content` in the thinking mode must be passed back to the API.", json!(["hm", null, ""])),
        ("'messages.0' : property 'reasoning_content' is unsupported", json!([null, null, null])),
    ] {
        let sent = learned(connector(Openai), messages.clone(), json!({}), &[says(words)]).await;
        assert_eq!(Value::from_iter((0..3).map(|at| sent["messages"][at]["reasoning_content"].clone())), expected);
    }
}

#[tokio::test]
async fn earlier_reasoning_goes_in_the_field_that_the_server_uses() {
    let provider = Provider::start(vec![ok(&(delta(json!({ "reasoning": "hm" })) + &answer("ok"))); 2]).await;
    let (client, connector) = (Client::default(), provider.connector(Openai));
    let reply = ask(&client, &connector, &json!([]), &json!({})).await.unwrap();
    ask(&client, &connector, &json!([reply.to_message()]), &json!({})).await.unwrap();
    assert_eq!(
        provider.received()[1].body["messages"],
        json!([{ "role": "assistant", "content": "ok", "reasoning": "hm" }])
    );
}

#[tokio::test]
async fn a_gateway_with_no_responses_route_gets_no_effort() {
    let sent =
        learned(connector(Openai), json!([]), json!({}), &[no_tools_here(), status(404, &[], "Not Found")]).await;
    assert_eq!((&sent["reasoning_effort"], &sent["messages"]), (&json!("none"), &json!([])));
}

#[tokio::test]
async fn a_bad_value_or_a_part_that_was_not_sent_teaches_nothing() {
    let format = json!({ "type": "json_object" });
    let sampling = json!({ "temperature": 7, "reasoning_effort": "huge", "response_format": format });
    for refused in [
        refusal("Invalid 'temperature': expected a value <= 2.", Some("temperature"), Some("decimal_above_max_value")),
        refusal("'reasoning_effort' does not support 'huge'.", Some("reasoning_effort"), Some("unsupported_value")),
        refusal("Invalid value: 'temperature is not supported'.", Some("reasoning_effort"), Some("invalid_value")),
        refusal("'response_format' is not supported.", Some("response_format"), Some("unsupported_parameter")),
        says("temperature: range: 0..1"),
        says("`top_p` is deprecated for this model."),
        says("System message must be at the beginning."),
    ] {
        let provider = Provider::start([refused]).await;
        let (client, connector) = (Client::default(), provider.connector(Openai));
        let error = ask(&client, &connector, &json!([]), &sampling).await.unwrap_err();
        assert_eq!((error.fault, client.mends(&connector)), (Some(yao_types::ProviderFault::Refused), vec![]));
    }
}

#[tokio::test]
async fn a_mend_that_cures_nothing_is_not_kept() {
    let provider = Provider::start(vec![says("No such role: 'temperature is not supported'."); 2]).await;
    let (client, connector) = (Client::default(), provider.connector(Openai));
    ask(&client, &connector, &json!([]), &json!({ "temperature": 0.2 })).await.unwrap_err();
    assert_eq!(client.mends(&connector), [""; 0]);
}

#[tokio::test]
async fn stale_thinking_is_left_out_of_one_request_only() {
    let stale = says("messages.1.content.0: Invalid `signature` in `thinking` block.");
    let success = ok(&anthropic::text_then_call(&[]));
    let provider = Provider::start([stale, success.clone(), success]).await;
    let (client, connector) = (Client::default(), provider.connector(Anthropic));
    let messages = json!([decode(Anthropic, &anthropic::thoughtful_call()).unwrap().to_message()]);
    for _ in 0..2 {
        ask(&client, &connector, &messages, &json!({})).await.unwrap();
    }
    let firsts = provider.received().into_iter().map(|sent| sent.body["messages"][0]["content"][0]["type"].clone());
    assert_eq!(Value::from_iter(firsts), json!(["thinking", "tool_use", "thinking"]));
}
