//! Makes the images and files of user messages into what the model can take.

mod file;
mod vision;

use yao_types::{Connector, Content, FileInput, Message, Part, Result, Role};

use self::file::file_to_part;
pub use self::vision::Descriptions;
use crate::plan::Plan;
use crate::run::Run;

/// Where in the conversation a part stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Age {
    /// In the user's latest message.
    New,
    Earlier,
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
}
