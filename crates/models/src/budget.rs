//! What a request and all its nested runs have spent on models, against `model_calls` and `tokens`.

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use yao_types::{Error, Limit, Limits, Result, Usage};

pub struct Budget {
    most_calls: u64,
    most_tokens: Option<u64>,
    spent: Mutex<Spent>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Spent {
    calls: u64,
    tokens: u64,
    pub usage: Option<Usage>,
}

impl Budget {
    pub fn new(limits: &Limits) -> Self {
        Self { most_calls: limits.model_calls, most_tokens: limits.tokens, spent: Mutex::default() }
    }

    pub fn begin_call(&self) -> Result<()> {
        let mut spent = self.spent.lock();
        spent.calls += 1;
        if spent.calls > self.most_calls {
            let what = format_args!("the request needs more than {} model calls", self.most_calls);
            return Err(Error::limit(Limit::ModelCalls, what));
        }
        Ok(())
    }

    /// `usage` is what the provider reported, and all that a client is told. `tokens` counts against the limit.
    pub fn charge(&self, usage: Option<&Usage>, tokens: impl FnOnce() -> u64) -> Result<()> {
        let mut spent = self.spent.lock();
        if let Some(usage) = usage {
            spent.usage.get_or_insert_default().add(usage);
        }
        let Some(most) = self.most_tokens else { return Ok(()) };
        spent.tokens = spent.tokens.saturating_add(tokens());
        if spent.tokens > most {
            let what = format_args!("the request used {} tokens of {most}", spent.tokens);
            return Err(Error::limit(Limit::Tokens, what));
        }
        Ok(())
    }

    pub fn spent(&self) -> Spent {
        self.spent.lock().clone()
    }

    pub fn count_from(&self, spent: Spent) {
        *self.spent.lock() = spent;
    }

    pub fn calls(&self) -> u64 {
        self.spent.lock().calls
    }

    pub fn usage(&self) -> Option<Usage> {
        self.spent.lock().usage.clone()
    }
}
