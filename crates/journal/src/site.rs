//! Where in a request a piece of work happens.

use serde_json::Value;
use yao_types::SpanKind;

use crate::tape::CallPath;
use crate::trace::{OpenSpan, SpanRef};

/// A place on the tape and a place in the trace. The default is in neither, and costs nothing.
#[derive(Clone, Default)]
pub struct CallSite {
    pub path: CallPath,
    pub span: SpanRef,
}

impl CallSite {
    /// The same place inside a new span, which ends when it is finished or dropped.
    pub fn within(&self, kind: SpanKind, name: &str, input: impl FnOnce() -> Value) -> (Self, OpenSpan) {
        let span = self.span.open(kind, name, input);
        (Self { path: self.path.clone(), span: span.reference() }, span)
    }

    /// A path of its own, for work that goes on beside other work.
    #[must_use]
    pub fn forked(&self, label: &str) -> Self {
        Self { path: self.path.child(label), span: self.span.clone() }
    }
}
