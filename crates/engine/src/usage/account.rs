//! One request's place in the usage and the quotas.

use std::sync::Arc;

use parking_lot::Mutex;
use yao_models::Ledger;
use yao_store::{Amounts, Payer, UsageKey};
use yao_types::{Connector, Identity, Period, PricedUsage, Quota, Result, now_ms};

use super::batch::UsageBatch;

pub struct Account {
    batch: Arc<UsageBatch>,
    payer: Arc<Payer>,
    needs_prices: bool,
    /// When the request was admitted, until it has been counted. It counts under the first model that it calls.
    uncounted: Mutex<Option<i64>>,
}

impl Account {
    pub fn new(batch: Arc<UsageBatch>, identity: &Identity, assistant_id: &str, quotas: &[Quota]) -> Self {
        let payer = Arc::new(Payer {
            user_id: identity.user_id.clone(),
            team_id: identity.team_id.clone().filter(|team| !team.is_empty()),
            tenant_id: identity.tenant_id.clone(),
            assistant_id: assistant_id.into(),
        });
        Self {
            batch,
            payer,
            needs_prices: quotas.iter().any(|quota| quota.cost.is_some()),
            uncounted: Mutex::default(),
        }
    }

    /// Fails if a quota is used up, or if the store cannot say.
    pub async fn admit(&self, quotas: &[Quota]) -> Result<()> {
        if quotas.iter().any(|quota| quota.tokens.is_some() || quota.cost.is_some()) {
            self.batch.flush().await;
        }
        let now = now_ms();
        if !quotas.is_empty() {
            Box::pin(self.batch.store.count_request(&self.payer, quotas, now)).await?;
        }
        *self.uncounted.lock() = Some(now);
        Ok(())
    }

    /// Counts a request that has called no model.
    pub fn close(&self) {
        if let Some(admitted) = self.uncounted.lock().take() {
            self.count(admitted, None, Amounts { requests: 1, ..Amounts::default() });
        }
    }

    fn count(&self, time: i64, connector: Option<&Connector>, amounts: Amounts) {
        let model = connector.map(|connector| (connector.id.clone(), connector.model.clone()));
        let key = UsageKey { payer: self.payer.clone(), starts_at: Period::Minute.around(time).start, model };
        self.batch.add(key, amounts);
    }
}

impl Ledger for Account {
    fn add(&self, connector: &Connector, usage: &PricedUsage) {
        let (now, mut amounts) = (now_ms(), Amounts::of_call(usage));
        match self.uncounted.lock().take() {
            Some(admitted) if Period::Minute.around(now).contains(&admitted) => amounts.requests = 1,
            Some(admitted) => self.count(admitted, Some(connector), Amounts { requests: 1, ..Amounts::default() }),
            None => {}
        }
        self.count(now, Some(connector), amounts);
    }

    fn needs_prices(&self) -> bool {
        self.needs_prices
    }
}
