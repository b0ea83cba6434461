//! A model call in a recorded run: asked and written down, or played from the tape.

use std::sync::Arc;

use parking_lot::Mutex;
use yao_journal::{CallPath, EffectKey, Rest};
use yao_types::{ActionKind, Completion, Connector, Error, Listener, Result};

use crate::attempt::Attempt;
use crate::call::ModelCall;
use crate::filters::Redacted;
use crate::gateway::ModelGateway;
use crate::taped::{self, Heard};

impl ModelGateway {
    pub(crate) async fn ask_through_tape<'a>(
        &self,
        path: &CallPath,
        call: &ModelCall<'a>,
        attempt: &mut Attempt<'a, Redacted<'_, impl Listener>>,
        left: Vec<&'a Connector>,
        has_choice: bool,
    ) -> Result<Completion> {
        if call.model.is_some() && path.recorder().is_some() && !self.is_scripted() {
            // It is the author's code, so a replay runs it again, and the tape has what it asks.
            path.note_action(ActionKind::ModelRequest, || (String::new(), taped::request(call)));
            path.in_turn("(start)").await;
            return self.ask_live(call, attempt, left, has_choice).await;
        }
        let (heard, rules) = (Arc::new(Mutex::new(Heard::new(path.clone()))), call.rules.redaction.clone());
        let mut live_result = None;
        let live = async {
            attempt.meter.heard = Some(heard.clone());
            match live_result.insert(self.ask_live(call, attempt, left, has_choice).await).clone() {
                Ok(completion) => Ok(heard.lock().finished(completion, call.rules.redaction)),
                Err(error) => heard.lock().unfinished(Rest::Failed(error.clone()), call.rules.redaction).ok_or(error),
            }
        };
        let so_far = {
            let heard = heard.clone();
            move || heard.lock().unfinished(Rest::Left {}, &rules)
        };
        let key = || EffectKey::model_call(path.as_str(), taped::request(call));
        let mut reply = path.effect_in_parts(key, live, so_far).await?;
        if let Some(result) = live_result {
            return result;
        }

        let mut fallbacks = call.connector.fallbacks.iter().map(Arc::as_ref);
        let answered = fallbacks.find(|fallback| Some(&fallback.id) == reply.completion.connector.as_ref());
        let answered = answered.unwrap_or(call.connector);
        if answered.id != attempt.connector.id {
            attempt.move_to(answered, Error::provider("another connector answered in the recording"));
        }
        reply.replay(path, &mut attempt.meter).await;
        if reply.rest.is_whole() {
            attempt.meter.next.finish(&mut reply.completion, &self.signed);
        } else {
            attempt.meter.next.end_texts();
        }
        path.replay_rest(reply.rest, "the model's reply").await.map(|()| reply.completion)
    }
}
