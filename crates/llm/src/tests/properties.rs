//! Seeded, so that a failure repeats.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::tool_calls::{assemble, fragment};
use super::*;

const NAMES: &[&str] = &["find", "book_table", "shop__order"];

fn cut<'a>(bytes: &'a [u8], cuts: &[Index]) -> Vec<&'a [u8]> {
    let mut edges: Vec<_> = cuts.iter().map(|cut| cut.index(bytes.len() + 1)).chain([0, bytes.len()]).collect();
    edges.sort_unstable();
    edges.windows(2).map(|edge| &bytes[edge[0]..edge[1]]).collect()
}

fn stream(protocol: Protocol, tokens: &[String]) -> String {
    match protocol {
        Protocol::Anthropic => anthropic::text_then_call(tokens),
        Protocol::Openai => {
            let text: String = tokens.iter().map(|token| say(token) + ": ping\n\n").collect();
            [&text, &fragment((0, "x", "find", "{\"é")), &fragment((0, "-", "-", "\":1}")), &finish("stop"), DONE]
                .concat()
        }
    }
}

fn timeless((result, heard): (Result<Completion>, Heard)) -> (Result<Completion>, Heard) {
    (result.map(|completion| Completion { created: 0, ..completion }), heard)
}

/// How one server bends the protocol.
#[derive(Debug, Clone, Copy)]
struct Quirks {
    index: fn(i64) -> i64,
    sends_id: bool,
    repeats_id: bool,
    repeats_name: bool,
    splits_name: bool,
    piece_chars: usize,
}

fn quirks() -> impl Strategy<Value = Quirks> {
    let indexes: Vec<fn(i64) -> i64> = vec![|n| n, |n| n + 1, |_| 0, |_| -1];
    (select(indexes), any::<[bool; 4]>(), 1..30_usize).prop_map(|(index, flags, piece_chars)| {
        let [sends_id, repeats_id, repeats_name, splits_name] = flags;
        Quirks { index, sends_id, repeats_id, repeats_name, splits_name, piece_chars }
    })
}

