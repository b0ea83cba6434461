//! What the steps of one class agent's run share.

use std::sync::Arc;

use parking_lot::Mutex;
use yao_agent_loop::{LoopResult, Plan};
use yao_types::{Completion, Message};

use super::ordered_calls::OrderedCalls;

pub struct ClassRun {
    pub plan: Arc<Plan>,
    pub ordered_calls: OrderedCalls,
    /// Left by an agent that was the whole assistant.
    pub result: Mutex<Option<LoopResult>>,
    /// The messages of tools' images. They are large, so the script has only their numbers.
    pub tool_images: Mutex<Vec<Message>>,
    /// The steps' replies that were cut off, in case one turns out to be the workflow's answer.
    pub stopped: Mutex<Vec<Completion>>,
}
