//! What makes two questions to the world the same, and how a replay's diff shows one.

use serde_json::Value;
use sha2::{Digest, Sha256};
use yao_types::ActionKind;

/// The kind of a model call, which matches by its path if no call had the same request, so that a changed prompt still replays.
pub const MODEL: &str = "model";

pub const DIGEST_BYTES: usize = 8;

/// Of the arguments in the message for a question that the tape cannot answer.
const BYTES_SHOWN: usize = 300;

/// Users commit tapes as tests, so a kind, and what goes into its digest, never change.
pub struct EffectKey {
    pub(super) kind: String,
    /// The tape has only their digest.
    pub(super) arguments: Option<Value>,
    /// For the message when the tape has no answer.
    shown: Option<String>,
    /// The first version of the tape that holds this question.
    pub(super) since: u32,
    listing: Listing,
}

/// How an effect stands among the run's actions.
enum Listing {
    ByArguments,
    As(ActionKind, String, Value),
    Unlisted,
}

impl EffectKey {
    pub fn model_call(path: &str, request: Value) -> Self {
        let listing = Listing::As(ActionKind::ModelRequest, String::new(), request.clone());
        Self { listing, arguments: Some(request), ..Self::fact(MODEL).shown_as(format!("a model call at {path}")) }
    }

    /// A question that has no arguments.
    pub fn fact(kind: &str) -> Self {
        Self { kind: kind.to_owned(), arguments: None, shown: None, since: 1, listing: Listing::ByArguments }
    }

    pub fn arguments(kind: &str, mut arguments: Value) -> Self {
        arguments.sort_all_objects();
        Self { arguments: Some(arguments), ..Self::fact(kind) }
    }

    /// For arguments that should not be in an error's message.
    #[must_use]
    pub fn shown_as(self, shown: String) -> Self {
        Self { shown: Some(shown), ..self }
    }

    /// For a call that does more than its arguments say.
    #[must_use]
    pub fn listed_as(self, title: String, details: Value) -> Self {
        Self { listing: Listing::As(ActionKind::Call, title, details), ..self }
    }

    /// For a read that costs nothing and that nobody else can notice. Hooks may drop one, and change nothing.
    #[must_use]
    pub fn unlisted(self) -> Self {
        Self { listing: Listing::Unlisted, ..self }
    }

    /// For work that tapes before `version` do not hold. A replay of one of those does the work.
    #[must_use]
    pub fn recorded_since(self, version: u32) -> Self {
        Self { since: version, ..self }
    }

    pub(super) fn digest(&self) -> String {
        self.arguments.as_ref().map(|arguments| digest(&arguments.to_string())).unwrap_or_default()
    }

    pub(super) fn shown(&self) -> String {
        match (&self.shown, self.arguments.as_ref().map(Value::to_string)) {
            (Some(shown), _) => shown.clone(),
            (None, Some(text)) => format!("{} with {}", self.kind, &text[..text.floor_char_boundary(BYTES_SHOWN)]),
            (None, None) => self.kind.clone(),
        }
    }

    pub(super) fn take_action(&mut self) -> Option<(ActionKind, String, Value)> {
        match std::mem::replace(&mut self.listing, Listing::Unlisted) {
            Listing::ByArguments => Some((ActionKind::Call, self.kind.clone(), self.arguments.clone().into())),
            Listing::As(kind, title, details) => Some((kind, title, details)),
            Listing::Unlisted => None,
        }
    }
}

pub fn digest(text: &str) -> String {
    hex::encode(&Sha256::digest(text)[..DIGEST_BYTES])
}