fn streamed_call(number: i64, name: &str, arguments: &str, quirks: Quirks) -> String {
    let (index, id) = ((quirks.index)(number), if quirks.sends_id { format!("id{number}") } else { "-".into() });
    let later_id = if quirks.repeats_id { &id } else { "" };
    let (head, tail) = name.split_at(if quirks.splits_name { 2 } else { name.len() });
    let mut wire = fragment((index, &id, head, "")) + &fragment((index, later_id, tail, ""));
    for piece in arguments.chars().collect::<Vec<_>>().chunks(quirks.piece_chars) {
        wire += &fragment((index, later_id, if quirks.repeats_name { name } else { "" }, &String::from_iter(piece)));
    }
    wire
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_stream_cut_at_any_bytes_gives_the_same_reply(
        protocol in select(vec![Protocol::Openai, Protocol::Anthropic]),
        tokens in vec("[a-z\"\\\\\n\ré日🙂]{0,6}", 0..6),
        line_end in select(vec!["\n", "\r\n", "\r"]),
        cuts in vec(any::<Index>(), 0..60),
    ) {
        let wire = stream(protocol, &tokens).replace('\n', line_end);
        let whole = timeless(decode_reads(protocol, &[], &[wire.as_bytes()]));
        prop_assert_eq!(&whole.0.as_ref().unwrap().content, &tokens.concat());
        prop_assert_eq!(&timeless(decode_reads(protocol, &[], &cut(wire.as_bytes(), &cuts))), &whole);
        prop_assert_eq!(&timeless(decode_reads(protocol, &[], &Vec::from_iter(wire.as_bytes().chunks(1)))), &whole);
    }

    #[test]
    fn a_stream_that_stops_at_any_byte_fails_or_has_its_whole_call(
        protocol in select(vec![Protocol::Openai, Protocol::Anthropic]),
        end in any::<Index>(),
    ) {
        let wire = stream(protocol, &["日本".into()]);
        if let Ok(completion) = decode_reads(protocol, &[], &[&wire.as_bytes()[..end.index(wire.len())]]).0 {
            prop_assert_eq!(completion.tool_calls, decode(protocol, &wire).unwrap().tool_calls);
        }
    }

    #[test]
    fn text_cut_between_any_utf16_units_reads_as_it_would_whole(
        route in select(Route::ALL.to_vec()),
        pieces in vec(vec(select(vec![0x61_u16, 0x22, 0x5C, 0xD83D, 0xDE00]), 1..4), 0..8),
    ) {
        let (shape, end) = match route {
            Route::Chat => (say("@") + ": ping\n\n", finish("stop")),
            Route::Responses => (event(json!({ "type": "response.output_text.delta", "delta": "@" })), responses::reply(&[])),
            Route::Messages => (
                event(json!({ "type": "content_block_delta", "delta": { "text": "@" } })) + "event: ping\ndata: {}\n\n",
                event(json!({ "type": "message_delta", "delta": { "stop_reason": "end_turn" } })),
            ),
        };
        let escaped = |piece: &Vec<u16>| String::from_iter(piece.iter().map(|unit| format!("\\u{unit:04x}")));
        let wire = String::from_iter(pieces.iter().map(|piece| shape.replace('@', &escaped(piece)))) + &end;
        let (completion, heard) = decode_route(route, &[], &[wire.as_bytes()]);
        prop_assert_eq!(completion.unwrap().content, String::from_utf16_lossy(&pieces.concat()));
        prop_assert_eq!(heard.text.concat(), String::from_utf16_lossy(&pieces.concat()));
    }

    #[test]
    fn chunks_that_are_alike_read_as_they_would_apart(
        shapes in vec((0..8_usize, "[a\"\\\\é]{0,3}", "[b\"]{0,3}", 1..4_usize), 1..12),
    ) {
        let chunk = |shape: usize, token: &str, pad: &str| match shape {
            0 => json!({ "choices": [{ "delta": { "content": token } }], "obfuscation": pad }),
            1 => json!({ "obfuscation": pad, "choices": [{ "delta": { "content": token } }] }),
            2 => json!({ "choices": [{ "delta": { "reasoning": token } }], "obfuscation": pad.len() }),
            3 => json!({ "choices": [{ "delta": { "content": token, "reasoning_content": pad } }] }),
            4 => json!({ "choices": [{ "delta": { "content": token, "refusal": pad } }] }),
            5 => json!({ "choices": [{ "index": pad.len(), "delta": { "content": token } }] }),
            6 => json!({ "choices": [{ "delta": { "content": token } }], "usage": { "total_tokens": pad.len() } }),
            _ => json!({ "choices": [{ "delta": { "content": token }, "finish_reason": if pad == "b" { "length" } else { "" } }] }),
        };
        let chunks = shapes.iter().flat_map(|(shape, token, pad, times)| {
            (0..*times).map(move |time| chunk(*shape, &token.repeat(time + 1), &pad.repeat(time)))
        });
        let read = |wire: String| timeless(decode_reads(Protocol::Openai, &[], &[(wire + &finish("stop")).as_bytes()]));
        let numbered = chunks.clone().enumerate().map(|(number, mut chunk)| {
            chunk["number"] = number.into();
            event(chunk)
        });
        prop_assert_eq!(read(chunks.map(event).collect()), read(numbered.collect()));
    }

    #[test]
    fn a_body_is_what_serde_json_would_write(text in any::<String>(), times in 0..9_usize, number: f64, whole: i64) {
        let body = json!({ &text: [text.repeat(times) + "\u{0}\u{1f}\u{7f}", {}, [], null, number, whole, u64::MAX] });
        let written = crate::wire::to_body(&body, &[]).unwrap();
        prop_assert_eq!(serde_json::from_slice::<serde_json::Value>(&written).unwrap(), body);
    }

    #[test]
    fn calls_come_out_as_they_were_meant(calls in vec((select(NAMES), "[a{}\"é ]{0,8}"), 1..4), quirks in quirks()) {
        let calls: Vec<_> = calls.iter().map(|(name, text)| (name, json!({ "q": { "text": text } }).to_string())).collect();
        let wire: String = (0..).zip(&calls).map(|(n, (name, arguments))| streamed_call(n, name, arguments, quirks)).collect();
        let meant: Vec<_> = calls.iter().map(|(name, arguments)| format!("{name}{arguments}")).collect();
        prop_assert_eq!(assemble(NAMES, &wire), meant);
    }
}
