//! The images and files in a user's messages.

pub mod convert;
mod file;
pub mod vision;
