//! Tools: what one is, which ones a model is offered, and the one way in which any of them is called.

mod dispatcher;
mod loose;
mod nullable;
mod schema;
mod source;
mod toolbox;

pub use dispatcher::{Origin, ToolDispatcher};
pub use source::{Checked, Dispatched, Runner, Tool, ToolSource};
pub use toolbox::Toolbox;
