//! One order from the ranking by words and the ranking by meaning.

use yao_store::{Passage, Rankings};

/// How deep each ranking is read, at least.
pub const CANDIDATES: usize = 50;
/// The constant of reciprocal rank fusion. At the usual 60, being last in both rankings would beat being first in one.
const DAMPING: f64 = 5.0;

/// Best first. BM25 and cosines have no common scale, so only places count: 1 is first in both, and 0.5 in one alone.
pub fn fuse(Rankings { by_words, by_meaning }: Rankings) -> Vec<(Passage, f64)> {
    if by_meaning.is_empty() {
        return by_words;
    }
    let mut fused: Vec<(Passage, f64)> = Vec::new();
    for ranking in [by_words, by_meaning] {
        let scores: Vec<f64> = ranking.iter().map(|(_, score)| *score).collect();
        for (passage, score) in ranking {
            // Equals share a place, so that a ranking which cannot tell them apart leaves it to the other.
            let place = scores.partition_point(|other| *other > score);
            let share = 0.5 * DAMPING / (DAMPING + place as f64);
            match fused.iter_mut().find(|(other, _)| other.id == passage.id) {
                Some((_, sum)) => *sum += share,
                None => fused.push((passage, share)),
            }
        }
    }
    fused.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    fused
}
