//! A position in a run, such as `Create#1/expert#2/model#1`.
//!
//! Each label is counted apart, and work that goes on side by side gets its cursors before it starts. So positions
//! depend neither on timing nor on calls of another kind that an edit has added.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;

use super::Deck;

/// Empty, and free to use, unless the run is recorded or replayed.
#[derive(Clone)]
pub struct Cursor(Option<Arc<Position>>);

#[derive(Default)]
struct Position {
    path: String,
    children: Mutex<HashMap<String, u32>>,
}

impl Cursor {
    pub fn root(deck: Option<&Deck>) -> Self {
        Self(deck.map(|_| Arc::default()))
    }

    #[must_use]
    pub fn child(&self, label: &str) -> Self {
        Self(self.0.as_ref().map(|parent| {
            let mut children = parent.children.lock();
            let count = children.entry(label.to_owned()).or_default();
            *count += 1;
            let separator = if parent.path.is_empty() { "" } else { "/" };
            Arc::new(Position { path: format!("{}{separator}{label}#{count}", parent.path), ..Position::default() })
        }))
    }

    pub fn path(&self) -> &str {
        self.0.as_ref().map_or("", |position| &position.path)
    }
}
