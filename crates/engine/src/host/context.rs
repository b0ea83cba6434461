//! The plain fields of `ctx`, and the small globals: logs, sleep and `Process`.

use std::time::Duration;

use futures::FutureExt;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use yao_journal::{EffectKey, Logger};
use yao_types::{Accept, Client, Diagnostic, Identity, LogLevel, Object, Place, Result};

use crate::hooks::session::Session;
use crate::hooks::task::ScriptUsage;
use crate::ignored;
use crate::run::{ContextFields, Run};

/// A log line is cut here, so that one call cannot write a whole heap to the log.
const LOG_BYTES: usize = 16 << 10;
/// For one script.
const LOAD_WARNINGS: usize = 100;

#[derive(Serialize, TS)]
#[ts(rename = "ContextFields")]
pub struct Fields {
    chat_id: String,
    assistant_id: String,
    root_assistant_id: String,
    locale: String,
    theme: String,
    route: String,
    referer: String,
    accept: Accept,
    client: Client,
    metadata: Object,
    authorized: Identity,
}

#[derive(Deserialize, TS)]
pub struct Log {
    /// `None` is `console.log`.
    level: Option<LogLevel>,
    text: String,
    #[ts(optional)]
    span: Option<usize>,
}

/// An option or a call that has no effect.
#[derive(Deserialize, TS)]
pub struct Ignored {
    warning: String,
    stack: String,
}

/// `ctx.usage()`, under the names of both styles.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct RequestUsage {
    chat_calls: u64,
    tool_calls: u64,
    tokens: u64,
    cost_usd: f64,
    elapsed_ms: u64,
    #[serde(flatten)]
    counted: ScriptUsage,
}

pub fn usage(run: &Run) -> RequestUsage {
    let spent = run.request.models.spent();
    RequestUsage {
        chat_calls: spent.chat_calls,
        tool_calls: spent.tool_calls,
        tokens: spent.counted.total_tokens,
        cost_usd: spent.counted.cost.unwrap_or_default(),
        elapsed_ms: run
            .site
            .path
            .fact(|| EffectKey::fact("the time so far"), || run.request.worked().as_millis() as u64),
        counted: (&spent.counted).into(),
    }
}

pub fn fields(run: &Run) -> Fields {
    let ContextFields { locale, theme, route, referer, metadata } = run.context.lock().clone();
    let request = &run.request;
    Fields {
        chat_id: request.chat_id.clone(),
        assistant_id: run.assistant.id.clone(),
        root_assistant_id: request.root.id.clone(),
        locale,
        theme,
        route,
        referer,
        accept: request.accept,
        client: request.client.clone(),
        metadata,
        authorized: request.identity.clone(),
    }
}

/// As in Yao, `console.log` shows only in development.
pub fn log(run: &Run, dev: bool, Log { level, text, span }: Log) {
    let develops = || dev || run.request.app.env.get("YAO_ENV") == Some("development");
    let level = level.unwrap_or_else(|| if develops() { LogLevel::Info } else { LogLevel::Debug });
    let text = run.redaction.output.text(&text);
    let log = Logger { span: &run.span_or_own(span), ..run.log() };
    match text.split_at(text.floor_char_boundary(LOG_BYTES)) {
        (whole, "") => log.write(level, whole),
        (kept, rest) => log.write(level, &format!("{kept}… ({} more bytes were cut)", rest.len())),
    }
}

/// At load it is one of the app's problems, and later a line of the log.
pub fn ignored(session: &Session, Ignored { warning, stack }: Ignored) {
    match (&session.load_warnings, Place::in_stack(&stack)) {
        (Some(found), Some(place)) => {
            // The script's top level runs again for each session, and says it again.
            session.run.assistant.warned.is_first(&warning);
            let diagnostic = Diagnostic::warning(place, warning);
            let mut found = found.lock();
            if found.len() < LOAD_WARNINGS && !found.contains(&diagnostic) {
                found.push(diagnostic);
            }
        }
        _ => ignored::warn(&session.run, &warning),
    }
}

pub fn sleep(run: &Run, milliseconds: f64) -> impl Future<Output = Result<()>> + use<> {
    run.site.path.sleep(Duration::try_from_secs_f64(milliseconds / 1e3).unwrap_or_default()).map(Ok)
}

/// The module and the name of the function.
pub fn resolve_process(Session { run, library, .. }: &Session, process: &str) -> Result<(u32, String)> {
    run.request.recorder.iter().for_each(|recorder| recorder.note_process(process));
    let (script, function) = library.process(process)?;
    Ok((script.entry.0, function))
}
