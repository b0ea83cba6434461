//! The host's own notice of work in progress.

use yao_types::{Chunk, DeltaAction, Id, Result};

use super::Voice;

pub struct Loading {
    voice: Voice,
    id: Id,
    message: &'static str,
}

impl Voice {
    /// Shows `message` as work in progress, until the returned value is dropped.
    pub fn loading(&self, message: &'static str) -> Result<Loading> {
        let mut voice = self.clone();
        voice.author.line.aside = true;
        let id = voice.open(Chunk::new("loading", [("message", message.into())]), message.len())?;
        Ok(Loading { voice, id, message })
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
        self.voice.send(done, self.message.len()).and_then(|id| self.voice.end(&id)).ok();
    }
}
