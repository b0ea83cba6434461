//! Every call to a model goes through here.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use parking_lot::Mutex;
use serde_json::{Value, json};
use yao_journal::{CallSite, Cancellation, EffectKey, Journal};
use yao_llm::Client;
use yao_types::{
    ChatRequest, Completion, Connector, Delta, Error, Limits, Listener, PricedUsage, ProviderFault, Result, SpanKind,
    Usage,
};

use crate::accounts::{Accounts, Ledger, OpenCall};
use crate::attempt::{Attempt, Setting};
use crate::budget::{Budget, Spent};
use crate::call::{ModelCall, Reply};
use crate::fallbacks::{self, Outages};
use crate::filters::{HeldText, HookedText, Redacted, ThinkTags};
use crate::meter::estimated_tokens;
use crate::prices::Prices;
use crate::rescue::calls_in_text;
use crate::signed::SignedReasoning;

/// What all requests share: the connections to providers, and what is known of each.
#[derive(Default)]
pub struct Providers {
    client: Client,
    outages: Outages,
    prices: Prices,
}

impl Providers {
    pub fn has_price(&self, connector: &Connector) -> bool {
        self.prices.has(connector)
    }

    /// For when the connectors may have changed.
    pub fn forget_failures(&self) {
        self.client.forget_mends();
        self.outages.clear();
    }
}

/// One for each request, shared by all its nested runs.
pub struct ModelGateway {
    providers: Arc<Providers>,
    accounts: Accounts,
    pub(crate) signed: SignedReasoning,
    /// A test's replies, which stand in for every model's.
    scripted: Option<Mutex<VecDeque<Completion>>>,
}

impl ModelGateway {
    pub fn new(
        providers: Arc<Providers>,
        journal: Arc<Journal>,
        cancellation: Arc<Cancellation>,
        limits: &Limits,
    ) -> Self {
        let accounts = Accounts { journal, cancellation, budget: Budget::new(limits), ledger: None, open: 0.into() };
        Self { providers, accounts, signed: SignedReasoning::default(), scripted: None }
    }

    #[must_use]
    pub fn with_ledger(mut self, ledger: Option<Arc<dyn Ledger>>) -> Self {
        self.accounts.ledger = ledger;
        self
    }

    /// Gives these replies in order, and calls no model.
    #[must_use]
    pub fn with_replies(self, replies: Option<Vec<Completion>>) -> Self {
        Self { scripted: replies.map(|replies| Mutex::new(replies.into())), ..self }
    }

    pub fn is_scripted(&self) -> bool {
        self.scripted.is_some()
    }

    /// How many chat calls have begun.
    pub fn calls(&self) -> u64 {
        self.accounts.budget.calls()
    }

    /// Whether a call has yet to be charged for. One that a script made is dropped only after the script is.
    pub fn has_open_calls(&self) -> bool {
        self.accounts.open.load(Ordering::Acquire) > 0
    }

    /// See [`Spent::for_client`].
    pub fn usage(&self) -> Option<PricedUsage> {
        self.accounts.budget.usage()
    }

    /// In dollars, if the connector's price is known.
    pub fn cost(&self, connector: &Connector, usage: &Usage) -> Option<f64> {
        self.providers.prices.cost(connector, usage)
    }

    pub fn spent(&self) -> Spent {
        self.accounts.budget.spent()
    }

    /// For a request that goes on from a checkpoint.
    pub fn count_from(&self, spent: Spent) {
        self.accounts.budget.count_from(spent);
    }

    /// `listener` hears the reply as the filters leave it, wherever it comes from.
    pub async fn chat(&self, site: &CallSite, call: &ModelCall<'_>, listener: &mut dyn Listener) -> Result<Reply> {
        self.accounts.cancellation.check()?;
        match call.rules.before_model.filter(|_| call.reaches_model()) {
            None => self.filtered(site, call, listener).await,
            Some(hook) => {
                Box::pin(async {
                    let changes = hook.changes(site, call.connector, call.request).await?;
                    let changed = ModelCall {
                        connector: changes.connector.as_deref().unwrap_or(call.connector),
                        model: call.model.filter(|_| changes.connector.is_none()),
                        request: changes.applied_to(call.request),
                        ..*call
                    };
                    let names = call.request.tools.iter().map(|tool| tool.name.clone());
                    let is_withheld = |name: &String| changed.request.tools.iter().all(|tool| tool.name != *name);
                    let withheld_tools = names.filter(is_withheld).collect();
                    Ok(Reply { withheld_tools, ..self.filtered(site, &changed, listener).await? })
                })
                .await
            }
        }
    }

