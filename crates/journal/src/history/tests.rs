use proptest::prelude::*;
use yao_types::{Attachment, Message, PastRow, Role, ToolCall};

use super::rows::rows_of;
use super::{Continuation, Held, History, HistoryReader, Window};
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

fn past_rows(messages: &[Message]) -> Vec<PastRow> {
    (1..).zip(rows_of(messages)).map(|(id, row)| PastRow { id, parent: id - 1, row, ..PastRow::default() }).collect()
}

fn stored(messages: &[Message], window: usize) -> History {
    let held = Held { rows: &past_rows(messages), window: Window::Exactly(window), window_start: 0 };
    Continuation::at_end(held, &[]).history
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

#[test]
fn a_result_for_a_call_whose_id_came_before_is_new() {
    check("u:1 c:0 t:0 c:0", 9, "u:1 c:0 t:0 c:0 t:0", "u:1 c:0 t:0 c:0 t:0");
    check("u:1 c:0 t:0 c:0", 9, "t:0", "u:1 c:0 t:0 c:0 t:0");
    check("u:1 c:0 t:0 c:0 t:0", 9, "u:1 c:0 t:0 c:0 t:0", "u:1 c:0 t:0 c:0 t:0");
}

#[test]
fn a_window_in_steps_holds_20_to_40_and_seldom_moves() {
    let (rows, mut start, mut moves) = (past_rows(&chat(&"u:x a:y ".repeat(100))), 0, 0);
    for stored in (0..=200).step_by(2) {
        let branch = Vec::from_iter(&rows[stored.max(Window::InSteps.reach()) - Window::InSteps.reach()..stored]);
        let cut = Window::InSteps.cut(&branch, start);
        assert!((stored.min(20)..=40).contains(&cut.rows.len()), "{} of {stored}", cut.rows.len());
        assert_eq!(cut.truncated, cut.rows.len() < stored);
        moves += usize::from(cut.moved_to.is_some());
        start = cut.moved_to.unwrap_or(start);
    }
    assert_eq!(moves, 8);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_front_end_gets_what_it_sent_and_nothing_is_stored_twice(
        requests in prop::collection::vec(prop::collection::vec("[xy]", 0..4), 1..12),
    ) {
        let mut rows: Vec<PastRow> = Vec::new();
        for (request, questions) in requests.iter().enumerate() {
            let input = chat(&(questions.iter().map(|asked| format!("u:{asked} a:{asked}! ")).collect::<String>() + "u:x"));
            let continuation = Continuation::of_client(&rows, &input, true);
            let joined = continuation.history.begin(input.clone());
            prop_assert_eq!(&joined.conversation, &input);

            let Attachment::After(mut parent) = continuation.conclude(&mut HistoryReader::default().take()).attachment else {
                panic!("a streamed request becomes current");
            };
            for row in rows_of(&joined.new_messages()) {
                prop_assert!(!rows.iter().any(|past| past.parent == parent && past.row.props == row.props));
                let id = rows.len() as i64 + 1;
                rows.push(PastRow { id, parent, request_id: request.to_string(), row, ..PastRow::default() });
                parent = id;
            }
        }
    }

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
