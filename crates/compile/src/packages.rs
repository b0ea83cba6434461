//! What a script needs of `node_modules`, which decides the isolates that it may share with others.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};

#[derive(Debug, Clone, Copy)]
pub struct Packages {
    /// Of every module of a package that it reaches. `None` if there is none.
    pub digest: Option<u64>,
    /// Whether it names `Process`, through which it reaches other scripts and their packages.
    pub calls_processes: bool,
}

impl Packages {
    /// One digest for a set of others, in any order.
    pub fn digest(parts: impl Iterator<Item = u64>) -> Option<u64> {
        let parts: BTreeSet<_> = parts.collect();
        (!parts.is_empty()).then(|| digest(&parts))
    }
}

pub fn digest(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
