//! A problem in one of the app's files.

use std::fmt;
use std::path::PathBuf;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Warning,
    Error,
}

/// Lines and columns count from 1, and columns count characters.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// Relative to the app's folder.
    pub path: PathBuf,
    pub line: u32,
    pub column: u32,
}

impl Place {
    /// The innermost frame of a script's stack that is no package's, or else the innermost.
    /// Frames read `at name (path:line:column)` or `at path:line:column`.
    pub fn in_stack(stack: &str) -> Option<Self> {
        let frames = stack.lines().filter_map(|line| line.strip_prefix("    at "));
        let frame = frames.min_by_key(|frame| frame.contains("node_modules/"))?;
        let place = frame.strip_suffix(')').and_then(|frame| frame.split_once(" (")).map_or(frame, |(_, place)| place);
        let mut parts = place.rsplitn(3, ':');
        let (column, line) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
        Some(Self::new(parts.next()?, line, column))
    }

    pub fn new(path: impl Into<PathBuf>, line: u32, column: u32) -> Self {
        Self { path: path.into(), line, column }
    }

    /// The place of the byte at `offset` in `text`.
    pub fn at_offset(path: impl Into<PathBuf>, text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let line_start = before.rfind('\n').map_or(0, |at| at + 1);
        Self::new(path, before.matches('\n').count() as u32 + 1, before[line_start..].chars().count() as u32 + 1)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}:{}", self.path.display(), self.line, self.column)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
#[error("{place}: {message}")]
pub struct Diagnostic {
    pub place: Place,
    pub severity: Severity,
    pub message: String,
}

impl Diagnostic {
    pub fn error(place: Place, message: impl Into<String>) -> Self {
        Self { place, severity: Severity::Error, message: message.into() }
    }

    pub fn warning(place: Place, message: impl Into<String>) -> Self {
        Self { place, severity: Severity::Warning, message: message.into() }
    }
}
