//! Reads a chunk that is like the one before it without parsing it all again.
//!
//! Nearly every chunk of a stream is the last one with another token, and perhaps with other padding. Putting one JSON
//! string in the place of another changes nothing else, so only those two need to be read.

use std::borrow::Cow;
use std::ops::Range;

use super::chunk::{Choice, Chunk, Content, Piece};
use crate::wire::{Text, text};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Field {
    #[default]
    Content,
    ReasoningContent,
    Reasoning,
}

/// The last chunk that held a token and nothing else.
#[derive(Default)]
pub struct Likeness {
    json: String,
    field: Field,
    /// Where those two strings are in it, with their quotes. The padding is empty if there is none after the token.
    token: Range<usize>,
    padding: Range<usize>,
}

impl Likeness {
    /// `chunk` is what `json` was parsed into.
    pub fn learn(&mut self, json: &str, chunk: &Chunk<'_>) {
        let Some((field, token)) = lone_token(chunk) else { return };
        // A token with escapes is a copy, and so has no place.
        let Some(token) = place_in(json, token) else { return };
        let token = token.start - 1..token.end + 1;
        let padding = chunk.obfuscation.and_then(|padding| place_in(json, padding.get()));
        let padding = padding.filter(|at| at.start >= token.end && json[at.start..].starts_with('"'));
        (self.field, self.padding, self.token) = (field, padding.unwrap_or(json.len()..json.len()), token);
        json.clone_into(&mut self.json);
    }

    /// `None` if the chunk differs in anything else.
    pub fn token_of<'a>(&self, json: &'a str) -> Option<(Field, Cow<'a, str>)> {
        let start = Some(&self.json[..self.token.start]).filter(|start| !start.is_empty())?;
        let (token, rest) = leading_string(json.strip_prefix(start)?)?;
        let mut rest = rest.strip_prefix(&self.json[self.token.end..self.padding.start])?;
        if !self.padding.is_empty() {
            rest = leading_string(rest)?.1;
        }
        (rest == &self.json[self.padding.end..]).then_some((self.field, token))
    }
}

/// Every field is named, so that a new one cannot be overlooked.
fn lone_token<'a>(chunk: &'a Chunk<'_>) -> Option<(Field, &'a str)> {
    let Chunk { id: _, model: _, created: _, obfuscation: _, choice: Some(choice), usage: None, error: None } = chunk
    else {
        return None;
    };
    let Choice { index: _, delta: Some(piece), message: None, finish_reason, error: None } = choice else {
        return None;
    };
    let Piece { content, reasoning_content, reasoning, refusal, reasoning_details, audio: None, tool_calls } = &**piece
    else {
        return None;
    };
    let content = match content {
        None => "",
        Some(Content::Text(text)) => text,
        Some(Content::Parts(_)) => return None,
    };
    let has_lists =
        reasoning_details.iter().any(|list| !list.is_empty()) || tool_calls.iter().any(|list| !list.is_empty());
    match (content, text(reasoning_content), text(reasoning)) {
        _ if has_lists || !text(finish_reason).is_empty() || !text(refusal).is_empty() => None,
        ("", "", "") => None,
        (token, "", "") => Some((Field::Content, token)),
        ("", token, "") => Some((Field::ReasoningContent, token)),
        ("", "", token) => Some((Field::Reasoning, token)),
        _ => None,
    }
}

/// Where `part` is, if it is borrowed from `whole`.
fn place_in(whole: &str, part: &str) -> Option<Range<usize>> {
    let start = part.as_ptr().addr().checked_sub(whole.as_ptr().addr()).filter(|start| *start < whole.len())?;
    Some(start..start + part.len())
}

/// The JSON string that `json` begins with, and what follows it.
fn leading_string(json: &str) -> Option<(Cow<'_, str>, &str)> {
    let mut strings = serde_json::Deserializer::from_str(json).into_iter::<Text<'_>>();
    let Text(string) = strings.next()?.ok()?;
    Some((string, &json[strings.byte_offset()..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How OpenAI, vLLM, DeepSeek and Ollama write a chunk, with `@` for the token.
    const SHAPES: [(&str, Field); 4] = [
        (
            r#"{"id":"c","created":1,"model":"m","service_tier":"default","choices":[{"index":0,"delta":{"content":"@"},"logprobs":null,"finish_reason":null}],"usage":null,"obfuscation":"PAD"}"#,
            Field::Content,
        ),
        (r#"{"id": "c", "choices": [{"index": 0, "delta": {"content": "@"}, "token_ids": null}]}"#, Field::Content),
        (r#"{"choices":[{"delta":{"content":null,"reasoning_content":"@"}}]}"#, Field::ReasoningContent),
        (r#"{"choices":[{"delta":{"role":"assistant","content":"","reasoning":"@"}}]}"#, Field::Reasoning),
    ];

    #[test]
    fn the_chunks_of_real_servers_are_alike() {
        for (shape, field) in SHAPES {
            let [first, next] =
                [("a", "x"), (r"é\n", "yz")].map(|(token, pad)| shape.replace('@', token).replace("PAD", pad));
            let mut likeness = Likeness::default();
            assert_eq!(likeness.token_of(&next), None);
            likeness.learn(&first, &serde_json::from_str(&first).unwrap());
            assert_eq!(likeness.token_of(&next), Some((field, "é\n".into())));
        }
    }
}