    /// One vector for each text. It counts only against `cost`. A replay does not ask for the `connector`.
    pub async fn embed(
        &self,
        site: &CallSite,
        connector: impl FnOnce() -> Result<Arc<Connector>> + Send,
        texts: &[String],
    ) -> Result<Vec<Vec<f32>>> {
        let live = async {
            let connector = connector()?;
            self.check_price(&connector)?;
            let span = site.span.open(SpanKind::Embedding, &connector.model, || json!(texts));
            span.describe(|| json!({ "connector": connector.id, "protocol": connector.protocol }));
            let estimate = Usage::new(estimated_tokens(texts.iter().map(String::len).sum()), 0);
            let mut open = OpenCall::new(&self.accounts, &self.providers.prices, &connector, span.id());
            open.if_dropped = Some(estimate.clone());
            let result = self.providers.client.embed(&connector, texts).await;
            let reported = result.as_ref().ok().and_then(|embeddings| embeddings.usage.as_ref());
            open.charge(reported.cloned().or(result.is_ok().then_some(estimate)).unwrap_or_default(), reported, 0);
            span.finish(&result, |_| Value::Null);
            Ok(result?.vectors)
        };
        site.path.effect(|| EffectKey::arguments("provider.embed", json!(texts)), live).await
    }

    async fn filtered(&self, site: &CallSite, call: &ModelCall<'_>, listener: &mut dyn Listener) -> Result<Reply> {
        let Accounts { budget, cancellation, .. } = &self.accounts;
        budget.begin_call().map_err(|error| cancellation.fail(error))?;
        let on_text = call.rules.on_text.filter(|_| call.reaches_model());
        let hooked = HookedText::new(on_text, site, cancellation, HeldText::new(call.filters.holds, listener));
        let mut filters = Redacted::new(call.rules.redaction, ThinkTags::new(call.filters.reads_think_tags, hooked));
        let Reply { mut completion, cost, withheld_tools } = self.taped(site, call, &mut filters).await?;

        let mut filters = filters.next;
        let was_stopped = completion.finish_reason.is_stopped();
        if call.filters.rescues_calls && !was_stopped && calls_in_text(&mut completion, call.request.tools, &site.path)
        {
            call.rules.redaction.tools.calls(&mut completion.tool_calls);
            filters.write_calls(&completion.tool_calls);
        }
        let mut filters = filters.finish(&mut completion.content);
        if let Some(refusal) = completion.refusal.as_deref().filter(|_| completion.content.is_empty()) {
            filters.delta(Delta::Text(refusal));
        }
        filters.finish(&mut completion, &self.signed).await;
        budget.note_tool_calls(if call.reaches_model() { completion.tool_calls.len() } else { 0 });
        cancellation.check().map(|()| Reply { completion, cost, withheld_tools })
    }

    /// The call on the tape.
    async fn taped(
        &self,
        site: &CallSite,
        call: &ModelCall<'_>,
        listener: &mut Redacted<'_, impl Listener>,
    ) -> Result<Reply> {
        let path = site.path.child("model");
        let (accounts, prices) = (call.reaches_model().then_some(&self.accounts), &self.providers.prices);
        let setting = Setting { site, position: path.as_str(), call, accounts, prices };
        let has_choice = !call.connector.fallbacks.is_empty() && call.model.is_none() && !self.is_scripted();
        let mut left = if has_choice { fallbacks::candidates(call.connector, &call.request) } else { Vec::new() };
        let first = if has_choice { self.providers.outages.choose(&mut left) } else { None };
        let mut attempt = Box::new(Attempt::begin(&setting, first.unwrap_or(call.connector), listener));
        let result = match path.is_recorded() {
            true => Box::pin(self.ask_through_tape(&path, call, &mut attempt, left, has_choice)).await,
            // Boxed, or every future above this one would be as large, and be copied at each level.
            false => Box::pin(self.ask_live(call, &mut attempt, left, has_choice)).await,
        };
        let cost = attempt.finish(&result);
        let completion = self.accounts.cancellation.check().and(result)?;
        Ok(Reply { completion, cost, withheld_tools: Vec::new() })
    }

