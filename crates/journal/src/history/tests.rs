use proptest::prelude::*;
use yao_types::{Message, Role, ToolCall};

use super::join::History;
use super::rows::rows_of;
use crate::seeded;

/// `u:hi` is a user's message; `s:`, `a:` likewise; `c:1` calls a tool and `t:1` is its result.
fn chat(script: &str) -> Vec<Message> {
    let message = |word: &str| match word.split_once(':').unwrap() {
        ("s", text) => Message::system(text),
        ("u", text) => Message::user(text),
        ("a", text) => Message::assistant(text.replace('+', "\n\n")),
        ("c", id) => {
            Message { role: Role::Assistant, tool_calls: vec![ToolCall::new(id, "f", "{}")], ..Message::default() }
        }
        (_, id) => Message::tool(id, "result"),
    };
    script.split_whitespace().map(message).collect()
}

fn stored(messages: &[Message], window: usize) -> History {
    let rows = rows_of(messages);
    let newest = rows.iter().skip(rows.len().saturating_sub(window));
    History::from_rows(newest.map(|row| (row.kind.clone(), row.props.clone(), row.role.clone())).collect(), window)
}

#[track_caller]
fn check(history: &str, window: usize, input: &str, conversation: &str) {
    assert_eq!(stored(&chat(history), window).join(chat(input)).conversation, chat(conversation));
}

#[test]
fn system_messages_go_in_front_and_take_no_part() {
    check("u:1 a:2", 9, "s:x u:1 s:y a:2 u:3", "s:x s:y u:1 a:2 u:3");
    check("u:1 a:2", 9, "s:x u:3", "s:x u:1 a:2 u:3");
}

#[test]
fn a_client_echoes_an_answer_as_one_text_without_the_hosts_tools() {
    check("u:1 c:7 t:7 a:x a:y", 9, "u:1 a:x+y u:2", "u:1 c:7 t:7 a:x a:y u:2");
}

#[test]
fn a_clients_tool_result_joins_its_call() {
    check("u:1 c:7", 9, "u:1 c:7 t:7", "u:1 c:7 t:7");
    check("u:1 c:7", 9, "t:7", "u:1 c:7 t:7");
    check("u:1 c:7 t:7 c:8", 9, "u:1 c:7 t:7 c:8 t:8", "u:1 c:7 t:7 c:8 t:8");
}

#[test]
fn an_echoed_image_is_no_difference() {
    check("u:1 a:x", 9, "u:1 a:![cat](cat.png)+x u:2", "u:1 a:x u:2");
}

#[test]
fn an_answer_that_fills_the_window_still_overlaps() {
    check("u:1 a:x a:y a:z", 2, "u:1 a:x+y+z u:2", "a:y a:z u:2");
    check("u:1 c:7 t:7 c:8 t:8 c:9", 3, "u:1 c:7 t:7 c:8 t:8 c:9 t:9", "c:8 t:8 c:9 t:9");
}

#[test]
fn calls_and_results_stay_or_go_together() {
    check("u:1 c:7 t:7 a:2", 2, "u:3", "a:2 u:3");
    check("u:1 c:7", 9, "u:2", "u:1 u:2");
}

#[test]
fn a_result_follows_its_call_whatever_was_sent_between_them() {
    check("u:1 c:7 a:x t:7 a:y", 9, "u:2", "u:1 c:7 t:7 a:x a:y u:2");
    check("u:1 c:7 a:x", 9, "t:7", "u:1 c:7 t:7 a:x");
    check("u:1 c:7 u:2 c:7 a:x t:7", 9, "u:3", "u:1 u:2 c:7 t:7 a:x u:3");
    assert_eq!(stored(&chat("u:1 c:7 a:x"), 9).join(chat("t:7 u:2")).new_messages(), chat("t:7 u:2"));
}

#[test]
fn only_an_unanswered_question_is_a_retry() {
    check("u:1", 9, "u:1", "u:1");
    check("u:1 a:2", 9, "u:1", "u:1 a:2 u:1");
    check("u:1 c:7 t:7", 9, "u:1", "u:1 c:7 t:7 u:1");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_tail_of_the_transcript_adds_only_the_new_message(
        exchanges in prop::collection::vec(("[xy]", "[xy]"), 1..12),
        resent in 0..24_usize,
        window in 1..30_usize,
    ) {
        let past: String = exchanges.iter().map(|(asked, answered)| format!("u:{asked} a:{answered} ")).collect();
        let (past, question) = (chat(&past), chat("u:x"));
        let history = stored(&past, window);
        let joined = history.join([&past[past.len().saturating_sub(resent)..], &question].concat());
        prop_assert_eq!(&joined.new_messages(), &question);
        prop_assert_eq!(joined.conversation, [history.messages, question].concat());
    }
}
