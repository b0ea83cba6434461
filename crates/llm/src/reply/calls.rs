//! Puts tool calls together from their fragments.
//!
//! By the protocol, a call's first fragment has its index, id and name, and the others its index and
//! more arguments. Real servers leave out, repeat or reuse each of these, so none is trusted alone.

use yao_types::json::well_formed;
use yao_types::{Delta, Listener, Object, ToolCall, ToolSpec};

use crate::wire::is_json_object;

const NO_ARGUMENTS: &str = "{}";

/// What is absent is empty.
#[derive(Default)]
pub struct CallFragment<'a> {
    pub index: Option<i64>,
    pub id: &'a str,
    pub name: &'a str,
    pub arguments: &'a str,
    pub extra: Object,
}

impl CallFragment<'_> {
    fn opens_arguments(&self) -> bool {
        self.arguments.trim_ascii_start().starts_with('{')
    }
}

pub struct Calls<'a> {
    offered: &'a [ToolSpec],
    drafts: Vec<Draft>,
    /// How many of the drafts the listener has been told of.
    started: usize,
}

#[derive(Default)]
struct Draft {
    index: Option<i64>,
    /// The provider's id, which may be missing or used twice.
    given_id: String,
    id: String,
    name: String,
    arguments: String,
    extra: Object,
    /// How much of `arguments` came with the name.
    with_name: usize,
    /// How much of `arguments` the listener has heard.
    heard: usize,
    /// The name came again after whole arguments: a mere repeat, unless more arguments follow.
    named_again: bool,
}

impl<'a> Calls<'a> {
    pub fn new(offered: &'a [ToolSpec]) -> Self {
        Self { offered, drafts: Vec::new(), started: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.drafts.is_empty()
    }

    pub fn add(&mut self, fragment: CallFragment<'_>, listener: &mut dyn Listener) {
        let position = self.continued_by(&fragment).unwrap_or_else(|| self.begin(&fragment));
        let draft = &mut self.drafts[position];
        draft.absorb(fragment, self.offered);
        // Until arguments begin the name may still grow, and `{}` may still be replaced.
        if !draft.name.is_empty() && !matches!(draft.arguments.as_str(), "" | NO_ARGUMENTS) {
            self.announce(position, listener);
        }
    }

    pub fn finish(mut self, listener: &mut dyn Listener) -> Vec<ToolCall> {
        self.drafts.pop_if(|last| last.arguments.trim_ascii().is_empty() && last.name.is_empty());
        for position in 0..self.drafts.len() {
            let arguments = &mut self.drafts[position].arguments;
            if arguments.trim_ascii().is_empty() {
                arguments.push_str(NO_ARGUMENTS);
            }
            self.announce(position, listener);
        }
        let call = |Draft { id, name, arguments, extra, .. }| ToolCall {
            extra,
            ..ToolCall::new(id, name, well_formed(&arguments))
        };
        self.drafts.into_iter().map(call).collect()
    }

    /// The position of the call that `fragment` belongs to; `None` if it begins one.
    fn continued_by(&self, fragment: &CallFragment<'_>) -> Option<usize> {
        let same_id = |draft: &Draft| !fragment.id.is_empty() && draft.given_id == fragment.id;
        let same_index = |draft: &Draft| fragment.index.is_none() || draft.index == fragment.index;
        let latest = |matches: &dyn Fn(&Draft) -> bool| self.drafts.iter().rposition(matches);
        let position = latest(&|draft| same_id(draft) && same_index(draft))
            .or_else(|| latest(&|draft| same_id(draft) && fragment.name.is_empty()))
            .or_else(|| latest(&same_index))?;
        (!self.drafts[position].is_followed_by(fragment, self.offered)).then_some(position)
    }

    fn begin(&mut self, fragment: &CallFragment<'_>) -> usize {
        let repeated = self.drafts.last().filter(|last| last.named_again && fragment.name.is_empty());
        let name = repeated.map(|last| last.name.clone()).unwrap_or_default();
        self.drafts.push(Draft { index: fragment.index, name, ..Draft::default() });
        self.drafts.len() - 1
    }

    /// Tells the listener what it has not yet heard of a call. Calls start in order, each after all that has
    /// come of the one before.
    fn announce(&mut self, position: usize, listener: &mut dyn Listener) {
        for index in self.started.min(position)..=position {
            let (earlier, [draft, ..]) = self.drafts.split_at_mut(index) else { break };
            if index == self.started {
                let usable = !draft.given_id.is_empty() && earlier.iter().all(|other| other.id != draft.given_id);
                draft.id = if usable { draft.given_id.clone() } else { format!("call_{:016x}", fastrand::u64(..)) };
                let arguments = draft.arguments.get(..draft.with_name).unwrap_or_default();
                listener.delta(Delta::ToolCallStart { index, id: &draft.id, name: &draft.name, arguments });
                draft.heard = arguments.len();
                self.started += 1;
            }
            if let Some(text) = draft.arguments.get(draft.heard..).filter(|text| !text.is_empty()) {
                listener.delta(Delta::ToolArguments { index, text });
                draft.heard = draft.arguments.len();
            }
        }
    }
}

impl Draft {
    fn is_whole(&self) -> bool {
        is_json_object(&self.arguments)
    }

