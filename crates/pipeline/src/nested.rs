//! Runs inside runs: delegates, `ctx.agent` calls, and the host's own helpers.

use std::sync::Arc;

use futures::future::BoxFuture;
use parking_lot::Mutex;
use serde_json::Value;
use yao_types::{Delegate, Error, ErrorKind, Limit, Message, Result, RunOptions, Skip};

use crate::extract::extract_json;
use crate::order::Finished;
use crate::run::{Purpose, Run, Setting, State};

impl Run {
    /// The run that takes over, and its conversation. `given` is how many messages the delegating hook got.
    pub fn delegate(&self, delegate: Delegate, given: usize) -> Result<(Self, Vec<Message>)> {
        let target = self.nest(&delegate.agent_id, delegate.options.unwrap_or_default(), self.purpose, |setting| {
            self.setting.lock().referer = "agent".into();
            setting.clone()
        });
        let target = target.map_err(|error| error.within(format_args!("{} cannot delegate", self.assistant.id)))?;
        let messages = delegate.messages.unwrap_or_default();
        let lacks_history = messages.len() < given && delegate.history != Some(false) && !target.skip.history;
        let messages = match self.exchange.history.get() {
            Some(history) if lacks_history && self.purpose == Purpose::Answer => history.join(messages).conversation,
            _ => messages,
        };
        Ok((target, messages))
    }

    /// A run that sees only the messages that it is given, and stores nothing.
    pub fn callee(&self, assistant: &str, mut options: RunOptions, purpose: Purpose) -> Result<Self> {
        options.skip.get_or_insert_default().history = true;
        self.nest(assistant, options, purpose, |setting| {
            let mut own = setting.lock().clone();
            own.referer = "agent_fork".into();
            Arc::new(Mutex::new(own))
        })
    }

    /// The same run with an empty `memory.context`, for a member of a batch.
    pub fn with_own_memory(&self) -> Self {
        let state = State {
            exchange: self.exchange.clone(),
            assistant: self.assistant.clone(),
            parent: self.parent.clone(),
            options: self.options.clone(),
            setting: self.setting.clone(),
            memory: Arc::default(),
            ..*self.state
        };
        Self { state: Arc::new(state), ..self.clone() }
    }

    /// Asks an assistant, in silence. A built-in one with no connector of its own borrows `connector`.
    pub fn ask_helper<'a>(
        &'a self,
        id: &'a str,
        message: Message,
        connector: Option<&'a str>,
    ) -> BoxFuture<'a, Result<Finished>> {
        Box::pin(async move {
            let borrows =
                self.exchange.app.assistant(id).is_ok_and(|helper| helper.built_in && helper.connector.is_none());
            let options = RunOptions {
                connector: connector.filter(|_| borrows).map(str::to_owned),
                skip: Some(Skip { output: true, search: true, ..Skip::default() }),
                ..RunOptions::default()
            };
            self.callee(id, options, Purpose::Helper)?.execute(vec![message]).await
        })
    }

    fn nest(
        &self,
        id: &str,
        options: RunOptions,
        purpose: Purpose,
        setting: impl FnOnce(&Arc<Mutex<Setting>>) -> Arc<Mutex<Setting>>,
    ) -> Result<Self> {
        let exchange = &self.exchange;
        // The client named an assistant that exists, so this is no 404.
        let assistant = exchange.app.assistant(id).map_err(|error| Error { kind: ErrorKind::Config, ..error })?.clone();
        self.check_depth(id)?;
        let (skip, setting) = (options.skip.unwrap_or_default(), setting(&self.setting));
        setting.lock().adopt(&options);
        let (parent, memory) = (Some(self.state.clone()), self.memory.clone());
        Ok(Self {
            voice: self.voice.for_nested(id).skipping(skip),
            cursor: self.cursor.child(id),
            span: self.span.clone(),
            scripts_above: self.scripts_above,
            state: Arc::new(State {
                exchange: exchange.clone(),
                assistant,
                parent,
                purpose,
                options,
                skip,
                setting,
                memory,
            }),
        })
    }

    fn check_depth(&self, next: &str) -> Result<()> {
        let ancestry = || std::iter::successors(Some(&*self.state), |state| state.parent.as_deref());
        let most = self.exchange.limits().depth;
        if ancestry().count() as u64 <= most {
            return Ok(());
        }
        let mut chain: Vec<&str> = ancestry().map(|state| state.assistant.id.as_str()).collect();
        chain.reverse();
        let what = format!("runs nest more than {most} deep: {} -> {next}", chain.join(" -> "));
        Err(self.exchange.halt.fail(Error::limit(Limit::Depth, what)))
    }
}

impl Finished {
    /// What a helper gave as Next's `data`, which may be JSON text and may be wrapped in `data` once more.
    pub fn data(&self) -> Option<Value> {
        let value = match self.next.as_ref()? {
            Value::String(text) => extract_json(text)?,
            other => other.clone(),
        };
        Some(value.get("data").filter(|inner| inner.is_object()).cloned().unwrap_or(value))
    }

    /// That, or else the JSON in its model's answer.
    pub fn data_or_answer(&self) -> Option<Value> {
        self.data().or_else(|| extract_json(&self.completion.as_ref()?.content))
    }
}
