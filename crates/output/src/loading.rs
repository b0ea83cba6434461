//! The host's own notice of work in progress.

use yao_types::{Chunk, DeltaAction, Id, Result};

use crate::writer::OutputWriter;

/// The notice is shown until this is dropped.
pub struct Loading {
    writer: OutputWriter,
    id: Id,
    message: &'static str,
}

impl Loading {
    pub fn show(writer: &OutputWriter, message: &'static str) -> Result<Self> {
        let mut writer = writer.clone();
        writer.author.destination.set_aside();
        let id = writer.open(Chunk::new("loading", [("message", message.into())]), message.len())?;
        Ok(Self { writer, id, message })
    }
}

impl Drop for Loading {
    fn drop(&mut self) {
        let done = Chunk {
            message_id: Some(self.id.clone()),
            delta: true,
            delta_action: Some(DeltaAction::Replace),
            ..Chunk::new("loading", [("message", self.message.into()), ("done", true.into())])
        };
        // This fails only when the request is ending anyway.
        self.writer.send(done, self.message.len()).and_then(|id| self.writer.end(&id)).ok();
    }
}
