//! The images and files in a user's messages, and the images in tools' results.

pub mod convert;
pub mod file;
pub mod vision;
