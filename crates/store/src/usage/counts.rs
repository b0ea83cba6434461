//! Adds a batch of usage.

use std::sync::Arc;

use futures::FutureExt;
use serde_json::json;
use yao_types::{Per, Quota, Result};

use super::amounts::{Amounts, COLUMNS, Payer};
use super::quotas;
use crate::Store;
use crate::sql::{Connection, Key, Param, params};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct UsageKey {
    pub payer: Arc<Payer>,
    /// The start of a minute, in Unix milliseconds.
    pub starts_at: i64,
    /// A connector and its model. A request that called no model has neither.
    pub model: Option<(String, String)>,
}

impl Store {
    /// The batch counts against `quotas` too.
    pub async fn add_usage(&self, batch: Arc<[(UsageKey, Amounts)]>, quotas: Vec<Quota>) -> Result<()> {
        self.write(|sql| async move { add(sql, &batch, &quotas).await }.boxed()).await
    }
}

async fn add(sql: &mut Connection, batch: &[(UsageKey, Amounts)], quotas: &[Quota]) -> Result<()> {
    let sums = COLUMNS.map(|column| format!("{column} = usage_counts.{column} + excluded.{column}")).join(", ");
    let upsert = format!(
        "INSERT INTO usage_counts (owner, starts_at, rest_key, team_key, assistant_key, user_id, team_id, tenant_id,
            assistant_id, connector, model, {})
        VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, ?18, ?19, ?20)
        ON CONFLICT (owner, starts_at, rest_key) DO UPDATE SET {sums}",
        COLUMNS.join(", ")
    );
    let keys = batch.iter().map(|(UsageKey { payer, model, .. }, _)| {
        (json!([payer.team_id, payer.tenant_id, payer.assistant_id, model]).to_string(), payer.subject(Per::Team))
    });
    let keys: Vec<_> = keys.collect();
    let rows = batch.iter().zip(&keys).map(|((key, amounts), (rest, team))| row(key, rest, team, amounts));
    let rows: Vec<_> = rows.collect();
    sql.lock(quotas::USAGE_LOCK).await?;
    sql.execute_each(&upsert, &rows).await?;
    let spent = batch.iter().map(|(key, amounts)| (&*key.payer, key.starts_at, amounts));
    quotas::add_spent(sql, quotas::spent_by_counter(spent.collect(), quotas)).await
}

fn row<'a>(key: &'a UsageKey, rest: &'a str, team: &'a str, amounts: &Amounts) -> [Param<'a>; 20] {
    let Payer { user_id, team_id, tenant_id, assistant_id } = &*key.payer;
    let (connector, model) = key.model.as_ref().map(|(connector, model)| (&**connector, &**model)).unzip();
    params![
        Key(user_id),
        key.starts_at,
        Key(rest),
        Key(team),
        Key(assistant_id),
        user_id,
        team_id,
        tenant_id,
        assistant_id,
        connector,
        model,
        amounts.requests,
        amounts.model_calls,
        amounts.unpriced_calls,
        amounts.prompt_tokens,
        amounts.completion_tokens,
        amounts.total_tokens,
        amounts.cached_tokens,
        amounts.reasoning_tokens,
        amounts.nanodollars,
    ]
}
