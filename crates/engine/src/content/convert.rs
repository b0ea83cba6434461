//! Makes the images and files of user messages, and tools' images, into what the model can take.

use yao_agent_loop::Plan;
use yao_types::{Connector, Content, FileInput, Message, Part, Result, Role};

use super::file::file_to_part;
use super::vision::{Age, Vision};
use crate::run::{Purpose, Run};

pub async fn convert_content(
    vision: &Vision,
    run: &Run,
    messages: &mut [Message],
    connector: &Connector,
    plan: &Plan,
) -> Result<()> {
    let latest = messages.iter().rposition(Message::is_from_user);
    let is_blind_helper = run.purpose == Purpose::Helper && !connector.capabilities.vision;
    for (at, message) in messages.iter_mut().enumerate().filter(|(_, message)| message.role == Role::User) {
        let Some(Content::Parts(parts)) = &message.content else { continue };
        let age = if Some(at) >= latest { Age::New } else { Age::Earlier };
        let mut converted = Vec::with_capacity(parts.len());
        for part in parts.iter() {
            let part = match part {
                Part::ImageUrl { .. } if run.skip.content_parsing => continue,
                // A helper cannot ask another for a description, and the result's text has a note.
                Part::ImageUrl { .. } if message.is_tool_images() && is_blind_helper => continue,
                Part::Data { .. } => {
                    run.log().warn("a `data` part is left out: knowledge bases and database sources are not supported");
                    continue;
                }
                Part::File { file } => convert_file(run, file, age)?,
                Part::Text { .. } | Part::Refusal { .. } | Part::InputAudio { .. } | Part::ImageUrl { .. } => {
                    part.clone()
                }
            };
            converted.push(match part {
                Part::ImageUrl { image_url } => vision.convert(run, image_url, age, connector, plan).await?,
                other => other,
            });
        }
        message.content =
            Some(if converted.is_empty() { Content::Text("".into()) } else { Content::Parts(converted.into()) });
    }
    Ok(())
}

/// A bad file fails the request that brings it. Once it is history, it must not fail every later one too.
fn convert_file(run: &Run, file: &FileInput, age: Age) -> Result<Part> {
    match file_to_part(file, run.skip.content_parsing) {
        Err(error) if age == Age::Earlier => {
            run.log().warn(format!("{error}; the model is told so"));
            Ok(Part::Text { text: format!("[A file was attached here, but {error}.]") })
        }
        converted => converted,
    }
}
