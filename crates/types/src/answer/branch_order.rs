//! Keeps parallel branches from interleaving: they are shown one after another, in the order they started.

use std::collections::{HashMap, VecDeque};
use std::mem::take;

use super::edit::Edit;
use crate::Branch;

type Write<'w> = &'w mut dyn FnMut(Edit<'_>);

/// Empty, and free, in a request that never branches.
#[derive(Debug, Clone, Default)]
pub struct BranchOrder {
    lanes: HashMap<Branch, Lane>,
}

#[derive(Debug, Clone, Default)]
struct Lane {
    parent: Option<Branch>,
    /// Only the first is being shown.
    children: VecDeque<Branch>,
    /// A branch may go on writing while its children are silent.
    child_has_written: bool,
    /// Its own edits, held until the child that has written ends.
    behind_child: Vec<Edit<'static>>,
    /// Its own and its children's edits, held until the branches before it have ended.
    behind_sibling: Vec<Edit<'static>>,
    ended: bool,
}

impl BranchOrder {
    pub fn has_open_branches(&self) -> bool {
        self.lanes.len() > 1
    }

    pub fn start(&mut self, branch: Branch, parent: Branch) {
        if branch == Branch::MAIN || self.lanes.contains_key(&branch) {
            return;
        }
        let parent = if self.lanes.contains_key(&parent) { parent } else { Branch::MAIN };
        self.lanes.entry(parent).or_default().children.push_back(branch);
        self.lanes.insert(branch, Lane { parent: Some(parent), ..Lane::default() });
    }

    pub fn offer(&mut self, branch: Branch, edit: Edit<'_>, write: Write) {
        match self.lanes.get_mut(&branch) {
            Some(lane) if lane.child_has_written => lane.behind_child.push(edit.into_owned()),
            Some(_) => self.pass_up(branch, edit, write),
            None => write(edit),
        }
    }

    /// Ends the branch, with any that are still open inside it.
    pub fn end(&mut self, branch: Branch, write: Write) {
        let Some(lane) = self.lanes.get_mut(&branch) else { return };
        lane.ended = true;
        let parent = lane.parent;
        for child in lane.children.clone() {
            self.end(child, write);
        }
        if let Some(parent) = parent {
            self.advance(parent, write);
        }
    }

    /// Moves on to the first child that is still open, letting out what was held on the way.
    fn advance(&mut self, parent: Branch, write: Write) {
        while let Some(first) = self.first_child(parent) {
            let Some(lane) = self.lanes.get_mut(&first) else { return };
            let ended = lane.ended && lane.children.is_empty();
            for edit in take(&mut lane.behind_sibling) {
                self.pass_up(first, edit, write);
            }
            if !ended {
                return;
            }
            self.lanes.remove(&first);
            let lane = self.lanes.entry(parent).or_default();
            lane.children.pop_front();
            lane.child_has_written = false;
            for edit in take(&mut lane.behind_child) {
                self.pass_up(parent, edit, write);
            }
        }
    }

    fn pass_up(&mut self, mut branch: Branch, edit: Edit<'_>, write: Write) {
        while let Some(parent) = self.lanes.get(&branch).and_then(|lane| lane.parent) {
            if self.first_child(parent) != Some(branch) {
                return self.lanes.entry(branch).or_default().behind_sibling.push(edit.into_owned());
            }
            self.lanes.entry(parent).or_default().child_has_written = true;
            branch = parent;
        }
        write(edit);
    }

    fn first_child(&self, parent: Branch) -> Option<Branch> {
        self.lanes.get(&parent)?.children.front().copied()
    }
}
