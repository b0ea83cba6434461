//! One call of a model: counted against the budget, traced, and recorded or replayed.

use std::sync::Arc;

use serde_json::{Value, json};
use yao_llm::ChatRequest;
use yao_types::{Completion, Connector, Error, Protocol, Result, SpanKind};

use crate::hooks::ScriptedModel;
use crate::output::Narrator;
use crate::record::Key;
use crate::run::Run;

#[derive(Clone, Copy)]
pub struct Model<'a> {
    pub connector: &'a Connector,
    /// Gives the replies in place of the connector.
    pub scripted_by: Option<ScriptedModel<'a>>,
}

impl Run {
    /// `None` is the app's default. A rehearsal needs no key, so there an unusable name gives a stand-in.
    pub fn connector(&self, name: Option<&str>) -> Result<Arc<Connector>> {
        self.exchange.app.connector(name).or_else(|error| {
            if !self.exchange.is_rehearsal() {
                return Err(error.within(format_args!("{} needs a model", self.assistant.id)));
            }
            let name = name.unwrap_or("default");
            Ok(Arc::new(Connector::new(name, Protocol::Openai, name.rsplit('/').next().unwrap_or(name))))
        })
    }

    pub async fn call_model(
        &self,
        model: Model<'_>,
        request: ChatRequest<'_>,
        narrator: &mut Narrator<'_>,
    ) -> Result<Completion> {
        let exchange = &self.exchange;
        exchange.halt.check()?;
        exchange.budget.begin_model_call(exchange.limits()).map_err(|error| exchange.halt.fail(error))?;
        let position = self.cursor.child("model");
        let connector = model.connector;
        let span = self.span.open(SpanKind::Model, &connector.model, || {
            let body = yao_llm::request_body(connector, &request).unwrap_or_default();
            serde_json::from_slice(&body).unwrap_or(Value::Null)
        });
        span.note(|| json!({ "connector": connector.id, "protocol": connector.protocol, "position": position.path() }));

        let mut streamed = false;
        let live = async {
            match (&exchange.scripted_replies, model.scripted_by) {
                (Some(replies), _) => {
                    let reply = replies.lock().pop_front();
                    reply
                        .ok_or_else(|| Error::provider("the model was called more often than the test has replies for"))
                }
                (None, Some(script)) => {
                    streamed = true;
                    script.chat(&request, narrator).await
                }
                (None, None) => {
                    streamed = true;
                    exchange.engine.llm.chat(connector, &request, narrator).await
                }
            }
        };
        // Boxed, or every future above this one would be as large, and be copied at each level.
        let result = self.effect(|| Key::position(position.path()), Box::pin(live)).await;
        if let Some(completion) = result.as_ref().ok().filter(|_| !streamed) {
            narrator.retell(completion);
        }
        span.set_usage(result.as_ref().ok().and_then(|completion| completion.usage.as_ref()));
        span.finish(&result, |completion| json!(completion));

        let completion = result?;
        if model.scripted_by.is_some_and(|script| script.wraps_connector) {
            return Ok(completion);
        }
        let charged = exchange.budget.charge(exchange.limits(), completion.usage.as_ref(), || {
            let asked: usize = request.messages.iter().map(|message| message.text().len()).sum();
            (asked + completion.content.len()) as u64 / 4
        });
        charged.map_err(|error| exchange.halt.fail(error))?;
        Ok(completion)
    }
}
