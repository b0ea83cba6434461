//! Every call to a model goes through here.

use std::collections::VecDeque;
use std::sync::Arc;

use parking_lot::Mutex;
use serde_json::{Value, json};
use yao_journal::{CallSite, Cancellation, EffectKey, Journal};
use yao_llm::Client;
use yao_types::{
    ChatRequest, Completion, Connector, Delta, Error, Limits, Listener, ProviderFault, Result, SpanKind, Usage,
};

use crate::attempt::{Attempt, Setting};
use crate::budget::{Budget, Spent};
use crate::call::{ModelCall, Reply};
use crate::fallbacks::{self, Outages};
use crate::filters::{HeldText, ThinkTags};
use crate::meter::{Account, cost, model_used};
use crate::rescue::calls_in_text;

/// What all requests share: the connections to providers, and what is known of each.
#[derive(Default)]
pub struct Providers {
    client: Client,
    outages: Outages,
}

impl Providers {
    /// For when the connectors may have changed.
    pub fn forget_failures(&self) {
        self.client.forget_mends();
        self.outages.clear();
    }
}

/// One for each request, shared by all its nested runs.
pub struct ModelGateway {
    providers: Arc<Providers>,
    journal: Arc<Journal>,
    cancellation: Arc<Cancellation>,
    budget: Budget,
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
        Self { providers, journal, cancellation, budget: Budget::new(limits), scripted: None }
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
        self.budget.calls()
    }

    /// The sum of what the providers have reported for chat calls.
    pub fn usage(&self) -> Option<Usage> {
        self.budget.usage()
    }

    pub fn spent(&self) -> Spent {
        self.budget.spent()
    }

    /// For a request that goes on from a checkpoint.
    pub fn count_from(&self, spent: Spent) {
        self.budget.count_from(spent);
    }

    /// `listener` hears the reply as the filters leave it, wherever it comes from.
    pub async fn chat(&self, site: &CallSite, call: &ModelCall<'_>, listener: &mut dyn Listener) -> Result<Reply> {
        self.cancellation.check()?;
        self.budget.begin_call().map_err(|error| self.cancellation.fail(error))?;
        let mut filtered = ThinkTags::new(call.filters.reads_think_tags, HeldText::new(call.filters.holds, listener));
        let (mut completion, answered) = self.taped(site, call, &mut filtered).await?;

        let was_stopped = completion.finish_reason.is_stopped();
        if call.filters.rescues_calls && !was_stopped && calls_in_text(&mut completion, call.request.tools) {
            filtered.write_calls(&completion.tool_calls);
        }
        let mut listener = filtered.finish(&mut completion.content);
        if let Some(refusal) = completion.refusal.as_deref().filter(|_| completion.content.is_empty()) {
            listener.delta(Delta::Text(refusal));
        }
        Ok(Reply { cost: cost(answered, completion.usage.as_ref()), completion })
    }

    /// One vector for each text. It counts against no limit. A replay does not ask for the `connector`.
    pub async fn embed(
        &self,
        site: &CallSite,
        connector: impl FnOnce() -> Result<Arc<Connector>> + Send,
        texts: &[String],
    ) -> Result<Vec<Vec<f32>>> {
        let live = async {
            let connector = connector()?;
            let span = site.span.open(SpanKind::Embedding, &connector.model, || json!(texts));
            span.describe(|| json!({ "connector": connector.id, "protocol": connector.protocol }));
            let result = self.providers.client.embed(&connector, texts).await;
            let usage = result.as_ref().ok().and_then(|embeddings| embeddings.usage.as_ref());
            self.journal.note(model_used(&connector, usage, span.id()));
            span.finish(&result, |_| Value::Null);
            Ok(result?.vectors)
        };
        site.path.effect(|| EffectKey::arguments("provider.embed", json!(texts)), live).await
    }

    /// The call on the tape. Gives the connector that answered too.
    async fn taped<'a>(
        &self,
        site: &CallSite,
        call: &ModelCall<'a>,
        listener: &mut impl Listener,
    ) -> Result<(Completion, &'a Connector)> {
        let path = site.path.child("model");
        let setting = Setting { site, position: path.as_str(), call, account: self.account(call) };
        let has_choice = !call.connector.fallbacks.is_empty() && call.model.is_none() && !self.is_scripted();
        let mut left = if has_choice { fallbacks::candidates(call.connector, &call.request) } else { Vec::new() };
        let first = if has_choice { self.providers.outages.choose(&mut left) } else { None };
        let mut attempt = Box::new(Attempt::begin(&setting, first.unwrap_or(call.connector), listener));
        let mut was_live = false;
        let live = async {
            was_live = true;
            if has_choice {
                Box::pin(self.ask_in_turn(call, &mut attempt, left)).await
            } else {
                self.ask(call, &mut attempt).await
            }
        };
        // Boxed, or every future above this one would be as large, and be copied at each level.
        let result = path.effect(|| EffectKey::model_call(path.as_str()), Box::pin(live)).await;

        let named = result.as_ref().ok().and_then(|completion| completion.connector.as_ref());
        let fallback = call.connector.fallbacks.iter().find(|fallback| Some(&fallback.id) == named);
        let answered = fallback.map_or(call.connector, Arc::as_ref);
        if let Some(completion) = result.as_ref().ok().filter(|_| !was_live) {
            if answered.id != attempt.connector.id {
                attempt.move_to(answered, Error::provider("another connector answered in the recording"));
            }
            attempt.meter.write_whole(completion);
        }
        attempt.finish(&result);
        self.cancellation.check().and(result).map(|completion| (completion, answered))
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
        match (&self.scripted, call.model) {
            (Some(replies), _) => {
                let too_many = || Error::provider("the model was called more often than the test has replies for");
                replies.lock().pop_front().ok_or_else(too_many).inspect(|reply| listener.write_whole(reply))
            }
            (None, Some(model)) => model.chat(&request, listener).await,
            (None, None) => self.providers.client.chat(attempt.connector, &request, listener).await,
        }
    }

    fn account<'a>(&'a self, call: &ModelCall<'a>) -> Option<Account<'a>> {
        let Self { budget, journal, cancellation, .. } = self;
        let (connector, messages) = (call.connector, call.request.messages);
        let is_charged = call.model.is_none_or(|model| !model.wraps_connector());
        is_charged.then_some(Account { budget, journal, cancellation, connector, messages, span: None })
    }
}
