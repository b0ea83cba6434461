//! TypeScript to a graph of CommonJS functions, with the way back to the author's lines. It knows nothing of isolates.
//!
//! A [`Compiler`] takes entry files and follows their imports. A file that fails stays in the [`Graph`] with its
//! problems, so that it takes down only the entries that reach it.

mod compiler;
mod exports;
mod graph;
mod node;
mod outline;
mod packages;
mod resolve;
mod rewrite;
mod runtime;
mod source_map;
mod syntax;
#[cfg(test)]
mod tests;
pub mod text;
mod transform;
mod tsconfig;

pub use compiler::Compiler;
pub use graph::{Graph, Libraries, Module, ModuleId, Script, Target};
pub use node::NODE_MODULES;
pub use outline::{EXPORTED_HOOKS, HOOKS, Mention, Subject};
pub use packages::Packages;
pub use runtime::RUNTIME;
use yao_types::Diagnostic;

/// Compiles one file of the host's own runtime, in strict mode. Its imports are left unresolved.
pub fn transpile(name: &str, typescript: &str) -> Result<Module, Diagnostic> {
    transform::compile(name, typescript.to_owned(), transform::Origin::Host)
}
