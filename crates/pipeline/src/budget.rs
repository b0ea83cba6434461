//! The limits that span a request and all its nested runs, and the one way in which such a request ends early.

use std::sync::OnceLock;

use parking_lot::Mutex;
use tokio::sync::Notify;
use yao_types::{Error, Limit, Limits, Result, Usage};

/// Ends a request from anywhere inside it. The request's task then drops all its work, so nothing can catch this.
#[derive(Default)]
pub struct Halt {
    reason: OnceLock<Error>,
    notify: Notify,
}

impl Halt {
    /// Gives `error` back, for the caller to return. The first reason stands.
    pub fn fail(&self, error: Error) -> Error {
        self.reason.get_or_init(|| error.clone());
        self.notify.notify_one();
        error
    }

    pub fn cancel(&self) {
        if self.reason.get().is_none() {
            self.fail(Error::cancelled());
        }
    }

    pub fn check(&self) -> Result<()> {
        self.reason.get().map_or(Ok(()), |reason| Err(reason.clone()))
    }

    /// Only the request's own task waits for this.
    pub async fn reached(&self) -> Error {
        self.notify.notified().await;
        self.reason.get().cloned().unwrap_or_else(Error::cancelled)
    }
}

#[derive(Default)]
pub struct Budget(Mutex<Spent>);

#[derive(Default)]
struct Spent {
    model_calls: u64,
    tokens: u64,
    memory_bytes: u64,
    usage: Option<Usage>,
}

impl Budget {
    pub fn begin_model_call(&self, limits: &Limits) -> Result<()> {
        let mut spent = self.0.lock();
        spent.model_calls += 1;
        if spent.model_calls > limits.model_calls {
            let what = format_args!("the request needs more than {} model calls", limits.model_calls);
            return Err(Error::limit(Limit::ModelCalls, what));
        }
        Ok(())
    }

    /// `estimate` stands in for a provider that reports no usage, so that `tokens` still binds.
    pub fn charge(&self, limits: &Limits, usage: Option<&Usage>, estimate: impl FnOnce() -> u64) -> Result<()> {
        let mut spent = self.0.lock();
        if let Some(usage) = usage {
            spent.usage.get_or_insert_default().add(usage);
        }
        let Some(most) = limits.tokens else { return Ok(()) };
        spent.tokens = spent.tokens.saturating_add(usage.map_or_else(estimate, |usage| usage.total_tokens));
        if spent.tokens > most {
            return Err(Error::limit(
                Limit::Tokens,
                format_args!("the request used {} tokens of {most}", spent.tokens),
            ));
        }
        Ok(())
    }

    /// Counts a write to `memory.context`, which lives outside the isolate's heap.
    pub fn keep_in_memory(&self, limits: &Limits, bytes: usize) -> Result<()> {
        let mut spent = self.0.lock();
        spent.memory_bytes += bytes as u64;
        if spent.memory_bytes > limits.memory_mb.saturating_mul(1 << 20) {
            let what = format_args!("the request wrote more than {} MB to memory.context", limits.memory_mb);
            return Err(Error::limit(Limit::MemoryMb, what));
        }
        Ok(())
    }

    pub fn usage(&self) -> Option<Usage> {
        self.0.lock().usage.clone()
    }
}
