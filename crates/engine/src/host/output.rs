//! `ctx.Send` and `ctx.SendStream`, which every delta goes through too.

use std::sync::atomic::Ordering;

use futures::FutureExt;
use yao_types::{Accept, Chunk, Error, Id, Result};

use super::reply::Eventually;
use crate::hooks::session::Session;

pub fn send(session: &Session, chunk: Chunk, bytes: usize) -> Result<Eventually<String>> {
    accept(session, &chunk)?;
    Ok(with_back_pressure(session, session.run.writer.send(chunk, bytes)?))
}

pub fn open(session: &Session, chunk: Chunk, bytes: usize) -> Result<Eventually<String>> {
    accept(session, &chunk)?;
    Ok(with_back_pressure(session, session.run.writer.open(chunk, bytes)?))
}

fn accept(session: &Session, chunk: &Chunk) -> Result<()> {
    if let Some(hook) = session.muted_hook.filter(|_| !chunk.delta) {
        session.run.log().warn(format!("{hook} sent a message, which reaches nobody"));
    }
    // The standard format shows an image as a link. A CUI client may know other ways to name one.
    let needs_url = chunk.kind == "image" && !chunk.delta && session.run.request.accept == Accept::Standard;
    if needs_url && chunk.prop("url").is_none() {
        return Err(Error::hook("an image message needs props.url"));
    }
    if matches!(chunk.kind.as_str(), "text" | "") && chunk.prop("content").is_some_and(|text| !text.is_empty()) {
        session.sent_text.store(true, Ordering::Relaxed);
    }
    Ok(())
}

/// A hook that may block waits for a slow reader. A class never does, and only `output_mb` bounds it.
fn with_back_pressure(session: &Session, id: Id) -> Eventually<String> {
    match session.run.writer.room().filter(|_| session.blocks) {
        Some(room) => Eventually::Later(room.map(|()| Ok(id.into())).boxed()),
        None => Eventually::Now(id.into()),
    }
}
