//! The HTTP face of an [`Engine`](yao_engine::Engine): routes, identity and the protocols that clients speak.
//! It does not know how a run works.

mod auth;
mod body;
mod connection;
mod error;
mod mcp;
mod metrics;
mod query;
mod reply_timer;
mod request;
mod reserved;
mod routes;
mod socket;
mod state;
mod wire;

pub use connection::Server;
pub use mcp::serve_on_stdio;
pub use state::Options;
