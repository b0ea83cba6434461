//! A run's events as they are stored. Tokens that follow one another share all but their text.

use serde::{Deserialize, Serialize};
use yao_types::{Body, RunEvent, Token};

#[derive(Serialize, Deserialize)]
pub struct Packed {
    #[serde(flatten)]
    event: RunEvent<'static>,
    /// The text of each token after it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    more: Vec<String>,
}

impl Packed {
    /// The token that would come `later` places after its own.
    fn token(&self, later: u64, text: String) -> Option<RunEvent<'static>> {
        let Body::Token(Token { kind, chunk, message_id, thread_id, .. }) = &self.event.body else { return None };
        let (message_id, thread_id) = (message_id.clone(), thread_id.clone());
        let token = Token { kind: *kind, text: text.into(), chunk: chunk + later, message_id, thread_id };
        Some(RunEvent { seq: self.event.seq + later, body: Body::Token(token), ..self.event })
    }
}

pub fn pack(events: Vec<RunEvent<'static>>) -> Vec<Packed> {
    let mut packed: Vec<Packed> = Vec::new();
    for event in events {
        if let (Some(last), Body::Token(token)) = (packed.last_mut(), &event.body)
            && last.token(last.more.len() as u64 + 1, token.text.to_string()).as_ref() == Some(&event)
        {
            last.more.push(token.text.to_string());
        } else {
            packed.push(Packed { event, more: Vec::new() });
        }
    }
    packed
}

pub fn unpack(mut packed: Packed) -> impl Iterator<Item = RunEvent<'static>> {
    let texts = (1..).zip(std::mem::take(&mut packed.more));
    let more: Vec<_> = texts.filter_map(|(later, text)| packed.token(later, text)).collect();
    std::iter::once(packed.event).chain(more)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use yao_types::{Audience, TokenKind};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Default::default() })]

        #[test]
        fn any_events_come_back_as_they_were(kinds in prop::collection::vec((0..8_u64, ".{0,3}"), 0..40)) {
            let event = |(seq, (kind, text)): (u64, (u64, String))| {
                let message_id = if kind == 1 { "M1" } else { "M2" }.into();
                let chunk = seq + u64::from(kind == 2);
                let token = Token { kind: TokenKind::Text, text: text.into(), chunk, message_id, thread_id: None };
                let body = if kind == 0 { Body::Checkpoint } else { Body::Token(token) };
                RunEvent { seq, ..RunEvent::new(if kind == 3 { Audience::Aside } else { Audience::Answer }, body) }
            };
            let events: Vec<_> = (0..).zip(kinds).map(event).collect();
            let stored: Vec<Packed> = serde_json::from_str(&serde_json::to_string(&pack(events.clone()))?)?;
            prop_assert_eq!(Vec::from_iter(stored.into_iter().flat_map(unpack)), events);
        }
    }
}
