//! The HTTP face of an [`Engine`](yao_engine::Engine): routes, identity and the two wire formats.
//! It does not know how a run works.

mod auth;
mod body;
mod connection;
mod error;
mod metrics;
mod query;
mod request;
mod routes;
mod socket;
mod state;
mod wire;

pub use connection::Server;
pub use state::Options;
