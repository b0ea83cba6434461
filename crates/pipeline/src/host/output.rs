//! `ctx.Send` and its kin.

use std::sync::atomic::Ordering;

use yao_script::Reply;
use yao_types::{Accept, Chunk, Error, Id, Result};

use super::{Params, ScriptHost, later, now};

impl ScriptHost {
    pub(super) fn output(&self, name: &str, call: Params) -> Result<Reply> {
        let voice = &self.run.voice;
        match name {
            "send" => self.with_back_pressure(voice.send(self.chunk(call)?, call.json.len())?),
            "open" => self.with_back_pressure(voice.open(self.chunk(call)?, call.json.len())?),
            "end" => now(&voice.end(&call.parse::<Id>()?)?),
            "endBlock" => now(&voice.end_block(&call.parse::<Id>()?)?),
            "id" => now(&voice.next_id(call.parse()?)),
            _ => call.unknown(),
        }
    }

    fn chunk(&self, call: Params) -> Result<Chunk> {
        let chunk: Chunk = call.parse()?;
        // The standard format shows an image as a link. A CUI client may know other ways to name one.
        let needs_url = chunk.kind == "image" && !chunk.delta && self.run.exchange.accept == Accept::Standard;
        if needs_url && chunk.prop("url").is_none() {
            return Err(Error::hook("an image message needs props.url"));
        }
        if matches!(chunk.kind.as_str(), "text" | "") && chunk.prop("content").is_some_and(|text| !text.is_empty()) {
            self.spoke.store(true, Ordering::Relaxed);
        }
        Ok(chunk)
    }

    /// A hook that may block waits for a slow reader. A class never does, and only `output_mb` bounds it.
    fn with_back_pressure(&self, id: Id) -> Result<Reply> {
        let Some(room) = self.run.voice.room().filter(|_| self.blocks) else { return now(&id) };
        later(async move {
            room.await;
            Ok(id)
        })
    }
}
