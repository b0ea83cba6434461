//! Reads a folder into one immutable, validated app.
