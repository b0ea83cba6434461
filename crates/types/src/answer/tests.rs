use std::borrow::Cow;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::{Answer, Channel};
use crate::{Audience, Body, Branch, Chunk, RunEvent, Token, TokenKind};

#[derive(Debug, Clone)]
enum Step {
    Chunk(u32, Value),
    Token(u32, TokenKind, String, String),
    Start { branch: u32, parent: u32 },
    End(u32),
}

#[derive(Default)]
struct Folded {
    answer: Answer,
    content: String,
    reasoning: String,
}

impl Folded {
    fn of(steps: &[Step]) -> Self {
        let mut folded = Self::default();
        for step in steps {
            match step {
                Step::Chunk(branch, chunk) => {
                    let chunk: Chunk = serde_json::from_value(chunk.clone()).unwrap();
                    folded.push(*branch, Body::Chunk(Cow::Owned(chunk)));
                }
                Step::Token(branch, kind, message_id, text) => {
                    let token = Token {
                        kind: *kind,
                        text: text.into(),
                        chunk: 1,
                        message_id: message_id.into(),
                        thread_id: None,
                    };
                    folded.push(*branch, Body::Token(token));
                }
                Step::Start { branch, parent } => folded.push(*branch, Body::BranchStart { parent: Branch(*parent) }),
                Step::End(branch) => folded.push(*branch, Body::BranchEnd),
            }
        }
        folded
    }

    fn push(&mut self, branch: u32, body: Body<'_>) {
        let event = RunEvent { branch: Branch(branch), ..RunEvent::new(Audience::Answer, body) };
        self.answer.push(&event, &mut |piece| match piece.channel {
            Channel::Content => self.content.push_str(piece.text),
            Channel::Reasoning => self.reasoning.push_str(piece.text),
        });
    }

    fn ended(mut self) -> Self {
        self.push(0, Body::StreamEnd(Box::default()));
        self
    }
}

fn message(id: &str, kind: &str, props: Value) -> Step {
    Step::Chunk(0, json!({"type": kind, "message_id": id, "props": props}))
}

fn text(id: &str, content: &str) -> Step {
    message(id, "text", json!({"content": content}))
}

fn delta(id: &str, action: &str, content: &str) -> Step {
    let props = json!({"content": content});
    Step::Chunk(0, json!({"type": "text", "message_id": id, "props": props, "delta": true, "delta_action": action}))
}

fn token(branch: u32, text: &str) -> Step {
    Step::Token(branch, TokenKind::Text, format!("M{branch}"), text.into())
}

fn start(branch: u32, parent: u32) -> Step {
    Step::Start { branch, parent }
}

#[track_caller]
fn check(steps: &[Step], streamed: &str, unstreamed: &str) {
    let folded = Folded::of(steps).ended();
    assert_eq!((folded.content.as_str(), folded.answer.text().as_str()), (streamed, unstreamed));
}

#[track_caller]
fn check_both(steps: &[Step], expected: &str) {
    check(steps, expected, expected);
}

#[test]
fn messages_are_joined_by_a_blank_line_unless_the_first_ends_a_line() {
    check_both(&[text("a", "one"), text("b", ""), text("c", "two\n"), text("d", "three")], "one\n\ntwo\nthree");
}

#[test]
fn an_interrupted_message_goes_on_in_a_new_paragraph() {
    check_both(&[text("a", "one"), text("b", "two"), delta("a", "append", "three")], "one\n\ntwo\n\nthree");
}

#[test]
fn a_replacement_streams_its_suffix_or_a_new_paragraph() {
    check_both(&[text("a", "Tea"), delta("a", "replace", "Tea is"), delta("a", "append", " hot")], "Tea is hot");
    check(&[text("a", "1%"), delta("a", "replace", "Done"), delta("a", "append", "!")], "1%\n\nDone!", "Done!");
    check(&[text("a", "1%"), text("b", "x"), delta("a", "set", "é")], "1%\n\nx\n\né", "é\n\nx");
    check(&[text("a", "draft"), delta("a", "replace", ""), text("b", "x")], "draft\n\nx", "x");
}

