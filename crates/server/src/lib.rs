//! Routes, identity and the two wire formats.
