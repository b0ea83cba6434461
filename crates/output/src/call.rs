//! The output of one nested call, to an assistant or a model.

use yao_types::answer::push_paragraph;
use yao_types::{Body, Result};

use crate::destination::Shown;
use crate::intercept::{ChunkInterceptor, OnChunk};
use crate::writer::OutputWriter;

/// When it is dropped, finished or not, the call's open messages and branch are ended.
pub struct CallOutput {
    writer: OutputWriter,
    /// The place in the log of the call's first message.
    from: usize,
    has_branch: bool,
}

impl CallOutput {
    /// On a branch of its own, the call's text waits for that of the branches before it.
    pub fn begin_call(caller: &OutputWriter, has_branch: bool) -> Self {
        let mut writer = caller.clone();
        let mut log = caller.log();
        let (writer_id, branch) = log.next_writer();
        writer.author.writer_id = writer_id;
        if has_branch && !log.is_closed() {
            let parent = std::mem::replace(&mut writer.author.destination.branch, branch);
            writer.author.destination.emit(Body::BranchStart { parent }, Shown::No);
        }
        Self { from: log.len(), has_branch, writer }
    }

    pub fn writer(&self) -> &OutputWriter {
        &self.writer
    }

    /// The text messages that the call has sent, joined as a client shows them.
    pub fn text(&self) -> String {
        let mut joined = String::new();
        for text in self.writer.log().texts(self.from, self.writer.author.writer_id) {
            push_paragraph(&mut joined, text);
        }
        joined
    }

    /// Runs `work` with `writer`, whose chunks are shown to `on_chunk` first, if there is one.
    pub async fn intercept<T, Work: Future<Output = T>>(
        &self,
        mut writer: OutputWriter,
        on_chunk: Option<&dyn OnChunk>,
        work: impl FnOnce(OutputWriter) -> Work,
    ) -> Result<T> {
        let Some(on_chunk) = on_chunk else { return Ok(work(writer).await) };
        let interceptor = ChunkInterceptor::insert(&mut writer.author.destination.route);
        let work = async {
            let result = work(writer).await;
            self.end_open();
            result
        };
        interceptor.relay_during(work, &self.writer.log, on_chunk).await
    }

    fn end_open(&self) {
        self.writer.log().end_open(self.from, Some(self.writer.author.writer_id));
    }
}

impl Drop for CallOutput {
    fn drop(&mut self) {
        self.end_open();
        let log = self.writer.log();
        if self.has_branch && !log.is_closed() {
            self.writer.author.destination.emit(Body::BranchEnd, Shown::No);
        }
    }
}