    /// Whether `fragment`, though it comes in this call's place, begins another.
    fn is_followed_by(&self, fragment: &CallFragment<'_>, offered: &[ToolSpec]) -> bool {
        if !fragment.id.is_empty() && !self.given_id.is_empty() {
            // Some servers make up an id for every fragment.
            let only_more_arguments = !fragment.arguments.is_empty()
                && (fragment.name.is_empty() || (fragment.name == self.name && !fragment.opens_arguments()));
            return fragment.id != self.given_id && (!only_more_arguments || self.is_whole());
        }
        if fragment.name.is_empty() {
            self.named_again && fragment.opens_arguments()
        } else if fragment.name == self.name {
            fragment.opens_arguments() && self.is_whole()
        } else if self.arguments.is_empty() {
            is_offered(offered, &self.name) && is_offered(offered, fragment.name) && !self.name_grows(fragment, offered)
        } else {
            self.is_whole() && !self.name.is_empty()
        }
    }

    /// Whether the fragment's name, added to this one, spells the start of an offered tool's.
    fn name_grows(&self, fragment: &CallFragment<'_>, offered: &[ToolSpec]) -> bool {
        offered.iter().filter_map(|tool| tool.name.strip_prefix(&self.name)).any(|rest| rest.starts_with(fragment.name))
    }

    fn absorb(&mut self, fragment: CallFragment<'_>, offered: &[ToolSpec]) {
        if self.given_id.is_empty() {
            self.given_id.push_str(fragment.id);
        }
        if !fragment.name.is_empty() {
            self.absorb_name(&fragment, offered);
        }
        if self.arguments == NO_ARGUMENTS && fragment.opens_arguments() {
            self.arguments.clear();
            (self.with_name, self.heard) = (0, 0);
        }
        // Some servers close a call by sending all its arguments once more.
        if fragment.arguments != self.arguments || !self.is_whole() {
            self.arguments.push_str(fragment.arguments);
        }
        if !fragment.name.is_empty() {
            self.with_name = self.arguments.len();
        }
        self.extra.extend(fragment.extra.into_iter().filter(|(_, value)| !value.is_null()));
    }

    fn absorb_name(&mut self, fragment: &CallFragment<'_>, offered: &[ToolSpec]) {
        let is_next_piece = !is_offered(offered, &self.name) && self.name_grows(fragment, offered);
        if fragment.name.starts_with(&self.name) && !is_next_piece {
            self.name.clear();
        }
        self.name.push_str(fragment.name);
        self.named_again = fragment.id.is_empty() && self.is_whole();
    }
}

fn is_offered(offered: &[ToolSpec], name: &str) -> bool {
    offered.iter().any(|tool| tool.name == name)
}
