//! The two lists of actions that a replay compares.

use std::collections::HashMap;

use serde_json::{Value, json};
use yao_engine::{Recording, Taped};
use yao_types::{Action, ActionKind, ActionPlace, Span, SpanKind};

/// Work that was dropped as it computed is compared as far as both runs got, if they ended alike.
pub fn as_far_as_both_got(Taped { tape, actions: old }: &Taped, new: &[Action]) -> [Vec<Action>; 2] {
    let (mut old, mut new) = (with_relative_ids(old), with_relative_ids(new));
    // A saved test has these, being a replay itself.
    let is_from_replay = old.iter().any(|action| action.kind == ActionKind::UnusedResult);
    new.retain(|action| action.kind != ActionKind::UnusedResult || is_from_replay);
    if old.last() != new.last() {
        return [old, new];
    }
    let is_inside = |action: &Action| tape.is_inside_busy_work(&action.place.path);
    let is_of_run = |action: &Action| action.kind != ActionKind::End && tape.was_dropped_while_busy(&action.place.path);
    cut_to(&mut new, &old, |action| is_inside(action) || is_of_run(action));
    // A replay waits at a stop until the work has got as far as it can, but a limit may end it sooner.
    if new.last().is_some_and(|end| !end.details["error"].is_null()) && tape.stop().is_none() {
        cut_to(&mut old, &new, is_inside);
    }
    [old, new]
}

/// For a replay that stopped at a call which was not recorded. What it never came to is no part of the edit.
pub fn leave_out_unreached([old, new]: &mut [Vec<Action>; 2]) {
    let reached = new.len().saturating_sub(2);
    let has_counterpart = old.get(reached).zip(new.get(reached)).is_some_and(|(old, new)| old.kind == new.kind);
    old.truncate(reached + usize::from(has_counterpart));
}

/// The ids that the host counts out shift with every message before. What matters is which messages share one.
fn with_relative_ids(actions: &[Action]) -> Vec<Action> {
    let (mut actions, mut latest) = (actions.to_vec(), HashMap::new());
    let messages = actions.iter_mut().filter(|action| action.kind == ActionKind::Message);
    for (at, fields) in messages.filter_map(|message| message.details.as_object_mut()).enumerate() {
        for name in ["message_id", "block_id", "thread_id"] {
            let is_counted =
                |id: &&str| id.strip_prefix(['M', 'B', 'T']).is_some_and(|rest| rest.parse::<u64>().is_ok());
            let Some(id) = fields.get(name).and_then(Value::as_str).filter(is_counted) else { continue };
            match latest.insert(id.to_owned(), at) {
                Some(earlier) => fields[name] = format!("as {} above", at - earlier).into(),
                None if name == "message_id" => drop(fields.shift_remove(name)),
                None => fields[name] = "new".into(),
            }
        }
    }
    actions
}

/// Of the actions that `may_be_cut`, removes those that go beyond the `others` of their path.
fn cut_to(actions: &mut Vec<Action>, others: &[Action], may_be_cut: impl Fn(&Action) -> bool) {
    let mut left = HashMap::<&str, Vec<&Action>>::new();
    others
        .iter()
        .rev()
        .filter(|other| may_be_cut(other))
        .for_each(|other| left.entry(&other.place.path).or_default().push(other));
    actions.retain_mut(|action| {
        if !may_be_cut(action) {
            return true;
        }
        let Some(left) = left.get_mut(action.place.path.as_str()) else { return false };
        let Some(other) = left.pop() else { return false };
        if left.is_empty() && text(action).zip(text(other)).is_some_and(|(own, other)| own.starts_with(other)) {
            action.details.clone_from(&other.details);
        }
        true
    });
}

fn text(action: &Action) -> Option<&str> {
    action.details["props"]["content"].as_str()
}

/// For a recording of an earlier release, which has no actions.
pub fn from_trace(run: &Recording) -> Vec<Action> {
    let action = |path: &str, kind, title: &str, details: Value| Action {
        place: ActionPlace { path: path.into(), order: Vec::new() },
        kind,
        title: title.into(),
        details,
    };
    let mut actions: Vec<_> = (calls(run).into_iter())
        .map(|span| {
            let position = span.attributes.get("position").and_then(Value::as_str).unwrap_or_default();
            let mut request = span.input.clone();
            request.as_object_mut().map(|fields| ["stream", "stream_options"].map(|name| fields.remove(name)));
            action(position, ActionKind::ModelRequest, "", request)
        })
        .collect();
    // Parallel branches start theirs in no fixed order.
    actions.sort_by_cached_key(|call| (call.place.path.len(), call.place.path.clone()));
    actions.extend(
        (!run.text.is_empty())
            .then(|| action("", ActionKind::Message, "text", json!({ "props": { "content": run.text } }))),
    );
    actions.push(action("", ActionKind::End, "", json!({ "next": run.next, "error": run.error })));
    actions
}

/// One span for each model call. Where fallbacks were asked, that of the connector that answered, or else the first.
fn calls(run: &Recording) -> Vec<&Span> {
    let mut calls: Vec<&Span> = Vec::new();
    for span in run.spans.iter().filter(|span| span.kind == SpanKind::Model) {
        let position = span.attributes.get("position");
        match calls.iter_mut().find(|earlier| earlier.error.is_some() && earlier.attributes.get("position") == position)
        {
            Some(earlier) if span.error.is_none() => *earlier = span,
            Some(_) => {}
            None => calls.push(span),
        }
    }
    calls
}
