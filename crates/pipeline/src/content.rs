//! Makes the images and files of user messages into what the model can take.

use std::collections::HashMap;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use parking_lot::Mutex;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use yao_types::{Connector, Content, Error, FileInput, ImageUrl, Message, Part, Result, Role};

use crate::plan::Plan;
use crate::record::Key;
use crate::run::{Purpose, Run};

const BUILT_IN_VISION: &str = "__yao.vision";
const DESCRIPTIONS_KEPT: usize = 1_024;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// Descriptions by user and image, so that an image in the history is not described again in every turn.
#[derive(Default)]
pub struct Descriptions(Mutex<HashMap<[u8; 32], Description>>);

struct Description {
    chat_id: String,
    text: String,
}

/// Where in the conversation a part stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Age {
    /// In the user's latest message.
    New,
    Earlier,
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

pub fn has_parts(message: &Message) -> bool {
    message.role == Role::User && matches!(message.content, Some(Content::Parts(_)))
}

impl Run {
    pub async fn convert_content(&self, messages: &mut [Message], connector: &Connector, plan: &Plan) -> Result<()> {
        let latest = messages.iter().rposition(|message| message.role == Role::User);
        for (at, message) in messages.iter_mut().enumerate().filter(|(_, message)| has_parts(message)) {
            let Some(Content::Parts(parts)) = &message.content else { continue };
            let age = if Some(at) == latest { Age::New } else { Age::Earlier };
            let mut converted = Vec::with_capacity(parts.len());
            for part in parts.iter() {
                converted.extend(match part {
                    Part::ImageUrl { .. } if self.skip.content_parsing => None,
                    Part::ImageUrl { image_url } => Some(self.convert_image(image_url, age, connector, plan).await?),
                    Part::File { file } => match self.convert_file(file, age)? {
                        Part::ImageUrl { image_url } => {
                            Some(self.convert_image(&image_url, age, connector, plan).await?)
                        }
                        other => Some(other),
                    },
                    Part::Data { .. } => {
                        self.warn("a `data` part is left out: knowledge bases and database sources are not supported");
                        None
                    }
                    Part::Text { .. } | Part::Refusal { .. } | Part::InputAudio { .. } => Some(part.clone()),
                });
            }
            message.content =
                Some(if converted.is_empty() { Content::Text("".into()) } else { Content::Parts(converted.into()) });
        }
        Ok(())
    }

    /// A bad file fails the request that brings it. Once it is history, it must not fail every later one too.
    fn convert_file(&self, file: &FileInput, age: Age) -> Result<Part> {
        match file_to_part(file, self.skip.content_parsing) {
            Err(error) if age == Age::Earlier => {
                self.warn(format!("{error}; the model is told so"));
                Ok(Part::Text { text: format!("[A file was attached here, but {error}.]") })
            }
            converted => converted,
        }
    }

    async fn convert_image(&self, image: &ImageUrl, age: Age, connector: &Connector, plan: &Plan) -> Result<Part> {
        let chosen = plan.uses.vision.as_deref().filter(|_| self.purpose != Purpose::Helper);
        if connector.capabilities.vision && !(plan.force_uses && chosen.is_some()) {
            return Ok(Part::ImageUrl { image_url: image.clone() });
        }
        if self.purpose == Purpose::Helper {
            return Err(Error::config(format!("the connector {} has no vision", connector.id)));
        }
        let text = match self.description(image, age, chosen.unwrap_or(BUILT_IN_VISION), connector).await {
            Ok(description) => description,
            Err(error) => {
                self.survive(error.within("an image could not be described"))?;
                "[An image was attached here, but it could not be read.]".to_owned()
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

struct DataUrl<'a> {
    media_type: &'a str,
    is_base64: bool,
    data: &'a str,
}

impl<'a> DataUrl<'a> {
    fn parse(url: &'a str) -> Option<Self> {
        let (header, data) = url.strip_prefix("data:")?.split_once(',')?;
        Some(Self { media_type: header.split(';').next()?, is_base64: header.ends_with(";base64"), data })
    }

    fn bytes(&self) -> Option<Vec<u8>> {
        let decoded: Vec<u8> = percent_encoding::percent_decode_str(self.data).collect();
        if !self.is_base64 {
            return Some(decoded);
        }
        BASE64.decode(decoded.into_iter().filter(|byte| !byte.is_ascii_whitespace()).collect::<Vec<u8>>()).ok()
    }
}

/// Text is inlined. Any other data goes to the provider as OpenAI's `file_data`.
fn file_to_part(file: &FileInput, as_raw_text: bool) -> Result<Part> {
    let name = file.filename.as_deref().unwrap_or("file");
    let refuse = |why: &str| Error::bad_request(format!("the file {name:?} {why}"));
    let (source, url) = match (&file.file_data, &file.url) {
        (Some(data), _) => (data, DataUrl::parse(data).unwrap_or(DataUrl { media_type: "", is_base64: true, data })),
        (None, Some(url)) => (
            url,
            DataUrl::parse(url)
                .ok_or_else(|| refuse("must be given as a data: URL; links and uploads are not read"))?,
        ),
        (None, None) if file.file_id.is_some() => return Ok(Part::File { file: file.clone() }),
        (None, None) => return Err(refuse("has no url, file_data or file_id")),
    };
    let bytes = url.bytes().ok_or_else(|| refuse("is not valid base64"))?;
    let is_pdf = url.media_type == "application/pdf" || bytes.starts_with(b"%PDF-");
    match as_text(&bytes).filter(|_| !is_pdf) {
        _ if url.media_type.starts_with("image/") && url.media_type != "image/svg+xml" && !as_raw_text => {
            Ok(Part::ImageUrl { image_url: ImageUrl { url: source.clone(), detail: None } })
        }
        Some(text) => Ok(Part::Text { text: format!("[File: {name}]\n{text}") }),
        None if as_raw_text => Ok(Part::Text { text: format!("[File: {name}]\n{}", String::from_utf8_lossy(&bytes)) }),
        None => Ok(Part::File { file: FileInput { file_data: Some(source.clone()), url: None, ..file.clone() } }),
    }
}

/// UTF-8, or UTF-16 with a byte-order mark.
fn as_text(bytes: &[u8]) -> Option<String> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    (!is_malformed && !text.contains('\0')).then(|| text.into_owned())
}
