//! An assistant as a tool.

use rmcp::model::Tool;
use serde::Deserialize;
use serde_json::json;
use sha2::{Digest, Sha256};
use yao_app::Assistant;

const LONGEST_NAME: usize = 128;
const HASH_BYTES: usize = 4;

/// A key that is not known may be a misspelt `chat_id`, and the chat would then be lost without a word.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Arguments {
    pub message: String,
    pub chat_id: Option<String>,
}

pub fn describe(assistant: &Assistant, locale: &str) -> Tool {
    let card = assistant.card(locale);
    let description = card
        .description
        .filter(|text| !text.is_empty())
        .unwrap_or_else(|| format!("Asks the assistant {}.", card.name));
    let schema = json!({
        "type": "object",
        "properties": {
            "message": { "type": "string", "description": "What to say to the assistant." },
            "chat_id": {
                "type": "string",
                "description": "An id of your choice, such as a UUID. Calls with the same one are one conversation. \
                    Without it, the assistant sees only this message.",
            },
        },
        "required": ["message"],
        "additionalProperties": false,
    });
    Tool::new(name(&assistant.id), description, rmcp::model::object(schema)).with_title(card.name)
}

/// The id, if MCP allows that as a name. If not, a hash keeps apart the ids that would look the same.
pub fn name(id: &str) -> String {
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "._-".contains(letter);
    if id.len() <= LONGEST_NAME && id.chars().all(is_allowed) {
        return id.into();
    }
    let allowed = id.chars().map(|letter| if is_allowed(letter) { letter } else { '_' });
    let start = String::from_iter(allowed.take(LONGEST_NAME - 2 * HASH_BYTES - 1));
    format!("{start}-{}", hex::encode(&Sha256::digest(id)[..HASH_BYTES]))
}
