//! A nested call's turn to speak.

use yao_types::answer::push_paragraph;
use yao_types::{Frame, Result};

use super::Voice;
use super::route::Shown;
use super::tap::{OnChunk, Tap};

/// When it is dropped, finished or not, the call's open messages and branch are ended.
pub struct Floor {
    pub voice: Voice,
    from: usize,
    branch: bool,
}

impl Voice {
    /// Gives a call the floor. On a `branch` of its own, its text waits for that of the branches before it.
    pub fn hand_over(&self, branch: bool) -> Floor {
        let mut voice = self.clone();
        let mut ledger = self.ledger();
        let (speaker, own_branch) = ledger.next_speaker();
        voice.author.speaker = speaker;
        if branch && !ledger.is_closed() {
            voice.author.line.branch = own_branch;
            voice.author.line.emit(Frame::BranchStart { parent: self.author.line.branch }, Shown::No);
        }
        Floor { from: ledger.len(), branch, voice }
    }
}

impl Floor {
    /// The text messages that the call has sent, joined as a client shows them.
    pub fn text(&self) -> String {
        let mut joined = String::new();
        for text in self.voice.ledger().texts(self.from, self.voice.author.speaker) {
            push_paragraph(&mut joined, text);
        }
        joined
    }

    /// Runs `work` with a voice that is `voice`, but that shows its chunks to `on_chunk` first, if there is one.
    pub async fn listen<T, Work: Future<Output = T>>(
        &self,
        mut voice: Voice,
        on_chunk: Option<&OnChunk>,
        work: impl FnOnce(Voice) -> Work,
    ) -> Result<T> {
        let Some(on_chunk) = on_chunk else { return Ok(work(voice).await) };
        let tap = Tap::insert(&mut voice.author.line.route);
        let work = async {
            let result = work(voice).await;
            self.end_open();
            result
        };
        tap.relay_during(work, &self.voice.output, on_chunk).await
    }

    fn end_open(&self) {
        self.voice.ledger().end_open(self.from, Some(self.voice.author.speaker));
    }
}

impl Drop for Floor {
    fn drop(&mut self) {
        self.end_open();
        let ledger = self.voice.ledger();
        if self.branch && !ledger.is_closed() {
            self.voice.author.line.emit(Frame::BranchEnd, Shown::No);
        }
    }
}
