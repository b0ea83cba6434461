use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;
use serde_json::json;

use crate::stream::MOST_HELD;
use crate::{Pattern, Redaction, Redactor, Rule};

const CARD: (&str, &str) = (r"\b\d{16}\b", "[card]");

const RULES: &[(&str, &str)] = &[
    (r"\b\d{4}\b", "[pin]"),
    (r"\d+", "#"),
    (r"[a-z]+@[a-z]+\.c", "[mail]"),
    (r"(?i)ab|abc", ""),
    (r"(?s)<.*?>", "<>"),
    (r"(?m)^a.*$", "line"),
    (r"\bé+\b", "e"),
    (r"号(12){1,2}$", "end"),
    (r"\Ab", "B"),
    ("c", "[c]"),
];

fn rules(list: &[(&str, &str)]) -> Redaction {
    let rule = |(pattern, with): &(&str, &str)| Rule {
        pattern: Pattern::parse(pattern).unwrap(),
        with: (*with).into(),
        places: [true; 3],
    };
    Redaction::new(&Vec::from_iter(list.iter().map(rule))).unwrap()
}

fn streamed(redactor: &Redactor, text: &str, sizes: &[usize]) -> String {
    let (mut stream, mut all, mut rest) = (redactor.stream(), String::new(), text);
    for size in sizes.iter().cycle() {
        let (piece, more) = rest.split_at(rest.ceil_char_boundary(*size));
        all += stream.push(piece);
        rest = more;
        if rest.is_empty() {
            break;
        }
    }
    all + &stream.finish()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(15), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_split_gives_what_the_whole_text_does(
        first in subsequence(RULES, 1..4),
        second in subsequence(RULES, 0..3),
        texts in prop::collection::vec("(12|1234|ab|a@b\\.c|\\\\n|\\\\u53f7|[abcé号<>@. \n1]){0,16}", 10),
        sizes in prop::collection::vec(1..6_usize, 1..5),
    ) {
        let redactor = rules(&first).and(&rules(&second)).output;
        for text in texts {
            prop_assert_eq!(streamed(&redactor, &text, &sizes), redactor.text(&text));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(15), failure_persistence: None, cases: 24, ..Default::default() })]

    #[test]
    fn past_the_bound_any_split_still_gives_the_same(
        list in subsequence(&RULES[..6], 1..4),
        runs in prop::collection::vec((select(&["a", "1", "é", "<", ">", " ", "@b.c"][..]), select(&[1, 3000, 9000][..])), 1..6),
        sizes in prop::collection::vec(500..12_000_usize, 1..5),
    ) {
        let text: String = runs.iter().map(|(piece, count)| piece.repeat(*count)).collect();
        let redactor = rules(&list).output;
        prop_assert!(streamed(&redactor, &text, &sizes) == streamed(&redactor, &text, &[usize::MAX]));
    }
}

#[test]
fn only_what_could_become_a_match_is_held() {
    let mut stream = rules(&[CARD]).output.stream();
    assert_eq!(stream.push("Good morning, "), "Good morning, ");
    assert_eq!(stream.push("it is 41111111"), "it is ");
    assert_eq!(stream.push("11111111"), "");
    assert_eq!(stream.push(", or 42"), "[card], or ");
    assert_eq!(stream.finish(), "42");
}

#[test]
fn a_match_of_half_the_bound_is_found_after_any_undecided_text() {
    let redactor = rules(&[(r"(?s)<.*>", "[tag]"), (r"k-a+!", "[key]")]).output;
    let key = format!("k-{}!", "a".repeat(MOST_HELD / 2 - 3));
    for before in [10, MOST_HELD / 2 - 5, MOST_HELD / 2, MOST_HELD - 5] {
        let start = format!("<{}", " ".repeat(before));
        assert!(streamed(&redactor, &format!("{start}{key}."), &[100]) == format!("{start}[key]."));
    }
    let endless = format!("<{}", " ".repeat(10 * MOST_HELD));
    assert!(endless.len() - redactor.stream().push(&endless).len() < MOST_HELD);
}

#[test]
fn a_number_is_found_beside_chinese_and_a_word_of_any_script_has_its_boundaries() {
    let redactor = rules(&[CARD, (r"\bпароль\b", "[word]")]).input;
    assert_eq!(redactor.text("卡号4111111111111111。 пароль парольный"), "卡号[card]。 [word] парольный");
}

#[test]
fn a_replacement_is_not_replaced_again() {
    let redactor = rules(&[("secret", "[secret]")]).input;
    assert_eq!(redactor.text(&redactor.text("a secret")), "a [secret]");
}

#[test]
fn json_stays_json_and_its_escapes_hide_nothing() {
    let redactor = rules(&[CARD, (r#""pin": *"\w+""#, "?")]).tools;
    let text = r#"{"a": "no.\n4111111111111111", "n": 4111111111111111, "id": 12345678901234567890123, "pin": "x1"}"#;
    assert_eq!(
        redactor.json(text),
        r#"{"a": "no.\n[card]", "n": "[card]", "id": 12345678901234567890123, "pin": "?"}"#
    );

    let mut nested = json!([json!({ "a": "\t4111111111111111" }).to_string()]);
    assert!(redactor.value(&mut nested));
    assert_eq!(nested, json!([r#"{"a":"\t[card]"}"#]));
}

#[test]
fn a_match_across_quotes_takes_only_the_value() {
    let redactor = rules(&[(r"\S+@\S+", "[mail]")]).tools;
    assert_eq!(redactor.json(r#"{"id":7,"handle":"@bob","paid":true}"#), r#"{"id":7,"handle":"[mail]","paid":true}"#);
}

#[test]
fn an_escape_in_plain_text_is_a_word_boundary() {
    let text = r"Order {\n4111111111111111, \u53f74111111111111111, n4111111111111111";
    assert_eq!(rules(&[CARD]).input.text(text), r"Order {\n[card], \u53f7[card], n4111111111111111");
}

#[test]
fn a_pattern_that_cannot_work_says_why() {
    for (pattern, cause) in
        [("a(", "unclosed group"), (r"\d*", "empty text"), ("\u{8}x", "single quotes"), ("a(?=b)", "look-around")]
    {
        let error = Pattern::parse(pattern).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}
