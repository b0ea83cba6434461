//! Every call to a model goes through here.

use std::collections::VecDeque;
use std::sync::Arc;

use parking_lot::Mutex;
use serde_json::{Value, json};
use yao_journal::{CallSite, Cancellation, EffectKey, Journal, OpenSpan};
use yao_llm::Client;
use yao_types::{Completion, Connector, Delta, Error, Limits, Listener, Result, SpanKind, Usage};

use crate::budget::Budget;
use crate::call::{ModelCall, Reply};
use crate::filters::{HeldText, ThinkTags};
use crate::meter::{Account, Meter, cost, model_used};
use crate::rescue::calls_in_text;

/// One for each request, shared by all its nested runs.
pub struct ModelGateway {
    client: Arc<Client>,
    journal: Arc<Journal>,
    cancellation: Arc<Cancellation>,
    budget: Budget,
    /// A test's replies, which stand in for every model's.
    scripted: Option<Mutex<VecDeque<Completion>>>,
}

impl ModelGateway {
    pub fn new(client: Arc<Client>, journal: Arc<Journal>, cancellation: Arc<Cancellation>, limits: &Limits) -> Self {
        Self { client, journal, cancellation, budget: Budget::new(limits), scripted: None }
    }

    /// Gives these replies in order, and calls no model.
    #[must_use]
    pub fn with_replies(self, replies: Option<Vec<Completion>>) -> Self {
        Self { scripted: replies.map(|replies| Mutex::new(replies.into())), ..self }
    }

    pub fn is_scripted(&self) -> bool {
        self.scripted.is_some()
    }

    /// The sum of what the providers have reported for chat calls.
    pub fn usage(&self) -> Option<Usage> {
        self.budget.usage()
    }

    /// `listener` hears the reply as the filters leave it, wherever it comes from.
    pub async fn chat(&self, site: &CallSite, call: &ModelCall<'_>, listener: &mut dyn Listener) -> Result<Reply> {
        self.cancellation.check()?;
        self.budget.begin_call().map_err(|error| self.cancellation.fail(error))?;
        let mut filtered = ThinkTags::new(call.filters.reads_think_tags, HeldText::new(call.filters.holds, listener));
        let mut completion = self.metered(site, call, &mut filtered).await?;

        if call.filters.rescues_calls && calls_in_text(&mut completion, call.request.tools) {
            filtered.write_calls(&completion.tool_calls);
        }
        let mut listener = filtered.finish(&mut completion.content);
        if let Some(refusal) = completion.refusal.as_deref().filter(|_| completion.content.is_empty()) {
            listener.delta(Delta::Text(refusal));
        }
        Ok(Reply { cost: cost(call.connector, completion.usage.as_ref()), completion })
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
            let result = self.client.embed(&connector, texts).await;
            let usage = result.as_ref().ok().and_then(|embeddings| embeddings.usage.as_ref());
            self.journal.note(model_used(&connector, usage, span.id()));
            span.finish(&result, |_| Value::Null);
            Ok(result?.vectors)
        };
        site.path.effect(|| EffectKey::arguments("provider.embed", json!(texts)), live).await
    }

    /// The call inside its span, on the tape, and charged for.
    async fn metered(&self, site: &CallSite, call: &ModelCall<'_>, listener: &mut impl Listener) -> Result<Completion> {
        let path = site.path.child("model");
        let span = open_span(site, call, path.as_str());
        let mut meter = Meter::new(self.account(call, &span), listener);
        let mut was_live = false;
        let live = async {
            was_live = true;
            self.ask(call, &mut meter).await
        };
        // Boxed, or every future above this one would be as large, and be copied at each level.
        let result = path.effect(|| EffectKey::model_call(path.as_str()), Box::pin(live)).await;
        match &result {
            Ok(completion) => {
                if !was_live {
                    meter.write_whole(completion);
                }
                meter.finish(completion);
            }
            Err(_) => drop(meter),
        }
        span.finish(&result, |completion| json!(completion));
        self.cancellation.check().and(result)
    }

    async fn ask(&self, call: &ModelCall<'_>, listener: &mut dyn Listener) -> Result<Completion> {
        match (&self.scripted, call.model) {
            (Some(replies), _) => {
                let too_many = || Error::provider("the model was called more often than the test has replies for");
                replies.lock().pop_front().ok_or_else(too_many).inspect(|reply| listener.write_whole(reply))
            }
            (None, Some(model)) => model.chat(&call.request, listener).await,
            (None, None) => self.client.chat(call.connector, &call.request, listener).await,
        }
    }

    fn account<'a>(&'a self, call: &ModelCall<'a>, span: &OpenSpan) -> Option<Account<'a>> {
        let Self { budget, journal, cancellation, .. } = self;
        let (connector, messages, span) = (call.connector, call.request.messages, span.id());
        let is_charged = call.model.is_none_or(|model| !model.wraps_connector());
        is_charged.then_some(Account { budget, journal, cancellation, connector, messages, span })
    }
}

fn open_span(site: &CallSite, ModelCall { connector, request, .. }: &ModelCall<'_>, path: &str) -> OpenSpan {
    let span = site.span.open(SpanKind::Model, &connector.model, || {
        serde_json::from_slice(&yao_llm::request_body(connector, request).unwrap_or_default()).unwrap_or_default()
    });
    span.describe(|| json!({ "connector": connector.id, "protocol": connector.protocol, "position": path }));
    span
}
