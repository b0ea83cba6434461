//! What makes two questions to the world the same.

use serde_json::Value;
use sha2::{Digest, Sha256};

/// The kind of a model call, which matches by its path alone, so that a changed prompt still replays.
pub const MODEL: &str = "model";

pub const DIGEST_BYTES: usize = 8;

/// Of the arguments in the message for a question that the tape cannot answer.
const BYTES_SHOWN: usize = 300;

/// Users commit tapes as tests, so a kind, and what goes into its digest, never change.
pub struct EffectKey {
    pub(super) kind: String,
    pub(super) digest: String,
    /// For the message when the tape has no answer.
    pub(super) shown: String,
    /// The first version of the tape that holds this question.
    pub(super) since: u32,
}

impl EffectKey {
    pub fn model_call(path: &str) -> Self {
        Self::fact(MODEL).shown_as(format!("a model call at {path}"))
    }

    /// A question that has no arguments.
    pub fn fact(kind: &str) -> Self {
        Self { kind: kind.to_owned(), digest: String::new(), shown: kind.to_owned(), since: 1 }
    }

    /// Only the digest of the arguments is kept, as they may hold keys.
    pub fn arguments(kind: &str, mut arguments: Value) -> Self {
        arguments.sort_all_objects();
        let text = arguments.to_string();
        let shown = format!("{kind} with {}", &text[..text.floor_char_boundary(BYTES_SHOWN)]);
        Self { digest: hex::encode(&Sha256::digest(&text)[..DIGEST_BYTES]), shown, ..Self::fact(kind) }
    }

    /// For arguments that should not be shown either.
    #[must_use]
    pub fn shown_as(self, shown: String) -> Self {
        Self { shown, ..self }
    }

    /// For work that tapes before `version` do not hold. A replay of one of those does the work.
    #[must_use]
    pub fn recorded_since(self, version: u32) -> Self {
        Self { since: version, ..self }
    }
}
