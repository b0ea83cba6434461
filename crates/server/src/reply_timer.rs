//! Times a reply for the metrics, in whichever protocol it is read.

use std::time::{Duration, Instant};

use yao_types::{Audience, Body, RunEvent};

use crate::state::Shared;

pub struct ReplyTimer {
    state: Shared,
    assistant: String,
    started: Instant,
    first_output: Option<Duration>,
}

impl ReplyTimer {
    pub fn new(state: &Shared, assistant: &str) -> Self {
        Self { state: state.clone(), assistant: assistant.into(), started: Instant::now(), first_output: None }
    }

    pub fn read(&mut self, event: &RunEvent<'_>) {
        match (&event.body, event.audience) {
            (Body::Token(_) | Body::Chunk(_), Audience::Answer) if self.first_output.is_none() => {
                self.first_output = Some(self.started.elapsed());
            }
            (Body::StreamEnd(end), _) => {
                self.state.metrics.record(&self.assistant, end, self.first_output, self.started.elapsed());
            }
            _ => {}
        }
    }
}
