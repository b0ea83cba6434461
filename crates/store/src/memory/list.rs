//! A list in the process's memory, which is quick at both ends and as a set.

use std::collections::{HashMap, HashSet, VecDeque};

use serde_json::Value;

#[derive(Default)]
pub struct List {
    items: VecDeque<Value>,
    /// How often each value is among the items. It holds copies, so only a list that is used as a set has it.
    counts: Option<HashMap<Value, usize>>,
}

impl From<Vec<Value>> for List {
    fn from(items: Vec<Value>) -> Self {
        Self { items: items.into(), counts: None }
    }
}

impl List {
    pub fn items(&self) -> &VecDeque<Value> {
        &self.items
    }

    pub fn into_items(self) -> Vec<Value> {
        self.items.into()
    }

    pub fn push(&mut self, value: Value) {
        self.count(&value);
        self.items.push_back(value);
    }

    pub fn push_if_new(&mut self, value: Value) {
        if self.counts.is_none() {
            let counts = self.counts.insert(HashMap::new());
            self.items.iter().for_each(|item| *counts.entry(item.clone()).or_default() += 1);
        }
        if !self.may_have(&value) {
            self.push(value);
        }
    }

    pub fn pop(&mut self, first: bool) -> Option<Value> {
        let item = if first { self.items.pop_front() } else { self.items.pop_back() };
        item.inspect(|item| self.uncount(item))
    }

    /// `index` must be that of an item.
    pub fn replace(&mut self, index: usize, value: Value) {
        self.count(&value);
        let old = std::mem::replace(&mut self.items[index], value);
        self.uncount(&old);
    }

    pub fn remove_all(&mut self, values: &[Value]) {
        let unwanted: HashSet<_> = values.iter().filter(|value| self.may_have(value)).collect();
        match Vec::from_iter(&unwanted)[..] {
            [] => {}
            // Comparing stops at the first difference, and hashing does not.
            [&only] => self.items.retain(|item| item != only),
            _ => self.items.retain(|item| !unwanted.contains(item)),
        }
        if let Some(counts) = &mut self.counts {
            for value in unwanted {
                counts.remove(value);
            }
        }
    }

    fn may_have(&self, value: &Value) -> bool {
        self.counts.as_ref().is_none_or(|counts| counts.contains_key(value))
    }

    fn count(&mut self, value: &Value) {
        if let Some(counts) = &mut self.counts {
            *counts.entry(value.clone()).or_default() += 1;
        }
    }

    fn uncount(&mut self, value: &Value) {
        if let Some(counts) = &mut self.counts
            && let Some((value, count @ 2..)) = counts.remove_entry(value)
        {
            counts.insert(value, count - 1);
        }
    }
}
