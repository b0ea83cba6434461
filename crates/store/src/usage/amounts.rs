//! What is counted, and against whom.

use std::ops::AddAssign;

use yao_types::{Per, PricedUsage, Result};

use crate::sql::Record;

/// Far above any real call, so that a provider's wild report cannot overflow a sum.
const MOST_TOKENS: u64 = 1 << 40;
const MOST_NANODOLLARS: f64 = 1e15;

/// In the order of [`Amounts::columns`].
pub(super) const COLUMNS: [&str; 9] = [
    "requests",
    "model_calls",
    "unpriced_calls",
    "prompt_tokens",
    "completion_tokens",
    "total_tokens",
    "cached_tokens",
    "reasoning_tokens",
    "nanodollars",
];

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Payer {
    pub user_id: String,
    pub team_id: Option<String>,
    pub tenant_id: Option<String>,
    /// The one that the client addressed.
    pub assistant_id: String,
}

impl Payer {
    /// A user with no team is a team of one, and two tenants may each have a team of the same name.
    pub(super) fn subject(&self, per: Per) -> String {
        match (per, &self.team_id) {
            (Per::User, _) => self.user_id.clone(),
            (Per::Assistant, _) => self.assistant_id.clone(),
            (Per::Team, Some(team)) => serde_json::json!([self.tenant_id, team]).to_string(),
            (Per::Team, None) => serde_json::json!(self.user_id).to_string(),
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Amounts {
    pub requests: i64,
    pub model_calls: i64,
    pub unpriced_calls: i64,
    pub prompt_tokens: i64,
    pub completion_tokens: i64,
    pub total_tokens: i64,
    pub cached_tokens: i64,
    pub reasoning_tokens: i64,
    /// Of the calls that have a price. Whole numbers add up to the same in any order.
    pub nanodollars: i64,
}

impl Amounts {
    pub fn of_call(usage: &PricedUsage) -> Self {
        let bounded = |tokens: u64| tokens.min(MOST_TOKENS) as i64;
        Self {
            requests: 0,
            model_calls: 1,
            unpriced_calls: usage.cost.is_none().into(),
            prompt_tokens: bounded(usage.prompt_tokens),
            completion_tokens: bounded(usage.completion_tokens),
            total_tokens: bounded(usage.total_tokens),
            cached_tokens: bounded(usage.cached_tokens()),
            reasoning_tokens: bounded(usage.reasoning_tokens()),
            nanodollars: usage.cost.map_or(0, |cost| (cost * 1e9).round().min(MOST_NANODOLLARS) as i64),
        }
    }

    /// In dollars, if every call has a price.
    pub fn cost(&self) -> Option<f64> {
        (self.unpriced_calls == 0).then(|| self.nanodollars as f64 / 1e9)
    }

    pub(super) fn columns(&mut self) -> [&mut i64; 9] {
        [
            &mut self.requests,
            &mut self.model_calls,
            &mut self.unpriced_calls,
            &mut self.prompt_tokens,
            &mut self.completion_tokens,
            &mut self.total_tokens,
            &mut self.cached_tokens,
            &mut self.reasoning_tokens,
            &mut self.nanodollars,
        ]
    }

    pub(super) fn read(record: &mut Record) -> Result<Self> {
        let mut amounts = Self::default();
        for amount in amounts.columns() {
            *amount = record.take()?;
        }
        Ok(amounts)
    }
}

impl AddAssign for Amounts {
    fn add_assign(&mut self, mut other: Self) {
        for (sum, more) in self.columns().into_iter().zip(other.columns()) {
            *sum = sum.saturating_add(*more);
        }
    }
}
