//! Charges for one model call, however it ends: with a reply, with a failure, or by being dropped.

use std::borrow::Cow;

use yao_journal::{Cancellation, Journal};
use yao_types::{Body, Completion, Connector, Delta, Listener, Message, Room, Usage};

use crate::budget::Budget;

/// Where a provider reports no usage, so that `tokens` still binds.
const BYTES_PER_TOKEN: u64 = 4;

/// Who is charged, and for what.
#[derive(Clone, Copy)]
pub struct Account<'a> {
    pub budget: &'a Budget,
    pub journal: &'a Journal,
    pub cancellation: &'a Cancellation,
    pub connector: &'a Connector,
    pub messages: &'a [Message],
    pub span: Option<usize>,
}

/// It hears the reply before any filter does. Passing `tokens` ends the request.
pub struct Meter<'a, Next> {
    /// Taken when it is charged. A call that is charged elsewhere has none.
    account: Option<Account<'a>>,
    reported: Option<Box<Usage>>,
    output_bytes: u64,
    next: &'a mut Next,
}

impl<'a, Next> Meter<'a, Next> {
    pub fn new(account: Option<Account<'a>>, next: &'a mut Next) -> Self {
        Self { account, reported: None, output_bytes: 0, next }
    }

    pub fn has_heard_output(&self) -> bool {
        self.output_bytes > 0
    }

    /// Ends a call that has failed before any output, and goes on with another.
    pub fn move_to(&mut self, account: Option<Account<'a>>) {
        self.charge_for_part();
        self.account = account;
    }

    /// Charges for a whole reply.
    pub fn finish(mut self, completion: &Completion) {
        let usage = completion.usage.as_ref();
        self.charge(usage, |prompt_bytes, output_bytes| {
            usage.map_or((prompt_bytes + output_bytes) / BYTES_PER_TOKEN, |usage| usage.total_tokens)
        });
    }

    /// `tokens` gets the bytes of the prompt and of the output.
    fn charge(&mut self, usage: Option<&Usage>, tokens: impl FnOnce(u64, u64) -> u64) {
        let Some(Account { budget, journal, cancellation, connector, messages, span }) = self.account.take() else {
            return;
        };
        journal.note(model_used(connector, usage, span));
        let prompt_bytes = || messages.iter().map(|message| message.text().len() as u64).sum();
        if let Err(error) = budget.charge(usage, || tokens(prompt_bytes(), self.output_bytes)) {
            cancellation.fail(error);
        }
    }

    fn charge_for_part(&mut self) {
        let reported = self.reported.take();
        self.charge(reported.as_deref(), |prompt_bytes, output_bytes| match &reported {
            // A report from the start of the reply knows the prompt, and not the output that followed.
            Some(usage) => usage.total_tokens.max(usage.prompt_tokens.saturating_add(output_bytes / BYTES_PER_TOKEN)),
            None if output_bytes == 0 => 0,
            None => (prompt_bytes + output_bytes) / BYTES_PER_TOKEN,
        });
    }
}

impl<Next> Drop for Meter<'_, Next> {
    fn drop(&mut self) {
        self.charge_for_part();
    }
}

impl<Next: Listener> Listener for Meter<'_, Next> {
    fn delta(&mut self, delta: Delta<'_>) {
        self.output_bytes += match delta {
            Delta::Text(text) | Delta::Thinking(text) | Delta::ToolArguments { text, .. } => text.len(),
            Delta::ToolCallStart { name, arguments, .. } => name.len() + arguments.len(),
            Delta::Usage(usage) => return self.reported = Some(Box::new(usage.clone())),
            Delta::Restart | Delta::Fallback(_) | Delta::Withheld(_) => 0,
        } as u64;
        self.next.delta(delta);
    }

    fn pause(&mut self) -> Option<Room> {
        self.next.pause()
    }
}

pub fn cost(connector: &Connector, usage: Option<&Usage>) -> Option<f64> {
    connector
        .price
        .zip(usage)
        .map(|(price, usage)| price.of(usage.prompt_tokens as f64, usage.completion_tokens as f64))
}

pub fn model_used<'a>(connector: &Connector, usage: Option<&'a Usage>, span: Option<usize>) -> Body<'a> {
    let cost = cost(connector, usage);
    Body::ModelUsed { connector: connector.id.as_str().into(), usage: usage.map(Cow::Borrowed), cost, span }
}
