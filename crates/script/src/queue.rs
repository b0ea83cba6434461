//! The sessions that wait for an isolate and are not nested. Users take turns.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use yao_types::Id;

use crate::session::Session;

#[derive(Default)]
pub struct Queue {
    /// None of these is empty.
    by_user: HashMap<Id, VecDeque<Arc<Session>>>,
    turns: VecDeque<Id>,
    length: usize,
}

impl Queue {
    pub fn len(&self) -> usize {
        self.length
    }

    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    /// Whether it holds `most` sessions, of which that user has an even share or more.
    pub fn is_full_for(&self, user: &Id, most: usize) -> bool {
        let own = || self.by_user.get(user).map_or(0, VecDeque::len);
        self.length >= most && own() >= most / self.turns.len().max(1)
    }

    pub fn push(&mut self, session: Arc<Session>) {
        let own = self.by_user.entry(session.call.user.clone()).or_default();
        if own.is_empty() {
            self.turns.push_back(session.call.user.clone());
        }
        own.push_back(session);
        self.length += 1;
    }

    /// Each user's first session, in the order of their turns.
    pub fn firsts(&self) -> impl Iterator<Item = &Arc<Session>> {
        self.turns.iter().filter_map(|user| self.by_user.get(user)?.front())
    }

    /// Takes the session that has that place in [`Queue::firsts`]. Its user's next turn comes last.
    pub fn take(&mut self, turn: usize) -> Option<Arc<Session>> {
        let user = self.turns.remove(turn)?;
        let own = self.by_user.get_mut(&user)?;
        let session = own.pop_front();
        if own.is_empty() {
            self.by_user.remove(&user);
        } else {
            self.turns.push_back(user);
        }
        self.length -= 1;
        session
    }
}
