//! How tests are to be run.

use std::num::NonZeroUsize;
use std::time::Duration;

use super::Environment;

pub struct Settings {
    pub environment: Environment,
    /// For a test that has no limit of its own.
    pub timeout: Duration,
    pub parallel: NonZeroUsize,
    /// Starts no further test once one has gone wrong.
    pub fail_fast: bool,
    /// How often to run each test. It passes only if every run does.
    pub runs: usize,
    /// Makes each saved case expect what its run now does.
    pub update: bool,
    /// Fixtures around each assistant's tests.
    pub before_all: Option<String>,
    pub after_all: Option<String>,
}
