//! Tools: what one is, which ones a model is offered, and the one way in which any of them is called.

mod ask;
mod dispatcher;
mod guard;
mod loose;
mod nullable;
mod schema;
mod source;
mod toolbox;

pub use ask::{Ask, Ruling};
pub use dispatcher::{Called, ModelCalls, Origin, ToolDispatcher};
pub use guard::Guarded;
pub use schema::JsonSchema;
pub use source::{Checked, Dispatched, Runner, Tool, ToolSource};
pub use toolbox::Toolbox;
