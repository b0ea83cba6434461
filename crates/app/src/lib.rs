//! Reads a folder into one immutable, validated [`App`]. A reload swaps it whole. It never touches the network.
//!
//! Loading goes on past a problem, so that one pass finds them all. A fault in an assistant, a connector or an MCP
//! server disables that one thing; a fault in `.env` or `agent/` concerns every run, and fails the load.

mod app;
mod app_hooks;
mod assistant;
mod audit;
mod auth;
mod connector;
mod document;
mod env;
mod excerpt;
mod fallbacks;
mod ignored;
mod library;
mod load;
mod locale;
mod mapping;
mod mcp;
mod mcp_transport;
mod mcp_variables;
mod prompt;
mod reader;
mod redact;
mod schema;
mod script_tools;
mod search;
mod settings;
mod template;

pub use app::App;
pub use app_hooks::AppHooks;
pub use assistant::{
    ApprovalSettings, Assistant, ConnectorOptions, Hooks, Knowledge, KnowledgeFile, McpSettings, Package, Placeholder,
    ScriptTool, TestScript,
};
pub use auth::{ApiKey, Auth, Jwt};
pub use env::Env;
pub use excerpt::source_line;
pub use ignored::{Source, Warned};
pub use library::Library;
pub use load::{find_root, load, load_with_tests};
pub use locale::Locales;
pub use prompt::Prompt;
pub use schema::{SCHEMA_NAMES, schema};
pub use search::{SearchSettings, Weights};
pub use settings::{RecordSettings, Settings, StoreSettings};
pub use template::Variables;
pub use yao_compile::text::read as read_text;
