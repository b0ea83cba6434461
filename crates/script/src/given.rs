//! A message on its way into an isolate.

use std::borrow::Cow;

use yao_types::{Message, Role};

/// A message that is more than a role and a text has an empty `role`, and its JSON as `text`.
pub struct Given<'a> {
    pub role: &'a str,
    pub text: Cow<'a, str>,
}

impl<'a> Given<'a> {
    pub fn of(message: &'a Message) -> Self {
        match (&message.role, message.plain_text()) {
            (role @ (Role::User | Role::Assistant | Role::System), Some(text)) => {
                Self { role: role.as_str(), text: text.into() }
            }
            _ => Self { role: "", text: serde_json::to_string(message).unwrap_or_default().into() },
        }
    }
}
