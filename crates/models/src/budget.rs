//! What a request and all its nested runs have spent on models, against `model_calls`, `tokens` and `cost`.

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use yao_types::{Error, Limit, Limits, PricedUsage, Result, Usage};

pub struct Budget {
    most_calls: u64,
    most_tokens: Option<u64>,
    pub most_cost: Option<f64>,
    spent: Mutex<Spent>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Spent {
    /// These two count against their limits, and leave embeddings out.
    calls: u64,
    tokens: u64,
    cost: f64,
    /// The chat calls that have begun, and the calls to tools that their replies asked for.
    pub chat_calls: u64,
    pub tool_calls: u64,
    /// Of every call, with an estimate for what a provider has not reported.
    pub counted: PricedUsage,
    reported: Option<Usage>,
}

impl Spent {
    /// What a client is told: the tokens that providers reported, and the cost of all.
    pub fn for_client(&self) -> Option<PricedUsage> {
        let PricedUsage { cost, estimated, .. } = self.counted;
        let tokens = self.reported.clone().or_else(|| (estimated || cost.is_none()).then(Usage::default))?;
        Some(PricedUsage { tokens, cost, estimated })
    }

    /// For work that follows a request's end, and has the limits to itself.
    #[must_use]
    pub fn with_limits_renewed(self) -> Self {
        Self { calls: 0, tokens: 0, cost: 0.0, ..self }
    }
}

impl Budget {
    pub fn new(limits: &Limits) -> Self {
        let Limits { model_calls: most_calls, tokens: most_tokens, cost: most_cost, .. } = *limits;
        Self { most_calls, most_tokens, most_cost, spent: Mutex::default() }
    }

    pub fn begin_call(&self) -> Result<()> {
        let mut spent = self.spent.lock();
        spent.calls += 1;
        if spent.calls > self.most_calls {
            let what = format_args!("the request needs more than {} model calls", self.most_calls);
            return Err(Error::limit(Limit::ModelCalls, what));
        }
        spent.chat_calls += 1;
        Ok(())
    }

    pub fn note_tool_calls(&self, count: usize) {
        self.spent.lock().tool_calls += count as u64;
    }

    /// `tokens` counts against that limit.
    pub fn charge(&self, counted: &PricedUsage, reported: Option<&Usage>, tokens: u64) -> Result<()> {
        let mut spent = self.spent.lock();
        spent.counted.add(counted);
        if let Some(usage) = reported {
            spent.reported.get_or_insert_default().add(usage);
        }
        spent.tokens = spent.tokens.saturating_add(tokens);
        spent.cost = yao_types::rounded(spent.cost + counted.cost.unwrap_or(0.0));
        match (self.most_tokens, self.most_cost) {
            (Some(most), _) if spent.tokens > most => {
                Err(Error::limit(Limit::Tokens, format_args!("the request used {} tokens of {most}", spent.tokens)))
            }
            (_, Some(most)) if spent.cost > most => {
                Err(Error::limit(Limit::Cost, format_args!("the request cost ${} of ${most}", spent.cost)))
            }
            _ => Ok(()),
        }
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

    pub fn usage(&self) -> Option<PricedUsage> {
        self.spent.lock().for_client()
    }
}
