//! What the steps of one class agent's run share.

use std::sync::Arc;

use parking_lot::Mutex;
use yao_agent_loop::{LoopResult, Plan};

use super::ordered_calls::OrderedCalls;

pub struct ClassRun {
    pub plan: Arc<Plan>,
    pub ordered_calls: OrderedCalls,
    /// Left by an agent that was the whole assistant.
    pub result: Mutex<Option<LoopResult>>,
}
