//! What scripts can ask of the host: `ctx`, the globals, and a class agent's steps.
//!
//! `calls` lists every call, `dispatch` hands each to its family with the services that it needs, and each family
//! has a file.

mod agents;
mod arrived;
mod batches;
mod begun_fetch;
mod calls;
mod class;
mod context;
mod dispatch;
mod mcp;
mod memory;
mod models;
mod net;
mod output;
mod outside;
mod recall;
mod reply;
mod search;
mod trace;
mod typed_answer;
#[cfg(test)]
mod typescript;
