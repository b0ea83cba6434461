//! The tape: everything that a run asked of the world, with the answers.
//!
//! Work that touches the world goes through [`CallPath::effect`]. The [`Recorder`] writes each question and answer
//! as events, which `reader` puts on a [`Tape`]; in a replay it takes the answers from a [`Playback`].

mod format;
mod key;
mod path;
mod playback;
mod reader;
mod recorder;
#[cfg(test)]
mod tests;

pub use format::{Ids, Tape};
pub use key::EffectKey;
pub use path::{CallPath, SavedPath};
pub use playback::Playback;
pub use recorder::Recorder;
