//! Messages as they come back from an isolate, where one that did not change is only its index.

use serde::de::{MapAccess, Visitor, value::MapAccessDeserializer};
use serde::{Deserialize, Deserializer, Serialize};
use yao_types::Message;

#[derive(Serialize)]
#[serde(untagged)]
pub enum Packed {
    Unchanged(usize),
    Written(Box<Message>),
}

pub fn unpack(packed: Vec<Packed>, given: &[Message]) -> Vec<Message> {
    let message = |packed| match packed {
        Packed::Unchanged(index) => given.get(index).cloned(),
        Packed::Written(message) => Some(*message),
    };
    packed.into_iter().filter_map(message).collect()
}

// By hand, because `untagged` would lose the path of an error inside a message.
impl<'de> Deserialize<'de> for Packed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct IndexOrMessage;

        impl<'de> Visitor<'de> for IndexOrMessage {
            type Value = Packed;

            fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                formatter.write_str("a message with a role and content")
            }

            fn visit_u64<E>(self, index: u64) -> Result<Packed, E> {
                Ok(Packed::Unchanged(index as usize))
            }

            fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Packed, A::Error> {
                Box::deserialize(MapAccessDeserializer::new(fields)).map(Packed::Written)
            }
        }

        deserializer.deserialize_any(IndexOrMessage)
    }
}
