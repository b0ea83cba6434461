//! One connector's try at a call: inside a span of its own, and charged for.

use std::borrow::Cow;

use serde_json::json;
use yao_journal::{CallSite, OpenSpan};
use yao_types::{ChatRequest, Completion, Connector, Delta, Error, Listener, Message, Result, SpanKind};

use crate::accounts::{Accounts, OpenCall};
use crate::call::ModelCall;
use crate::meter::Meter;
use crate::prices::Prices;
use crate::reasoning;

pub struct Attempt<'a, L> {
    pub connector: &'a Connector,
    /// As this connector is sent them.
    pub messages: Cow<'a, [Message]>,
    pub meter: Meter<'a, L>,
    span: OpenSpan,
    setting: &'a Setting<'a>,
}

/// What all the tries at one call share.
pub struct Setting<'a> {
    pub site: &'a CallSite,
    /// The call's place on the tape.
    pub position: &'a str,
    pub call: &'a ModelCall<'a>,
    /// `None` if the call is charged elsewhere.
    pub accounts: Option<&'a Accounts>,
    pub prices: &'a Prices,
}

impl<'a, L: Listener> Attempt<'a, L> {
    pub fn begin(setting: &'a Setting<'a>, connector: &'a Connector, listener: &'a mut L) -> Self {
        let (messages, span, open_call) = setting.open(connector);
        let meter = Meter::new(open_call, setting.call.request.messages, listener);
        let mut attempt = Self { connector, messages, meter, span, setting };
        if connector.id != setting.call.connector.id {
            attempt.meter.delta(Delta::Fallback(&connector.id));
        }
        attempt
    }

    /// Ends this try with its `failure`, and begins the next.
    pub fn move_to(&mut self, connector: &'a Connector, failure: Error) {
        let (messages, span, open_call) = self.setting.open(connector);
        self.meter.move_to(open_call);
        self.meter.delta(Delta::Fallback(&connector.id));
        std::mem::replace(&mut self.span, span).finish(&Err::<(), _>(failure), |_| json!(null));
        (self.connector, self.messages) = (connector, messages);
    }

    /// Gives the cost of a reply, if that is known.
    pub fn finish(self, result: &Result<Completion>) -> Option<f64> {
        self.span.finish(result, |completion| json!(completion));
        let Ok(completion) = result else {
            self.meter.fail();
            return None;
        };
        self.meter.finish(completion)
    }
}

impl<'a> Setting<'a> {
    fn open(&self, connector: &'a Connector) -> (Cow<'a, [Message]>, OpenSpan, Option<OpenCall<'a>>) {
        let messages = reasoning::messages_for(connector, &self.call.request, self.call.thoughts);
        let span = self.site.span.open(SpanKind::Model, &connector.model, || {
            let request = ChatRequest { messages: &messages, ..self.call.request };
            serde_json::from_slice(&yao_llm::request_body(connector, &request).unwrap_or_default()).unwrap_or_default()
        });
        span.describe(
            || json!({ "connector": connector.id, "protocol": connector.protocol, "position": self.position }),
        );
        let open_call = self.accounts.map(|accounts| OpenCall::new(accounts, self.prices, connector, span.id()));
        (messages, span, open_call)
    }
}
