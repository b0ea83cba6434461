//! A JSON or YAML file that remembers where each of its values was written.
//!
//! Values are addressed by JSON Pointers (`/mcp/servers/0`). Places are worked out only when there is a problem.

mod conform;
mod decode;
mod duration;
mod locate;
mod parsed;

pub use conform::Shape;
pub use decode::strict;
pub use duration::TimeSpan;
pub use parsed::{Document, Syntax, child};
