//! MCP, the shell, web search, and the network and files behind grants.
//!
//! Every function here takes the grant or the server that it works with, and knows nothing of runs or isolates.
//! Dropping a future cancels its work, child processes included.

mod body;
mod child;
mod client;
mod files;
mod mcp;
mod net;
mod search;
mod shell;

pub use body::Body;
pub use files::{FileRequest, WriteMode, file_refusal, files};
pub use mcp::{McpClients, McpQuery, offered_names};
pub use net::{Download, FetchHead, FetchRequest, FetchResponse, FetchStream, Net, Redirect};
pub use search::{SearchKind, SearchProvider, WebSearch};
pub use shell::{ShellRequest, shell, shell_refusal};
