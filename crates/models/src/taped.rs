//! A model call as a tape holds it: the request that a replay compares, and the reply with the pieces in which it came.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use yao_journal::{CallPath, Rest};
use yao_redact::Redaction;
use yao_types::{Completion, Delta, Listener, Message, ToolCall};

use crate::call::ModelCall;

/// Without its other fields it is a [`Completion`], which is what earlier tapes hold.
#[derive(Serialize, Deserialize)]
pub struct TapedReply {
    #[serde(flatten)]
    pub completion: Completion,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pieces: Vec<Piece>,
    /// The calls as they came, if the reply has others, as one has that was cut off in a call.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    streamed_calls: Option<Vec<ToolCall>>,
    #[serde(default, skip_serializing_if = "Rest::is_whole")]
    pub rest: Rest,
}

/// Its time, its part, and its bytes. The text itself is kept whole, so that a key or a rule's match is seen across pieces.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Piece(u64, Part, usize);

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Part {
    Text,
    Thinking,
    /// The beginning of the call with that index.
    Call(usize),
    Arguments(usize),
    End,
}

/// A live reply so far, before any filter.
pub struct Heard {
    path: CallPath,
    completion: Completion,
    pieces: Vec<Piece>,
}

impl Heard {
    pub fn new(path: CallPath) -> Self {
        Self { path, completion: Completion::default(), pieces: Vec::new() }
    }

    pub fn add(&mut self, delta: Delta<'_>) {
        let Completion { content, reasoning_content, tool_calls, usage, connector, .. } = &mut self.completion;
        let (part, whole, text) = match delta {
            Delta::Text(text) => (Part::Text, content, text),
            Delta::Thinking(text) if !text.is_empty() => {
                (Part::Thinking, reasoning_content.get_or_insert_default(), text)
            }
            Delta::ToolCallStart { index, id, name, arguments } => {
                tool_calls.push(ToolCall::new(id, name, arguments));
                return self.pieces.push(Piece(self.path.stamp(), Part::Call(index), arguments.len()));
            }
            Delta::ToolArguments { index, text } => match tool_calls.get_mut(index) {
                Some(call) => (Part::Arguments(index), &mut call.function.arguments, text),
                None => return,
            },
            Delta::Usage(reported) => return *usage = Some(reported.clone()),
            Delta::Fallback(id) => return *connector = Some(id.into()),
            Delta::Thinking(_) | Delta::Restart | Delta::Withheld(_) => return,
        };
        if !text.is_empty() {
            whole.push_str(text);
            self.pieces.push(Piece(self.path.stamp(), part, text.len()));
        }
    }

    pub fn finished(&self, completion: Completion, Redaction { tools, .. }: &Redaction) -> TapedReply {
        let heard = &self.completion.tool_calls;
        let streamed_calls = (*heard != completion.tool_calls && !tools.has_rules()).then(|| heard.clone());
        TapedReply { completion, pieces: self.pieces_to_the_end(), streamed_calls, rest: Rest::Whole }
    }

    fn pieces_to_the_end(&self) -> Vec<Piece> {
        [&self.pieces[..], &[Piece(self.path.stamp(), Part::End, 0)]].concat()
    }

    /// A reply that did not come to its end, if any of it came. It loses what may be the beginning of a rule's match.
    pub fn unfinished(&self, rest: Rest, Redaction { output, tools, .. }: &Redaction) -> Option<TapedReply> {
        let has_begun = !self.pieces.is_empty() || self.completion.usage.is_some();
        let mut completion = has_begun.then(|| self.completion.clone())?;
        for text in [Some(&mut completion.content), completion.reasoning_content.as_mut()].into_iter().flatten() {
            *text = output.stream().push(text).to_owned();
        }
        completion.tool_calls.retain(|_| !tools.has_rules());
        let pieces = if matches!(rest, Rest::Left {}) { self.pieces.clone() } else { self.pieces_to_the_end() };
        Some(TapedReply { completion, pieces, streamed_calls: None, rest })
    }
}

impl TapedReply {
    /// Tells `listener` each piece in its turn, and then whatever the pieces have left out.
    pub async fn replay(&self, path: &CallPath, listener: &mut impl Listener) {
        let Completion { content, reasoning_content, tool_calls, usage, .. } = &self.completion;
        let tool_calls = self.streamed_calls.as_ref().unwrap_or(tool_calls);
        let (mut text, mut thinking) = (content.as_str(), reasoning_content.as_deref().unwrap_or_default());
        // Of the calls that have begun.
        let mut arguments: Vec<&str> = Vec::new();
        usage.iter().for_each(|usage| listener.delta(Delta::Usage(usage)));
        for &Piece(at_us, part, bytes) in &self.pieces {
            path.until(at_us).await;
            let delta = match part {
                Part::Text => Some(Delta::Text(take(&mut text, bytes))),
                Part::Thinking => Some(Delta::Thinking(take(&mut thinking, bytes))),
                Part::Call(index) => tool_calls.get(index).map(|ToolCall { id, function, .. }| {
                    let mut rest = function.arguments.as_str();
                    let first = take(&mut rest, bytes);
                    arguments.push(rest);
                    Delta::ToolCallStart { index, id, name: &function.name, arguments: first }
                }),
                Part::Arguments(index) => {
                    arguments.get_mut(index).map(|rest| Delta::ToolArguments { index, text: take(rest, bytes) })
                }
                Part::End => None,
            };
            delta.into_iter().for_each(|delta| listener.delta(delta));
            if let Some(pause) = listener.pause() {
                pause.await;
            }
        }
        let texts = [
            (!thinking.is_empty()).then_some(Delta::Thinking(thinking)),
            (!text.is_empty()).then_some(Delta::Text(text)),
        ];
        texts.into_iter().flatten().for_each(|delta| listener.delta(delta));
        for (index, ToolCall { id, function, .. }) in tool_calls.iter().enumerate() {
            listener.delta(match arguments.get(index) {
                Some(&"") => continue,
                Some(text) => Delta::ToolArguments { index, text },
                None => Delta::ToolCallStart { index, id, name: &function.name, arguments: &function.arguments },
            });
        }
    }
}

/// Redaction may have made the text shorter, or moved its characters.
fn take<'a>(text: &mut &'a str, bytes: usize) -> &'a str {
    let (taken, rest) = text.split_at(text.floor_char_boundary(bytes));
    *text = rest;
    taken
}

/// All that decides what the provider is sent, in no provider's format. The address is left out, as it differs from
/// one machine to the next.
pub fn request(ModelCall { connector, request, .. }: &ModelCall<'_>) -> Value {
    let fallbacks: Vec<_> = connector.fallbacks.iter().map(|fallback| &fallback.id).collect();
    // The blocks come from the tape, and some hold an id that is new in each run.
    let unsigned = |message: &Message| Message { reasoning_blocks: Vec::new(), ..message.clone() };
    let mut whole = json!({
        "connector": connector.id,
        "model": connector.model,
        "protocol": connector.protocol,
        "fallbacks": fallbacks,
        "connector_options": connector.defaults,
        "raw": connector.raw,
        "headers": connector.headers_without_keys(),
        "may_call_tools": (!request.may_call_tools).then_some(false),
        "tools": request.tools,
        "messages": Vec::from_iter(request.messages.iter().map(unsigned)),
    });
    if let (Value::Object(fields), Value::Object(sampling)) = (&mut whole, json!(request.sampling)) {
        fields.retain(|_, value| !(value.is_null() || *value == json!([]) || *value == json!({})));
        fields.extend(sampling);
    }
    whole
}
