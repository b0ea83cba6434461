//! MCP servers as a run uses them. Real ones go to `yao_tools`; a `process` server is answered here.

pub mod process;
pub mod servers;
