//! Replay and the test runner.
