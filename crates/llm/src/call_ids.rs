//! Call ids that are well formed, and unique within a request.
//!
//! A chat may hold another provider's ids, such as `functions.find:0`, or `call_0` in every turn. An id depends only
//! on the calls before it, so a conversation that grows keeps its start, as caches and signed thinking need.

use std::collections::{HashMap, HashSet, VecDeque};

use yao_types::ToolCall;

/// Leaves room for a number within OpenAI's 64.
const LONGEST_STEM: usize = 56;

#[derive(Default)]
pub struct CallIds<'a> {
    taken: HashSet<String>,
    /// The last number that was put after each stem.
    numbers: HashMap<String, usize>,
    /// For each original id, the new ones of its latest calls that have no result yet.
    open: HashMap<&'a str, VecDeque<String>>,
}

impl<'a> CallIds<'a> {
    /// For the calls of one message.
    pub fn of_calls(&mut self, calls: &'a [ToolCall]) -> Vec<String> {
        for call in calls {
            self.open.remove(call.id.as_str());
        }
        calls.iter().map(|call| self.of_call(&call.id)).collect()
    }

    pub fn of_result(&mut self, original: &str) -> String {
        self.open.get_mut(original).and_then(VecDeque::pop_front).unwrap_or_else(|| stem(original))
    }

    fn of_call(&mut self, original: &'a str) -> String {
        let stem = stem(original);
        let mut id = stem.clone();
        while !self.taken.insert(id.clone()) {
            let number = self.numbers.entry(stem.clone()).or_insert(1);
            *number += 1;
            id = format!("{stem}_{number}");
        }
        self.open.entry(original).or_default().push_back(id.clone());
        id
    }
}

fn stem(id: &str) -> String {
    let safe = |letter: char| if letter.is_ascii_alphanumeric() || letter == '-' { letter } else { '_' };
    if id.is_empty() { "call".into() } else { id.chars().take(LONGEST_STEM).map(safe).collect() }
}
