//! Lines of the server's log that are about one assistant in one request.

use yao_types::{Error, ErrorKind, LogLevel, Result};

use crate::cancellation::Cancellation;
use crate::trace::SpanRef;

#[derive(Clone, Copy)]
pub struct Logger<'a> {
    pub request_id: &'a str,
    pub assistant_id: &'a str,
    /// Where the trace shows the lines.
    pub span: &'a SpanRef,
    pub cancellation: &'a Cancellation,
}

impl Logger<'_> {
    /// To the log and to the trace.
    pub fn write(self, level: LogLevel, text: &str) {
        let (run, assistant) = (self.request_id, self.assistant_id);
        match level {
            LogLevel::Trace => tracing::trace!(target: "hook", run, assistant, "{text}"),
            LogLevel::Debug => tracing::debug!(target: "hook", run, assistant, "{text}"),
            LogLevel::Info => tracing::info!(target: "hook", run, assistant, "{text}"),
            LogLevel::Warn => tracing::warn!(target: "hook", run, assistant, "{text}"),
            LogLevel::Error => tracing::error!(target: "hook", run, assistant, "{text}"),
        }
        self.span.log(level, text);
    }

    pub fn warn(self, text: impl AsRef<str>) {
        self.write(LogLevel::Warn, text.as_ref());
    }

    pub fn failure(self, error: &Error) {
        let (run, assistant, stack) = (self.request_id, self.assistant_id, error.stack.as_deref());
        match error.kind {
            ErrorKind::Cancelled | ErrorKind::NotFound | ErrorKind::QuotaExceeded => {
                tracing::info!(run, assistant, "{error}")
            }
            _ => tracing::error!(run, assistant, stack, "{error}"),
        }
    }

    /// For a failure that the run outlives: it is logged and given back, unless the whole request has ended.
    pub fn survive(self, error: Error) -> Result<Error, Error> {
        self.cancellation.check()?;
        self.failure(&error);
        Ok(error)
    }
}
