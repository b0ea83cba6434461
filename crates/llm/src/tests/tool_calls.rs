//! Tool calls in the forms that servers stream them.

use std::collections::HashSet;

use yao_types::FinishReason;
use yao_types::Protocol::Openai;

use super::*;

/// An index, an id, a name and arguments. An index of -1 or a text of "-" is left out.
pub type Fragment<'a> = (i64, &'a str, &'a str, &'a str);

pub fn fragment((index, id, name, arguments): Fragment<'_>) -> String {
    let given = |text: &str| (text != "-").then(|| text.to_owned());
    let function = json!({ "name": given(name), "arguments": given(arguments) });
    delta(json!({ "tool_calls": [{ "index": (index >= 0).then_some(index), "id": given(id), "function": function }] }))
}

/// Also checks that the listener heard the same calls, and that their ids tell them apart.
pub fn assemble(offered: &[&str], wire: &str) -> Vec<String> {
    let (result, heard) = decode_reads(Openai, offered, &[wire.as_bytes(), finish("stop").as_bytes()]);
    let completion = result.unwrap();
    assert_eq!(completion.finish_reason, FinishReason::ToolCalls);
    assert_eq!(heard.calls, completion.tool_calls);
    let ids: HashSet<_> = completion.tool_calls.iter().map(|call| &call.id).filter(|id| !id.is_empty()).collect();
    assert_eq!(ids.len(), completion.tool_calls.len());
    completion.tool_calls.iter().map(|call| format!("{}{}", call.function.name, call.function.arguments)).collect()
}

#[track_caller]
fn check(fragments: &[Fragment<'_>], expected: &[&str]) {
    let wire: String = fragments.iter().copied().map(fragment).collect();
    assert_eq!(assemble(&["find", "find_all", "all", "ping"], &wire), expected);
}

const A: &str = r#"{"a":1}"#;
const B: &str = r#"{"b":2}"#;
const FIND_A: &str = r#"find{"a":1}"#;
const FIND_B: &str = r#"find{"b":2}"#;

#[test]
fn calls_may_interleave() {
    check(
        &[(0, "x", "find", ""), (1, "y", "find", "{\"b"), (0, "-", "-", A), (1, "-", "-", "\":2}")],
        &[FIND_A, FIND_B],
    );
}

#[test]
fn the_index_may_be_missing_or_reused() {
    check(&[(-1, "x", "find", "{\"a"), (-1, "-", "-", "\":1}"), (-1, "y", "find", B)], &[FIND_A, FIND_B]);
    check(&[(0, "x", "find", A), (0, "y", "find", ""), (0, "-", "-", B)], &[FIND_A, FIND_B]);
    check(&[(0, "x", "find", ""), (0, "y", "find", ""), (0, "x", "-", A), (0, "y", "-", B)], &[FIND_A, FIND_B]);
    check(&[(0, "x", "find", "{\"a"), (1, "x", "-", "\":1}")], &[FIND_A]);
}

#[test]
fn the_id_may_be_missing_empty_late_shared_or_ever_new() {
    check(&[(0, "-", "find", A), (1, "", "find", B)], &[FIND_A, FIND_B]);
    check(&[(0, "x", "find", "{\"a"), (0, "", "", "\":1}")], &[FIND_A]);
    check(&[(0, "-", "find", ""), (0, "x", "-", A)], &[FIND_A]);
    check(&[(0, "x", "find", A), (1, "x", "find", B)], &[FIND_A, FIND_B]);
    check(&[(0, "x", "find", ""), (0, "y", "-", "{\"a"), (0, "z", "find", "\":1}")], &[FIND_A]);
}

#[test]
fn calls_with_neither_index_nor_id_are_told_apart() {
    check(&[(-1, "-", "find", A), (-1, "-", "find", B)], &[FIND_A, FIND_B]);
    check(&[(-1, "-", "find", A), (-1, "-", "find", ""), (-1, "-", "-", B)], &[FIND_A, FIND_B]);
    check(&[(-1, "-", "ping", ""), (-1, "-", "find", A)], &["ping{}", FIND_A]);
}

#[test]
fn the_name_may_be_resent_or_split() {
    check(&[(0, "x", "find", "{\"a"), (0, "-", "find", "\":1}"), (0, "-", "find", "")], &[FIND_A]);
    check(&[(0, "x", "fi", "-"), (0, "-", "nd", "-"), (0, "-", "-", A)], &[FIND_A]);
    check(&[(0, "x", "fi", "-"), (0, "-", "find", A)], &[FIND_A]);
    check(&[(0, "x", "find", "-"), (0, "-", "_al", "-"), (0, "-", "l", "-")], &["find_all{}"]);
    check(&[(0, "x", "-", "{\"a"), (0, "-", "find", "\":1}")], &[FIND_A]);
}

#[test]
fn arguments_may_be_empty_repeated_or_garbled() {
    check(&[(0, "x", "ping", ""), (1, "y", "ping", "-")], &["ping{}", "ping{}"]);
    check(&[(0, "x", "find", "{}"), (0, "-", "-", A)], &[FIND_A]);
    check(&[(0, "x", "find", A), (0, "x", "find", A)], &[FIND_A]);
    check(&[(0, "x", "find", "{oops")], &["find{oops"]);
    let parsed = json!({ "tool_calls": [{ "function": { "name": "find", "arguments": { "a": 1 } } }] });
    assert_eq!(assemble(&[], &delta(parsed)), [FIND_A]);
}

#[test]
fn a_reply_that_was_stopped_has_no_calls_though_they_look_whole() {
    for (ending, expected) in [
        (finish("length"), FinishReason::Length),
        (finish("length") + &finish("tool_calls"), FinishReason::Length),
        (finish("content_filter: PROHIBITED_CONTENT"), FinishReason::ContentFilter),
    ] {
        let completion = decode(Openai, &(fragment((0, "x", "find", A)) + &ending)).unwrap();
        assert_eq!((completion.tool_calls, completion.finish_reason), (vec![], expected));
    }
}

#[test]
fn half_an_emoji_in_arguments_is_replaced_and_a_split_one_is_joined() {
    let wire = fragment((0, "a", "find", r#"{"q":"\ud83d @"#)).replace('@', r"\ud83c")
        + &fragment((0, "-", "-", r#"@"}"#)).replace('@', r"\udf75")
        + &finish("tool_calls");
    let calls = decode(Protocol::Openai, &wire).unwrap().tool_calls;
    assert_eq!(serde_json::from_str::<Value>(&calls[0].function.arguments).unwrap(), json!({ "q": "\u{fffd} 🍵" }));
}
