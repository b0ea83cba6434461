//! What scripts can ask of the host: `ctx`, the globals, and a class agent's steps. One file for each family.

mod agents;
mod calls;
mod class;
mod errands;
mod mcp;
mod memory;
mod models;
mod output;
mod outside;
mod recall;
mod search;
mod trace;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::json;
use yao_app::Library;
use yao_script::{Callback, Host, Reply};
use yao_types::{Error, ErrorKind, LogLevel, Result, now_ms};

pub use self::errands::Errands;
use crate::extract::extract_json;
use crate::hooks::Stage;
use crate::record::SpanRef;
use crate::run::Run;

/// A log line is cut here, so that one call cannot write a whole heap to the log.
const LOG_BYTES: usize = 16 << 10;

/// The host of one session.
pub struct ScriptHost {
    pub run: Run,
    /// Whether the session has its isolate to itself.
    pub blocks: bool,
    /// The scripts that `Process` reaches: those of the same version as the session's own.
    library: Arc<Library>,
    stage: Option<Arc<Stage>>,
    spoke: AtomicBool,
}

impl ScriptHost {
    /// With a `stage` it hosts a class agent. `label` is the session's place in a recording.
    pub fn new(run: &Run, label: &str, span: SpanRef, library: Arc<Library>, stage: Option<Arc<Stage>>) -> Arc<Self> {
        Arc::new(Self { blocks: stage.is_none(), library, stage, ..Self::plain(run, label, span) })
    }

    pub fn for_function(run: &Run, name: &str, span: SpanRef) -> Arc<Self> {
        Arc::new(Self::plain(run, name, span))
    }

    /// For evaluating a class agent's modules, and no more.
    pub fn without_blocking(run: &Run) -> Arc<Self> {
        Arc::new(Self { blocks: false, ..Self::plain(run, "load", run.span.clone()) })
    }

    fn plain(run: &Run, label: &str, span: SpanRef) -> Self {
        let (state, voice) = (run.state.clone(), run.voice.clone());
        Self {
            run: Run { state, voice, cursor: run.cursor.child(label), span, scripts_above: run.scripts_above + 1 },
            blocks: true,
            library: run.assistant.library.clone(),
            stage: None,
            spoke: AtomicBool::new(false),
        }
    }

    /// Whether the script has sent text of its own.
    pub fn spoke(&self) -> bool {
        self.spoke.load(Ordering::Relaxed)
    }
}

impl Host for ScriptHost {
    fn call(self: Arc<Self>, method: &str, params: &str, callback: Callback) -> Result<Reply> {
        let run = &self.run;
        // A class that is being cancelled may still say so, from its clean-ups.
        if !matches!(method, "log" | "clock") {
            run.exchange.halt.check()?;
        }
        let call = Params { method, json: params };
        let deck = run.exchange.deck.as_deref();
        match method.split_once('.').unwrap_or((method, "")) {
            ("context", _) => self.context(),
            ("requestId", _) => now(&run.exchange.id_in_scripts),
            ("log", _) => self.log(call.parse()?),
            ("clock", _) => now(&deck.map_or_else(now_ms, |deck| deck.clock(run.cursor.path()))),
            ("random", "") => now(&deck.map_or_else(fastrand::f64, |deck| deck.random(run.cursor.path()))),
            ("sleep", _) => {
                let duration = Duration::try_from_secs_f64(call.parse::<f64>()? / 1e3).unwrap_or_default();
                later(async move {
                    tokio::time::sleep(duration).await;
                    Ok(())
                })
            }
            ("process", "resolve") => {
                let (script, function) = self.library.process(&call.parse::<String>()?)?;
                now(&(script.entry.0, function))
            }
            ("process", "extractJson") => now(&extract_json(&call.parse::<String>()?)),
            ("output", name) => self.output(name, call),
            ("memory", name) => memory::call(run, name, call).map(|reply| self.in_order(reply)),
            ("agent", _) => agents::call(run, self.blocks, call.parse()?, callback),
            ("llm", _) => models::call(run, self.blocks, call.parse()?, callback),
            ("mcp", name) => mcp::call(run, name, call),
            ("search", _) => search::call(run, call.parse()?),
            ("trace", name) => trace::call(run, name, call),
            ("recall", "find") => recall::call(run, "find", call),
            ("recall", name) => recall::call(run, name, call).map(|reply| self.in_order(reply)),
            ("class", name) => self.class(name, call, callback),
            _ => outside::call(run, call, callback),
        }
    }

    fn unhandled(&self, error: Error) {
        self.run.log_failure(&error.within("a promise was rejected, and nothing handled it"));
    }
}

#[derive(Deserialize)]
struct LogCall {
    /// `None` is `console.log`.
    level: Option<LogLevel>,
    text: String,
}

impl ScriptHost {
    fn in_order(&self, reply: Reply) -> Reply {
        match &self.stage {
            Some(stage) => stage.errands.add(reply),
            None => reply,
        }
    }

    fn context(&self) -> Result<Reply> {
        let (run, exchange) = (&self.run, &self.run.exchange);
        let setting = run.setting.lock();
        now(&json!({
            "chat_id": exchange.chat_id,
            "assistant_id": run.assistant.id,
            "root_assistant_id": exchange.root.id,
            "locale": setting.locale,
            "theme": setting.theme,
            "route": setting.route,
            "referer": setting.referer,
            "accept": exchange.accept,
            "client": exchange.client,
            "metadata": setting.metadata,
            "authorized": exchange.identity,
        }))
    }

    /// As in Yao, `console.log` shows only in development.
    fn log(&self, LogCall { level, text }: LogCall) -> Result<Reply> {
        let exchange = &self.run.exchange;
        let develops = || exchange.engine.options().dev || exchange.app.env.get("YAO_ENV") == Some("development");
        let level = level.unwrap_or_else(|| if develops() { LogLevel::Info } else { LogLevel::Debug });
        self.run.log(level, &text[..text.floor_char_boundary(LOG_BYTES)]);
        now(&())
    }
}

#[derive(Clone, Copy)]
struct Params<'a> {
    method: &'a str,
    json: &'a str,
}

impl<'a> Params<'a> {
    fn parse<T: Deserialize<'a>>(self) -> Result<T> {
        yao_types::json::parse(self.json)
            .map_err(|cause| Error::hook(format!("a wrong argument to {}: {cause}", self.method)))
    }

    fn unknown(self) -> Result<Reply> {
        Err(Error::internal(format!("the host has no method {:?}", self.method)))
    }
}

fn to_json(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(|error| Error::internal(error.to_string()))
}

fn now(value: &impl Serialize) -> Result<Reply> {
    to_json(value).map(Reply::Now)
}

fn later<T: Serialize>(work: impl Future<Output = Result<T>> + Send + 'static) -> Result<Reply> {
    Ok(Reply::Later(Box::pin(async move { to_json(&work.await?) })))
}

/// A refusal is always logged, as the script may well catch it.
fn log_refusal(run: &Run, error: &Error) {
    if error.kind == ErrorKind::Forbidden {
        run.warn(&error.message);
    }
}
