//! The tool loop, which function hooks and class agents both run on, and the one way to a tool.
//!
//! The loop is a [`LoopState`], which can be written down at any point, and [`step`], which moves it on with the
//! help of the [`Services`]. Start with `step.rs`.

mod appended;
mod calls;
mod fit;
mod hooks;
mod make_prompt;
mod plan;
mod prompt;
mod services;
mod state;
mod step;
#[cfg(test)]
mod tests;
mod tools;

pub use appended::AppendQueue;
pub use hooks::{Hook, HookChain, Hooks, ToolUse, ToolVerdict};
pub use plan::Plan;
pub use services::{ClassState, LoopHost, NextPayload, Returned, Saved, Services, Turns};
pub use state::{LoopResult, LoopState};
pub use step::{Flow, step};
pub use tools::{
    Ask, Called, Checked, Dispatched, Guarded, JsonSchema, ModelCalls, Origin, Ruling, Runner, Tool, ToolDispatcher,
    ToolSource, Toolbox,
};
