//! Everything that has to hear of a request's model calls: its budget, its journal and the app's ledger.

use std::borrow::Cow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use yao_journal::{Cancellation, Journal};
use yao_types::{Body, Connector, PricedUsage, Usage};

use crate::budget::Budget;
use crate::prices::Prices;

/// Hears of each call of one request, even one that is dropped after the request's last event.
pub trait Ledger: Send + Sync {
    fn add(&self, connector: &Connector, usage: &PricedUsage);

    /// Whether a quota counts the cost, which must then be known.
    fn needs_prices(&self) -> bool;
}

pub struct Accounts {
    pub journal: Arc<Journal>,
    pub cancellation: Arc<Cancellation>,
    pub budget: Budget,
    pub ledger: Option<Arc<dyn Ledger>>,
    /// How many calls have yet to be charged for.
    pub open: AtomicU32,
}

/// One call, until it is charged for.
pub struct OpenCall<'a> {
    accounts: &'a Accounts,
    prices: &'a Prices,
    connector: &'a Connector,
    span: Option<usize>,
    /// What it is charged if it never is otherwise.
    pub if_dropped: Option<Usage>,
}

impl<'a> OpenCall<'a> {
    pub fn new(accounts: &'a Accounts, prices: &'a Prices, connector: &'a Connector, span: Option<usize>) -> Self {
        accounts.open.fetch_add(1, Ordering::Relaxed);
        Self { accounts, prices, connector, span, if_dropped: None }
    }

    /// `tokens` is what was `reported`, or else an estimate. Passing a limit ends the request. Gives the cost.
    pub fn charge(&mut self, tokens: Usage, reported: Option<&Usage>, against_limit: u64) -> Option<f64> {
        let Self { accounts, prices, connector, span, .. } = *self;
        self.if_dropped = None;
        let is_free = tokens.total_tokens == 0;
        let cost = if is_free { Some(0.0) } else { prices.cost(connector, &tokens) };
        let usage = PricedUsage { estimated: !is_free && reported != Some(&tokens), tokens, cost };
        accounts.journal.note(Body::ModelUsed {
            connector: connector.id.as_str().into(),
            usage: Cow::Borrowed(&usage),
            span,
        });
        if let Some(ledger) = &accounts.ledger {
            ledger.add(connector, &usage);
        }
        if let Err(error) = accounts.budget.charge(&usage, reported, against_limit) {
            accounts.cancellation.fail(error);
        }
        cost
    }
}

impl Drop for OpenCall<'_> {
    fn drop(&mut self) {
        if let Some(tokens) = self.if_dropped.take() {
            self.charge(tokens, None, 0);
        }
        self.accounts.open.fetch_sub(1, Ordering::Release);
    }
}