    pub(crate) async fn ask_live<'a>(
        &self,
        call: &ModelCall<'_>,
        attempt: &mut Attempt<'a, Redacted<'_, impl Listener>>,
        left: Vec<&'a Connector>,
        has_choice: bool,
    ) -> Result<Completion> {
        if call.reaches_model() && !self.is_scripted() {
            // Its fallbacks too, so that one with no price is found before the day on which it is needed.
            self.check_price(call.connector)?;
            call.connector.fallbacks.iter().try_for_each(|fallback| self.check_price(fallback))?;
        }
        let mut completion = if has_choice {
            Box::pin(self.ask_in_turn(call, attempt, left)).await?
        } else {
            self.ask(call, attempt).await?
        };
        attempt.meter.next.finish(&mut completion, &self.signed);
        Ok(completion)
    }

    /// A cost that is not known cannot be kept within a bound.
    fn check_price(&self, connector: &Connector) -> Result<()> {
        let bound = match (&self.accounts.ledger, self.accounts.budget.most_cost) {
            (_, Some(_)) => "limits.cost",
            (Some(ledger), None) if ledger.needs_prices() => "a quota on cost",
            _ => return Ok(()),
        };
        if self.providers.prices.has(connector) {
            return Ok(());
        }
        Err(Error::config(format!(
            "the connector {:?} has no known price, which {bound} needs: give it `options.price` in a connector's \
             file, or `costPer1kTokens` in a provider; 0 is a price",
            connector.id
        )))
    }

    /// Asks one connector after another, for as long as they fail before any output.
    async fn ask_in_turn<'a>(
        &self,
        call: &ModelCall<'_>,
        attempt: &mut Attempt<'a, impl Listener>,
        mut left: Vec<&'a Connector>,
    ) -> Result<Completion> {
        let mut failures = Vec::new();
        loop {
            let (connector, result) = (attempt.connector, self.ask(call, attempt).await);
            self.providers.outages.note(connector, result.as_ref().err());
            let error = match result {
                Ok(completion) => {
                    let connector = Some(connector.id.clone());
                    let usage = completion.usage.map(|usage| Usage { connector: connector.clone(), ..usage });
                    return Ok(Completion { connector, usage, ..completion });
                }
                Err(error) => error,
            };
            // What a fallback refuses, another may take. What the asked connector refuses is refused.
            let is_refusal = connector.id == call.connector.id && error.fault != Some(ProviderFault::Unavailable);
            if is_refusal || attempt.meter.has_heard_output() {
                return Err(error);
            }
            failures.push((connector, error.clone()));
            let Some(next) = self.providers.outages.choose(&mut left) else {
                return Err(fallbacks::all_failed(call.connector, failures));
            };
            tracing::warn!("{error}; {:?} is asked next", next.id);
            attempt.move_to(next, error);
        }
    }

    async fn ask(&self, call: &ModelCall<'_>, attempt: &mut Attempt<'_, impl Listener>) -> Result<Completion> {
        let (request, listener) = (ChatRequest { messages: &attempt.messages, ..call.request }, &mut attempt.meter);
        let result = match (&self.scripted, call.model) {
            (Some(replies), _) => {
                let too_many = || Error::provider("the model was called more often than the test has replies for");
                replies.lock().pop_front().ok_or_else(too_many).inspect(|reply| listener.write_whole(reply))
            }
            (None, Some(model)) => model.chat(&request, listener).await,
            (None, None) => {
                let messages = self.signed.put_back(request.messages);
                self.providers
                    .client
                    .chat(attempt.connector, &ChatRequest { messages: &messages, ..request }, listener)
                    .await
            }
        };
        // A provider's refusal may quote what it was sent.
        result.map_err(|error| call.rules.redaction.output.error(error))
    }
}
