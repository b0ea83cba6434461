//! Which connectors a call may go to, in what order, and what to say when none has answered.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use yao_types::{ChatRequest, Connector, Content, Error, ErrorKind, Part, ProviderFault};

/// Tries that fail in a row, a connector's own retries included, before it is passed over.
const FAILURES_OF_AN_OUTAGE: u32 = 3;
const PASSED_OVER_FOR: Duration = Duration::from_secs(15);

/// The connectors that keep failing, by id. All requests share it.
#[derive(Default)]
pub struct Outages(Mutex<HashMap<String, Outage>>);

struct Outage {
    failures: u32,
    next_try: Instant,
}

impl Outages {
    pub fn clear(&self) {
        self.0.lock().clear();
    }

    /// Takes the next to try out of `left`: the first that is not passed over or, failing that, the first.
    pub(crate) fn choose<'a>(&self, left: &mut Vec<&'a Connector>) -> Option<&'a Connector> {
        let (mut outages, now) = (self.0.lock(), Instant::now());
        let is_due = |connector: &&Connector| match outages.get_mut(&connector.id) {
            Some(outage) if outage.failures >= FAILURES_OF_AN_OUTAGE => {
                let is_due = outage.next_try <= now;
                if is_due {
                    // One call finds out whether it is back, while the others still pass it over.
                    outage.next_try = now + PASSED_OVER_FOR;
                }
                is_due
            }
            _ => true,
        };
        let at = left.iter().position(is_due).unwrap_or(0);
        (!left.is_empty()).then(|| left.remove(at))
    }

    pub(crate) fn note(&self, connector: &Connector, failure: Option<&Error>) {
        let mut outages = self.0.lock();
        match failure {
            Some(error) if error.fault == Some(ProviderFault::Unavailable) => {
                let before = outages.get(&connector.id).map_or(0, |outage| outage.failures);
                let (failures, next_try) =
                    (before.saturating_add(connector.attempts), Instant::now() + PASSED_OVER_FOR);
                outages.insert(connector.id.clone(), Outage { failures, next_try });
            }
            _ => drop(outages.remove(&connector.id)),
        }
    }
}

/// The connector that was asked, and then those of its fallbacks that can do all that it would have done.
pub fn candidates<'a>(asked: &'a Connector, request: &ChatRequest<'_>) -> Vec<&'a Connector> {
    let has_part = |is_it: fn(&Part) -> bool| {
        request
            .messages
            .iter()
            .any(|message| matches!(&message.content, Some(Content::Parts(parts)) if parts.iter().any(is_it)))
    };
    let needs_tools = asked.capabilities.tool_calls && !request.tools.is_empty();
    let needs_vision = has_part(|part| matches!(part, Part::ImageUrl { .. }));
    let needs_audio = request.sampling.audio.is_some() || has_part(|part| matches!(part, Part::InputAudio { .. }));
    let is_able = |fallback: &&Connector| {
        let has = fallback.capabilities;
        (has.tool_calls || !needs_tools) && (has.vision || !needs_vision) && (has.audio || !needs_audio)
    };
    std::iter::once(asked).chain(asked.fallbacks.iter().map(|fallback| &**fallback).filter(is_able)).collect()
}

/// The asked connector's failure, with every cause. If a fallback found the messages too long or refused them, that is
/// the fault, so that they are shortened or left out, and the chat goes on during the outage.
pub fn all_failed(asked: &Connector, mut failures: Vec<(&Connector, Error)>) -> Error {
    failures.sort_by_key(|(connector, _)| connector.id != asked.id);
    let has = |fault: &ProviderFault| failures.iter().any(|(_, error)| error.fault == Some(*fault));
    let fault = [ProviderFault::ContextFull, ProviderFault::Refused, ProviderFault::Unavailable].into_iter().find(has);
    let fault =
        fault.map(|fault| if fault == ProviderFault::ContextFull { ProviderFault::FallbackFull } else { fault });
    let message = Vec::from_iter(failures.iter().map(|(_, error)| error.message.as_str())).join("; ");
    Error { fault, ..Error::new(failures.first().map_or(ErrorKind::Provider, |(_, error)| error.kind), message) }
}
