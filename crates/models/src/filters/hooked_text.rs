//! Shows `onText` each sentence of a reply before the listener hears it. The hook is asked in [`Listener::pause`].

use std::mem::take;

use yao_journal::{CallSite, Cancellation};
use yao_types::{Completion, Delta, Listener, Pause, TokenKind};

use super::sentences::Sentences;
use crate::rules::OnText;
use crate::signed::SignedReasoning;

pub struct HookedText<'a, Next> {
    /// `None` if there is no such hook.
    state: Option<Box<State<'a>>>,
    next: Next,
}

struct State<'a> {
    hook: &'a dyn OnText,
    site: &'a CallSite,
    cancellation: &'a Cancellation,
    sentences: Sentences,
    kind: TokenKind,
    /// Whole sentences that the hook has yet to see.
    waiting: Vec<(TokenKind, String)>,
    /// As the hook has left them.
    text: String,
    thinking: String,
    has_replaced: bool,
}

impl<'a, Next: Listener> HookedText<'a, Next> {
    pub fn new(hook: Option<&'a dyn OnText>, site: &'a CallSite, cancellation: &'a Cancellation, next: Next) -> Self {
        let state = hook.map(|hook| {
            let (sentences, waiting, text, thinking, has_replaced) = Default::default();
            let kind = TokenKind::Text;
            Box::new(State { hook, site, cancellation, sentences, kind, waiting, text, thinking, has_replaced })
        });
        Self { state, next }
    }

    /// Passes on the rest and then the reply's calls, and makes the reply what the listener has heard.
    pub async fn finish(mut self, completion: &mut Completion, signed: &SignedReasoning) -> Next {
        let Some(mut state) = self.state else { return self.next };
        state.end_sentence();
        Box::pin(state.pass(&mut self.next)).await;
        if state.cancellation.check().is_ok() {
            self.next.write_calls(&completion.tool_calls);
        }
        if state.has_replaced {
            signed.take_from(completion);
            completion.refusal = completion.refusal.take().map(|_| state.text.clone());
            completion.reasoning_content = completion.reasoning_content.take().and(Some(state.thinking));
            completion.content = state.text;
        }
        self.next
    }
}

impl State<'_> {
    fn push(&mut self, kind: TokenKind, text: &str) {
        if kind != self.kind && !text.is_empty() {
            self.end_sentence();
            self.kind = kind;
        }
        self.sentences.push(text, |sentence| self.waiting.push((kind, sentence)));
    }

    fn end_sentence(&mut self) {
        self.waiting.extend(self.sentences.finish().map(|rest| (self.kind, rest)));
    }

    /// A failure of the hook ends the request, which hangs up on the model.
    async fn pass(&mut self, next: &mut impl Listener) {
        let waiting = take(&mut self.waiting);
        let is_blank = |sentence: &str| sentence.trim().is_empty();
        let asked = waiting.iter().map(|(_, sentence)| sentence).filter(|sentence| !is_blank(sentence));
        if self.cancellation.check().is_err() {
            return;
        }
        let (replacements, failure) = self.hook.replace(self.site, asked.cloned().collect()).await;
        let mut replacements = replacements.iter();
        for (kind, sentence) in &waiting {
            let Some(text) = (if is_blank(sentence) { Some(sentence) } else { replacements.next() }) else { break };
            self.has_replaced |= text != sentence;
            let (heard, delta) = match kind {
                TokenKind::Text => (&mut self.text, Delta::Text(text)),
                TokenKind::Thinking => (&mut self.thinking, Delta::Thinking(text)),
            };
            heard.push_str(text);
            next.delta(delta);
            // Or a model that never stops could fill the memory with what the hook drops.
            if let Some(dropped) = sentence.len().checked_sub(text.len()).filter(|dropped| *dropped > 0) {
                next.delta(Delta::Withheld(dropped));
            }
        }
        if let Some(error) = failure {
            self.cancellation.fail(error);
        }
    }
}

impl<Next: Listener> Listener for HookedText<'_, Next> {
    fn delta(&mut self, delta: Delta<'_>) {
        let Some(state) = &mut self.state else { return self.next.delta(delta) };
        match delta {
            Delta::Text(text) => state.push(TokenKind::Text, text),
            Delta::Thinking(text) => state.push(TokenKind::Thinking, text),
            // They would overtake the text before them.
            Delta::ToolCallStart { arguments: text, .. } | Delta::ToolArguments { text, .. } => {
                state.end_sentence();
                self.next.delta(Delta::Withheld(text.len()));
            }
            Delta::Restart => {
                (state.sentences, state.waiting, state.text) = Default::default();
                self.next.delta(delta);
            }
            Delta::Usage(_) | Delta::Fallback(_) | Delta::Withheld(_) => self.next.delta(delta),
        }
    }

    fn pause(&mut self) -> Option<Pause<'_>> {
        let Some(state) = self.state.as_mut().filter(|state| !state.waiting.is_empty()) else {
            return self.next.pause();
        };
        let next = &mut self.next;
        Some(Box::pin(async move {
            state.pass(next).await;
            if let Some(room) = next.pause() {
                room.await;
            }
        }))
    }
}
