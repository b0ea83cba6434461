//! The tape as it is saved, in each of its versions.

use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};
use yao_types::RecordedAnswer;

use super::key::{DIGEST_BYTES, MODEL};
use crate::history::History;

pub const VERSION: u32 = 2;

/// For each path, the times that it read and how often it read each.
pub type ClockReadings = BTreeMap<String, VecDeque<(i64, u64)>>;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(try_from = "SavedTape")]
pub struct Tape {
    /// Of the release that recorded it, which decides what it can be expected to hold.
    pub(super) version: u32,
    pub ids: Ids,
    pub(super) began_ms: i64,
    /// Of `Math.random`.
    pub(super) seed: u32,
    pub(super) history: History,
    /// In the order in which they began.
    pub(super) effects: Vec<Effect>,
    pub(super) clock: ClockReadings,
}

/// As scripts see them. A replay shows them the original run's.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Ids {
    pub request: String,
    pub trace: String,
    pub chat: String,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Effect {
    pub path: String,
    pub kind: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub digest: String,
    pub answer: RecordedAnswer,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct SavedTape {
    /// Version 1 did not name itself.
    version: Option<u32>,
    ids: Ids,
    began_ms: i64,
    seed: u32,
    history: History,
    effects: Vec<Effect>,
    /// Version 1's form of `effects`: the answers to each question, in order.
    answers: BTreeMap<String, Vec<RecordedAnswer>>,
    clock: ClockReadings,
}

impl TryFrom<SavedTape> for Tape {
    type Error = String;

    fn try_from(saved: SavedTape) -> Result<Self, String> {
        let SavedTape { version, ids, began_ms, seed, history, mut effects, answers, clock } = saved;
        let version = version.unwrap_or(1);
        if version > VERSION {
            return Err(format!(
                "its version is {version}, and this yao-agent reads up to {VERSION}: upgrade yao-agent"
            ));
        }
        for (question, answers) in answers {
            effects.extend(answers.into_iter().map(|answer| from_version_1(&question, answer)));
        }
        Ok(Self { version, ids, began_ms, seed, history, effects, clock })
    }
}

/// A question was a kind and a digest, a model call's path, or a kind alone. Only a model call had a path.
fn from_version_1(question: &str, answer: RecordedAnswer) -> Effect {
    let is_digest = |word: &str| word.len() == DIGEST_BYTES * 2 && word.bytes().all(|byte| byte.is_ascii_hexdigit());
    let (path, kind, digest) = match question.rsplit_once(' ') {
        Some((kind, digest)) if is_digest(digest) => ("", kind, digest),
        _ if question.contains('#') => (question, MODEL, ""),
        _ => ("", question, ""),
    };
    Effect { path: path.into(), kind: kind.into(), digest: digest.into(), answer }
}
