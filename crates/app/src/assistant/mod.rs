//! An assistant, from its folder to what a run uses.

mod approval;
mod builtin;
mod draft;
mod finish;
mod knowledge;
mod package;
mod resolved;

pub use approval::ApprovalSettings;
pub use draft::{Draft, read_all};
pub use finish::{Finished, Shared};
pub use knowledge::{Knowledge, KnowledgeFile};
pub use package::{ConnectorOptions, Package, Placeholder, SHAPE};
pub use resolved::{Assistant, Hooks, McpSettings, ScriptTool, TestScript};
