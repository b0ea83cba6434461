//! The images and files in a user's messages, and the images in tools' results.

pub mod convert;
mod file;
pub mod vision;
