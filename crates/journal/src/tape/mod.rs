//! The tape: everything that a run asked of the world, with the answers and their times, and all that the run did.
//!
//! Work that touches the world goes through [`CallPath::effect`]. The [`Recorder`] writes each question and answer
//! as events, which `reader` puts on a [`Tape`] and `actions` in the list that a replay compares. In a replay it takes
//! the answers from a [`Playback`], whose `schedule` gives them out in the recorded order.

mod actions;
mod effects;
mod finish;
mod format;
mod key;
mod path;
mod playback;
mod reader;
mod recorder;
mod schedule;
#[cfg(test)]
mod tests;
mod timeline;
mod timing;
mod variables;

pub use format::{Ids, Rest, Tape};
pub use key::{EffectKey, digest};
pub use path::{CallPath, SavedPath};
pub use playback::{Playback, ReplayMode};
pub use recorder::Recorder;
