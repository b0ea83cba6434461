//! What an app or an assistant states once, and holds on every path: redaction, and the four hooks around a request.
//!
//! The five turn hooks are in `hooks::turn`. What a model or a tool says is redacted in the gateway and the dispatcher.

pub mod incoming;
pub mod model_hooks;
pub mod on_finish;
pub mod on_request;
