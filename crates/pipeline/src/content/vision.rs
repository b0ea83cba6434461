//! Images, which a helper describes for a model that cannot see.

use std::collections::HashMap;

use parking_lot::Mutex;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use yao_types::{Connector, Content, DataUrl, Error, ImageUrl, Message, Part, Result};

use super::Age;
use crate::plan::Plan;
use crate::record::Key;
use crate::run::{Purpose, Run};

const BUILT_IN_VISION: &str = "__yao.vision";
const UNREAD: &str = "[An image was attached here, but it could not be read.]";
const DESCRIPTIONS_KEPT: usize = 1_024;

/// Descriptions by user and image, so that an image in the history is not described again in every turn.
#[derive(Default)]
pub struct Descriptions(Mutex<HashMap<[u8; 32], Description>>);

struct Description {
    chat_id: String,
    text: String,
}

impl Descriptions {
    /// A stateless client sends its history again under a new chat id, so an earlier image matches in any chat.
    fn find(&self, digest: &[u8; 32], chat_id: &str, age: Age) -> Option<String> {
        let kept = self.0.lock();
        kept.get(digest).filter(|kept| age == Age::Earlier || kept.chat_id == chat_id).map(|kept| kept.text.clone())
    }

    fn keep(&self, digest: [u8; 32], description: Description) {
        let mut kept = self.0.lock();
        if kept.len() >= DESCRIPTIONS_KEPT {
            kept.clear();
        }
        kept.insert(digest, description);
    }
}

impl Run {
    pub(super) async fn convert_image(
        &self,
        image: &ImageUrl,
        age: Age,
        connector: &Connector,
        plan: &Plan,
    ) -> Result<Part> {
        let chosen = plan.uses.vision.as_deref().filter(|_| self.purpose != Purpose::Helper);
        if connector.capabilities.vision && !(plan.force_uses && chosen.is_some()) {
            return Ok(Part::ImageUrl { image_url: image.clone() });
        }
        if self.purpose == Purpose::Helper {
            return Err(Error::config(format!("the connector {} has no vision", connector.id)));
        }
        if chosen == Some("disabled") {
            return Ok(Part::Text { text: UNREAD.to_owned() });
        }
        let text = match self.description(image, age, chosen.unwrap_or(BUILT_IN_VISION), connector).await {
            Ok(description) => description,
            Err(error) => {
                self.survive(error.within("an image could not be described"))?;
                UNREAD.to_owned()
            }
        };
        Ok(Part::Text { text })
    }

    async fn description(&self, image: &ImageUrl, age: Age, helper: &str, connector: &Connector) -> Result<String> {
        let exchange = &self.exchange;
        let digest = Sha256::digest(json!([exchange.identity.user_id, helper, image.url]).to_string()).into();
        let kept = exchange.engine.descriptions.find(&digest, &exchange.chat_id, age);
        let kept = match &exchange.deck {
            Some(deck) => deck.played_or(Key::arguments("an image's description", json!([helper, image.url])), || kept),
            None => kept,
        };
        if let Some(description) = kept {
            return Ok(description);
        }
        let _loading = self.voice.loading("Looking at the image…")?;
        let description = self.describe(image, helper, connector).await?;
        if description.trim().is_empty() {
            return Err(Error::tool(format!("{helper} gave no text")));
        }
        exchange
            .engine
            .descriptions
            .keep(digest, Description { chat_id: exchange.chat_id.to_string(), text: description.clone() });
        Ok(description)
    }

    async fn describe(&self, image: &ImageUrl, helper: &str, connector: &Connector) -> Result<String> {
        if let Some(server) = helper.strip_prefix("mcp:") {
            let content_type = DataUrl::parse(&image.url).map(|url| url.media_type);
            let args = json!({ "image": image.url, "content_type": content_type.unwrap_or_default() });
            let output =
                self.mcp_try_call(self.exchange.app.mcp_server(server)?, "describe_image", &args, false).await?;
            return if output.is_error { Err(Error::tool(output.text)) } else { Ok(output.text) };
        }
        let parts = [
            Part::Text { text: "Describe this image in detail.".into() },
            Part::ImageUrl { image_url: ImageUrl { url: image.url.clone(), detail: Some("auto".into()) } },
        ];
        let message = Message { content: Some(Content::Parts(parts.into())), ..Message::default() };
        let helper = if helper == "builtin" { BUILT_IN_VISION } else { helper };
        let default = self.exchange.app.connector(None).ok().filter(|default| default.capabilities.vision);
        let finished = self.ask_helper(helper, message, Some(&default.as_deref().unwrap_or(connector).id)).await?;
        Ok(match finished.next {
            Some(Value::String(text)) => text,
            Some(other) => other.to_string(),
            None => finished.completion.map(|completion| completion.content).unwrap_or_default(),
        })
    }
}
