//! Images, which a helper describes for a model that cannot see.

use std::collections::HashMap;

use parking_lot::Mutex;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use yao_types::{Connector, Content, DataUrl, Error, ImageUrl, Message, Part, Result};

use crate::connectors;
use crate::helpers::Helpers;
use crate::run::{Purpose, Run};
use yao_agent_loop::Plan;
use yao_journal::EffectKey;
use yao_output::Loading;

const BUILT_IN_VISION: &str = "__yao.vision";
const UNREAD: &str = "[An image was attached here, but it could not be read.]";
const DESCRIPTIONS_KEPT: usize = 1_024;

/// Where in the conversation a part stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Age {
    /// In the user's latest message, or after it.
    New,
    Earlier,
}

pub struct Vision {
    helpers: Helpers,
    descriptions: Descriptions,
}

/// Descriptions by user and image, so that an image in the history is not described again in every turn.
#[derive(Default)]
struct Descriptions(Mutex<HashMap<[u8; 32], Description>>);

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

impl Vision {
    pub fn new(helpers: Helpers) -> Self {
        Self { helpers, descriptions: Descriptions::default() }
    }

    /// The image itself if the model can see, and otherwise text.
    pub async fn convert(
        &self,
        run: &Run,
        image: ImageUrl,
        age: Age,
        connector: &Connector,
        plan: &Plan,
    ) -> Result<Part> {
        let chosen = plan.uses.vision.as_deref().filter(|_| run.purpose != Purpose::Helper);
        if connector.capabilities.vision && !(plan.force_uses && chosen.is_some()) {
            return Ok(Part::ImageUrl { image_url: image });
        }
        if run.purpose == Purpose::Helper {
            return Err(Error::config(format!("the connector {} has no vision", connector.id)));
        }
        if chosen == Some("disabled") {
            return Ok(Part::Text { text: UNREAD.to_owned() });
        }
        let text = match self.description(run, &image, age, chosen.unwrap_or(BUILT_IN_VISION), connector).await {
            Ok(description) => description,
            Err(error) => {
                run.log().survive(error.within("an image could not be described"))?;
                UNREAD.to_owned()
            }
        };
        Ok(Part::Text { text })
    }

    async fn description(
        &self,
        run: &Run,
        image: &ImageUrl,
        age: Age,
        helper: &str,
        connector: &Connector,
    ) -> Result<String> {
        let request = &run.request;
        let digest = Sha256::digest(json!([request.identity.user_id, helper, image.url]).to_string()).into();
        let key = || EffectKey::arguments("an image's description", json!([helper, image.url]));
        let kept = run.site.path.fact(key, || self.descriptions.find(&digest, &request.chat_id, age));
        if let Some(description) = kept {
            return Ok(description);
        }
        let _loading = Loading::show(&run.writer, "Looking at the image…")?;
        let description = self.describe(run, image, helper, connector).await?;
        if description.trim().is_empty() {
            return Err(Error::tool(format!("{helper} gave no text")));
        }
        if request.recorder.as_ref().is_none_or(|recorder| recorder.replay_mode().is_none()) {
            self.descriptions.keep(digest, Description { chat_id: request.chat_id.clone(), text: description.clone() });
        }
        Ok(description)
    }

    async fn describe(&self, run: &Run, image: &ImageUrl, helper: &str, connector: &Connector) -> Result<String> {
        if let Some(server) = helper.strip_prefix("mcp:") {
            let content_type = DataUrl::parse(&image.url).map(|url| url.media_type);
            let args = json!({ "image": image.url, "content_type": content_type.unwrap_or_default() });
            let output = self.helpers.call_tool(run, server, "describe_image", &args).await?;
            return if output.is_error { Err(Error::tool(output.text)) } else { Ok(output.text) };
        }
        let parts = [
            Part::Text { text: "Describe this image in detail.".into() },
            Part::ImageUrl { image_url: ImageUrl { url: image.url.clone(), detail: Some("auto".into()) } },
        ];
        let message = Message { content: Some(Content::Parts(parts.into())), ..Message::default() };
        let helper = if helper == "builtin" { BUILT_IN_VISION } else { helper };
        let default = connectors::usable(run, None).ok().filter(|default| default.capabilities.vision);
        let finished =
            self.helpers.ask(run, helper, message, Some(&default.as_deref().unwrap_or(connector).id)).await?;
        Ok(match finished.next {
            Some(Value::String(text)) => text,
            Some(other) => other.to_string(),
            None => finished.completion.map(|completion| completion.content).unwrap_or_default(),
        })
    }
}
