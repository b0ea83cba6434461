//! How much of the pool each kind of session may take. Each figure is a number of isolates.

/// The most isolates in the reserve. Each level of nesting takes one, and at the default `depth` 16 class agents may
/// call one another through a tool each.
const RESERVE: usize = 32;

#[derive(Clone, Copy, Default)]
pub struct Shares {
    pub all: usize,
}

impl Shares {
    pub fn of(isolates: usize) -> Self {
        Self { all: isolates.max(1) }
    }

    /// For new requests. While runs nest, a quarter is kept for those, so that the requests already admitted can finish.
    pub fn roots(self, runs_nest: bool) -> usize {
        let quarter = self.all.div_ceil(4);
        let kept = if runs_nest { quarter } else { (self.all / 8).max(quarter.min(4)) };
        (self.all - kept).max(1)
    }

    /// For new requests, with those of users who hold few.
    pub fn roots_of_light_users(self) -> usize {
        self.all - self.all / 16
    }

    /// A user who holds fewer than this is a light one.
    pub fn few(self) -> usize {
        (self.all / 128).max(1)
    }

    /// The pool without the reserve for nested runs.
    pub fn common(self) -> usize {
        self.all.saturating_sub(RESERVE).max(self.roots(false))
    }

    pub fn longest_queue(self) -> usize {
        (self.all * 2).max(128)
    }
}