#[test]
fn a_string_continues_thinking_but_turns_loading_into_text() {
    let thinking = message("a", "thinking", json!({"content": "Hm"}));
    let folded = Folded::of(&[thinking, delta("a", "append", "m"), message("b", "loading", json!({}))]);
    assert_eq!((folded.content.as_str(), folded.reasoning.as_str()), ("", "Hmm\n\nProcessing..."));
    check_both(&[message("b", "loading", json!({})), delta("b", "replace", "Found")], "Found");
}

#[test]
fn media_become_links_only_when_they_have_an_address() {
    let check_one = |kind, props, expected| check_both(&[message("a", kind, props)], expected);
    check_one("image", json!({"url": "a b.png", "alt": "x]"}), "![x\\]](a%20b.png)");
    check_one("audio", json!({"url": "a.mp3"}), "🔊 [Play Audio](a.mp3)");
    check_one("card", json!({"url": "/1"}), "📎 [View card](/1)");
    check_one("table", json!({"rows": []}), "");
    check_one("action", json!({"url": "/1"}), "");
    check_one("error", json!({"message": "Sold out"}), "Sold out");
}

#[test]
fn branches_speak_in_the_order_they_started() {
    let steps = [
        start(1, 0),
        start(2, 0),
        token(2, "b"),
        token(1, "a"),
        token(2, "b"),
        Step::End(2),
        token(1, "a"),
        Step::End(1),
    ];
    assert_eq!(Folded::of(&steps[..7]).content, "aa");
    assert_eq!(Folded::of(&steps[..7]).answer.text(), "aa\n\nbb");
    assert_eq!(Folded::of(&steps).content, "aa\n\nbb");
}

#[test]
fn a_parent_waits_only_for_a_child_that_has_spoken() {
    let steps = [start(1, 0), text("x", "before"), token(1, "a"), text("y", "during"), token(1, "a"), Step::End(1)];
    assert_eq!(Folded::of(&steps[..5]).content, "before\n\naa");
    assert_eq!(Folded::of(&steps).content, "before\n\naa\n\nduring");
}

fn any_step(actions: &'static [&'static str]) -> impl Strategy<Value = Step> {
    let (branch, id, words) = (0..5u32, "M[1-4]", "[aé🍵\n]{0,3}");
    let kind = prop::sample::select(&["text", "text", "thinking", "loading", "error", "image", "action"][..]);
    let action = prop::option::of(prop::sample::select(actions));
    let token_kind = prop::sample::select(&[TokenKind::Text, TokenKind::Thinking][..]);
    prop_oneof![
        4 => (branch.clone(), token_kind, id, words).prop_map(|(on, kind, id, text)| Step::Token(on, kind, id, text)),
        4 => (branch.clone(), kind, id, action, words).prop_map(|(on, kind, id, action, text)| {
            let (props, delta) = (json!({"content": text, "message": text, "url": text}), action.is_some());
            Step::Chunk(on, json!({"type": kind, "message_id": id, "props": props, "delta": delta, "delta_action": action}))
        }),
        2 => (1..5u32, branch).prop_map(|(branch, parent)| start(branch, parent)),
        1 => (1..5u32).prop_map(Step::End),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn streamed_and_unstreamed_text_agree_when_nothing_is_replaced(
        steps in prop::collection::vec(any_step(&["append"]), 0..40),
    ) {
        let folded = Folded::of(&steps);
        let before_the_end = folded.answer.text();
        let folded = folded.ended();
        prop_assert_eq!(&folded.content, &before_the_end);
        prop_assert_eq!(folded.content, folded.answer.text());
        prop_assert_eq!(folded.reasoning, folded.answer.reasoning());
    }

    #[test]
    fn no_token_is_lost_whatever_the_branches_do(
        mut steps in prop::collection::vec(any_step(&["append"]), 0..40),
    ) {
        steps.retain(|step| !matches!(step, Step::Chunk(..)));
        let sent = steps.iter().map(|step| if let Step::Token(.., text) = step { text.matches('a').count() } else { 0 });
        let folded = Folded::of(&steps).ended();
        prop_assert_eq!((folded.content + &folded.reasoning).matches('a').count(), sent.sum::<usize>());
    }

    #[test]
    fn replacing_never_makes_the_final_text_hold_more_than_was_streamed(
        steps in prop::collection::vec(any_step(&["append", "replace", "merge", "set"]), 0..40),
    ) {
        let folded = Folded::of(&steps).ended();
        prop_assert!(folded.answer.text().matches('🍵').count() <= folded.content.matches('🍵').count());
    }
}
