//! `onRequest`: the app's, and then that of the assistant that the client addressed.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};
use yao_journal::{CallSite, EffectKey, OpenSpan, SpanRef};
use yao_types::{Message, Result, SpanKind};

use crate::hooks::packed::{Packed, unpack};
use crate::hooks::session::{Scripts, wrong_value};
use crate::hooks::task::Task;
use crate::hooks::top_level::TopLevelHook;
use crate::run::Run;

pub const NAME: &str = "onRequest";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Returned {
    messages: Vec<Packed>,
}

pub fn exists(run: &Run) -> bool {
    TopLevelHook::both(run, NAME).next().is_some()
}

/// For a request's input. Gives the run's span, which has to be the trace's first.
///
/// Nothing of an input that the hook replaced is recorded, so the replay of such a request starts after the hook.
pub async fn screen_input(scripts: &Scripts, run: &Run, messages: &mut Vec<Message>) -> Result<OpenSpan> {
    let (site, span) = run.site.within(SpanKind::Run, &run.assistant.id, || Value::Null);
    let replaced = || EffectKey::fact("onRequest replaced the input");
    if site.path.fact(replaced, || false) {
        let note = "onRequest did not run again, since it had changed the input and only the changed one is recorded.";
        run.request.recorder.as_ref().inspect(|recorder| recorder.caution(note.into()));
        return Ok(span);
    }
    let screened = screen(scripts, run, &site, messages).await?;
    if screened != *messages {
        if let Some(recorder) = &run.request.recorder {
            recorder.forget_all();
            site.path.fact(replaced, || true);
            run.request.replaced_input.get_or_init(|| screened.clone());
        }
        *messages = screened;
    }
    Ok(span)
}

/// The trace has only that the hook ran, since all inside it is about messages that may not be kept.
pub async fn screen(scripts: &Scripts, run: &Run, site: &CallSite, messages: &[Message]) -> Result<Vec<Message>> {
    let mut messages = messages.to_vec();
    for hook in TopLevelHook::both(run, NAME).rev() {
        let (site, span) = hook.open_span(site, || Value::Null);
        let (session, given) = (hook.session(&CallSite { span: SpanRef::default(), ..site }), Arc::from(messages));
        let read = |json: String| {
            let Returned { messages } = yao_types::json::parse(&json).map_err(wrong_value)?;
            Ok(unpack(messages, &given))
        };
        let result = hook.call(scripts, &session, &Task::OnRequest, Arc::clone(&given), read).await;
        span.finish(&result, |messages| json!({ "replaced": **messages != *given }));
        messages = result?;
    }
    Ok(messages)
}
