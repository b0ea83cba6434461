//! How much of a branch a request sees.

use yao_types::PastRow;

const FEWEST: usize = 20;
const MOST: usize = 40;

#[derive(Debug, Clone, Copy)]
pub enum Window {
    /// The newest rows.
    Exactly(usize),
    /// Providers cache the start of a prompt, so this one keeps its start for as long as it can, and then jumps.
    InSteps,
}

pub struct Cut<'a, 'r> {
    pub rows: &'a [&'r PastRow],
    /// Whether older rows may be missing.
    pub truncated: bool,
    /// The row at which a window in steps begins from now on, if it has moved.
    pub moved_to: Option<i64>,
}

impl Window {
    /// How many of the newest rows [`Window::cut`] needs to see.
    pub fn reach(self) -> usize {
        match self {
            Self::Exactly(size) => size,
            Self::InSteps => MOST + 1,
        }
    }

    /// `start` is where it began for the request before. Only rows that a model reads take up room.
    pub(super) fn cut<'a, 'r>(self, branch: &'a [&'r PastRow], start: i64) -> Cut<'a, 'r> {
        let counted: Vec<i64> =
            branch.iter().filter(|past| past.row.replayed && !past.row.refused).map(|past| past.id).collect();
        let since_start = counted.iter().filter(|id| **id >= start).count();
        let (size, moves) = match self {
            Self::Exactly(size) => (size, false),
            Self::InSteps if since_start == counted.len() && since_start <= MOST => (usize::MAX, false),
            Self::InSteps if (FEWEST..=MOST).contains(&since_start) => (since_start, false),
            Self::InSteps => (FEWEST, true),
        };
        let first = counted.len().checked_sub(size).and_then(|at| counted.get(at)).copied();
        let rows = &branch[branch.partition_point(|past| past.id < first.unwrap_or(0))..];
        Cut { rows, truncated: first.is_some(), moved_to: moves.then(|| first.unwrap_or(0)) }
    }
}
