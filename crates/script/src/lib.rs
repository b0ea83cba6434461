//! The isolate pool, its ops and its limits.
