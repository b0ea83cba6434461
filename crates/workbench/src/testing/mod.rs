//! The test runner. [`discover`] finds the tests, a [`Runner`] runs them, and a [`Report`] holds the results.

mod assertion;
mod case;
mod compare;
mod discover;
mod environment;
mod execute;
mod observed;
mod report;
mod result;
mod runner;
mod saved;
mod settings;
mod slips;

pub use discover::{Input, Selection, Suite, Test, discover};
pub use environment::{ContextFile, Environment};
pub use report::{Format, Report, Summary};
pub use result::{Stability, Status, TestResult};
pub use runner::{Event, Runner};
pub use settings::Settings;
