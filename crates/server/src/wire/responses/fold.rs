//! What each event of a run means for its response.

use std::collections::{HashMap, HashSet};

use serde_json::{Value, json};
use yao_types::answer::Answer;
use yao_types::{Audience, Body, FinishedCall, PricedUsage, RunEvent, StartedCall, StreamEnd};

use super::events::Events;
use super::items::{Content, McpCall};
use super::object::{Heading, ID_PREFIX, status};
use super::output::Output;
use crate::wire::encoder::call_key;
use crate::wire::kept::Extent;

pub struct Fold {
    pub output: Output,
    answer: Answer,
    /// By the ids of their calls.
    approvals: HashMap<String, String>,
    denied: HashSet<String>,
    /// How many items a `Rewound` leaves.
    at_checkpoint: usize,
    used_earlier: PricedUsage,
    is_created: bool,
    end: Option<Box<StreamEnd>>,
}

impl Fold {
    pub fn new(heading: Heading, events: Events) -> Self {
        let (answer, approvals, denied, at_checkpoint, used_earlier, is_created, end) = Default::default();
        let output = Output::new(heading, events);
        Self { output, answer, approvals, denied, at_checkpoint, used_earlier, is_created, end }
    }

    pub fn object(&self) -> Value {
        self.output.heading.object(self.output.json(), self.end.as_deref(), &self.used_earlier)
    }

    pub fn read_kept(&mut self, event: &RunEvent<'_>, extent: &Extent, out: &mut Vec<u8>) {
        match &event.body {
            Body::StreamEnd(end) if !extent.has(event) => self.used_earlier = end.usage.clone().unwrap_or_default(),
            // It waits for another of the approvals that this response answers.
            Body::StreamEnd(_) if extent.ends_with(event).is_none() => self.at_checkpoint = self.output.items.len(),
            _ if extent.has(event) => {
                self.create(out);
                self.read(event, out);
            }
            _ => self.note_approval(event),
        }
    }

    /// Nothing is written before the first output, so that a failure until then can have its HTTP status.
    pub fn read(&mut self, event: &RunEvent<'_>, out: &mut Vec<u8>) {
        let Self { answer, output, is_created, .. } = self;
        answer.push(event, &mut |piece| {
            create(output, is_created, out);
            output.write(piece, out);
        });
        match (&event.body, event.audience) {
            (Body::StreamStart(start), _) if output.heading.id.is_empty() => {
                let Heading { id, chat_id, .. } = &mut output.heading;
                (*id, *chat_id) =
                    ([ID_PREFIX, &start.request_id].concat(), chat_id.as_ref().map(|_| start.chat_id.clone()));
            }
            (Body::CallStarted(call), Audience::Answer) => {
                let call_id = call_key(event, &call.call_id);
                self.start_call(StartedCall { call_id, ..StartedCall::clone(call) }, out);
            }
            (Body::ToolResult { call, .. }, Audience::Answer) => {
                self.end_call(&call_key(event, &call.result.toolcall_id), call, out)
            }
            (Body::Checkpoint, _) => self.at_checkpoint = output.items.len(),
            (Body::Rewound, _) => {
                output.end_text("incomplete", out);
                output.items[self.at_checkpoint..].iter_mut().for_each(|item| item.is_rewound = true);
            }
            (Body::StreamEnd(end), _) => self.finish(end, out),
            _ => self.note_approval(event),
        }
    }

    fn note_approval(&mut self, event: &RunEvent<'_>) {
        match &event.body {
            Body::CallWaiting { call_id, approval_id, .. } => {
                drop(self.approvals.insert(call_key(event, call_id), approval_id.clone()))
            }
            Body::Decided { approval_id, approved: false } => _ = self.denied.insert(approval_id.clone()),
            Body::ToolResult { call, .. } => drop(self.approvals.remove(&call_key(event, &call.result.toolcall_id))),
            _ => {}
        }
    }

    fn create(&mut self, out: &mut Vec<u8>) {
        create(&mut self.output, &mut self.is_created, out);
    }

    fn start_call(
        &mut self,
        StartedCall { call_id, tool, server, arguments }: StartedCall,
        out: &mut Vec<u8>,
    ) -> usize {
        self.create(out);
        let (label, approval_id) =
            (self.output.heading.label(server.as_deref()), self.approvals.get(&call_id).cloned());
        self.output
            .add(Content::McpCall(McpCall { call_id, label, name: tool, arguments, approval_id, output: None }), out)
    }

    /// A call that was denied is no item, as it is none at OpenAI.
    fn end_call(&mut self, id: &str, finished: &FinishedCall, out: &mut Vec<u8>) {
        if self.approvals.get(id).is_none_or(|approval| !self.denied.contains(approval)) {
            let started = self.output.items.iter().rposition(|item| match &item.content {
                Content::McpCall(call) => call.call_id == id && call.output.is_none() && !item.is_rewound,
                _ => false,
            });
            let at = started.unwrap_or_else(|| {
                self.start_call(StartedCall { call_id: id.into(), ..(&finished.result).into() }, out)
            });
            if let Content::McpCall(call) = &mut self.output.items[at].content {
                call.output = Some(finished.text.clone());
            }
            self.output.end(at, if finished.result.error.is_some() { "failed" } else { "completed" }, out);
        }
        self.approvals.remove(id);
    }

    fn finish(&mut self, end: &StreamEnd, out: &mut Vec<u8>) {
        self.create(out);
        let output = &mut self.output;
        let requests = end.approvals.iter().map(|approval| Content::ApprovalRequest {
            label: output.heading.label(approval.server.as_deref()),
            approval: approval.clone(),
        });
        for content in Vec::from_iter(end.client_calls.iter().cloned().map(Content::FunctionCall).chain(requests)) {
            let at = output.add(content, out);
            output.end(at, "completed", out);
        }
        let status = status(end);
        output.end_all(if status == "completed" { status } else { "incomplete" }, out);
        self.end = Some(Box::new(end.clone()));

        // Clients throw on an event that they do not know, and they know no `response.cancelled`.
        let response = self.object();
        self.output.events.send(
            if status == "cancelled" { "incomplete" } else { status },
            || json!({ "response": response }),
            out,
        );
    }
}

fn create(Output { heading, events, .. }: &mut Output, is_created: &mut bool, out: &mut Vec<u8>) {
    if !std::mem::replace(is_created, true) {
        for kind in ["created", "in_progress"] {
            events.send(kind, || json!({ "response": heading.object(Vec::new(), None, &PricedUsage::default()) }), out);
        }
    }
}
