//! The tape as it is saved, in each of its versions.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use yao_types::{Error, RecordedAnswer};

use super::key::{DIGEST_BYTES, MODEL, digest};
use crate::history::History;

pub const VERSION: u32 = 3;

/// Earlier tapes have no times and come with no actions, and hold a tool's result in place of what the tool asked.
pub const FIRST_COMPLETE_VERSION: u32 = 3;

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
    #[serde(flatten)]
    pub(super) times: Times,
    #[serde(flatten)]
    pub(super) setting: Setting,
}

impl Tape {
    pub fn is_complete(&self) -> bool {
        self.version >= FIRST_COMPLETE_VERSION
    }

    /// What ended the run from outside, if anything did.
    pub fn stop(&self) -> Option<&Error> {
        self.times.stop.as_ref()
    }

    /// Whether the work at `path` was dropped as it computed. A replay cannot stop it at the same place.
    pub fn was_dropped_while_busy(&self, path: &str) -> bool {
        self.times.dropped.get(path) == Some(&Dropped::Busy)
    }

    /// The same, for that work or for any around it but the request's own run.
    pub fn is_inside_busy_work(&self, path: &str) -> bool {
        let outer = path.match_indices('/').map(|(at, _)| &path[..at]);
        outer.chain([path]).any(|outer| !outer.is_empty() && self.was_dropped_while_busy(outer))
    }

    /// Whether a server stopped in the middle of a step, which another then did again or gave up.
    pub fn has_gap(&self) -> bool {
        self.times.has_gap
    }

    /// Whether a `redact` rule has changed an answer.
    pub fn is_redacted(&self) -> bool {
        self.setting.is_redacted
    }

    pub fn processes(&self) -> impl Iterator<Item = &String> {
        self.setting.processes.iter()
    }

    pub fn notes(&self) -> impl Iterator<Item = &String> {
        self.setting.notes.iter()
    }

    /// That of other work under the same ids, which asked nothing.
    #[must_use]
    pub fn emptied(&self) -> Self {
        let (history, effects, clock, times, setting) = Default::default();
        Self { ids: self.ids.clone(), history, effects, clock, times, setting, ..*self }
    }

    /// The variables with no keys that its scripts read.
    pub fn plain_variables(&self) -> impl Iterator<Item = &str> {
        self.setting
            .variables
            .iter()
            .filter(|(_, kind)| matches!(kind, Variable::Plain(_)))
            .map(|(name, _)| name.as_str())
    }

    /// The variables with keys that its scripts read.
    pub fn keys_read(&self) -> impl Iterator<Item = &str> {
        self.setting
            .variables
            .iter()
            .filter(|(_, kind)| !matches!(kind, Variable::Plain(_)))
            .map(|(name, _)| name.as_str())
    }

    /// The variables with keys for which a replay gives scripts the real value, if there is one.
    pub fn keys_in_use(&self) -> impl Iterator<Item = &str> {
        self.setting.variables.iter().filter(|(_, kind)| **kind == Variable::Key).map(|(name, _)| name.as_str())
    }
}

/// When things happened, in microseconds of the run's working time. No two times are equal.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Times {
    /// Of the last thing on the tape.
    pub last_us: u64,
    /// When each timer fired, each script began, and so on.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub moments: BTreeMap<String, u64>,
    /// When each timer that did not fire was due.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub unfired: BTreeMap<String, u64>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub dropped: BTreeMap<String, Dropped>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stop: Option<Error>,
    /// When the run ended, if a script was computing then.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub busy_until_us: Option<u64>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_gap: bool,
}

/// What work was doing when it was dropped, as the loser of a race or by a stop.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Dropped {
    /// For an answer, a timer, or other work inside it.
    Waiting,
    Busy,
}

/// What the run found in place around it.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Setting {
    /// Those that scripts read, without their values.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub variables: BTreeMap<String, Variable>,
    /// Those of the app's own that it called.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub processes: BTreeSet<String>,
    /// See [`Recorder::keep`](super::Recorder::keep).
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub kept: BTreeMap<String, Value>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_redacted: bool,
    /// What a replay could not do as the original run did, in sentences for its user.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub notes: BTreeSet<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Variable {
    /// With the digest of its value.
    Plain(String),
    /// A replay gives scripts today's value, or the placeholder if there is none.
    Key,
    /// A key for which it always gives the placeholder, since that is what the tape has.
    Placeholder,
}

impl Setting {
    /// A note for each variable that is no key, and is not as it was.
    pub fn other_variables<'a>(&self, today: impl Fn(&str) -> Option<&'a str>) -> BTreeSet<String> {
        let note = |(name, kind): (&String, &Variable)| match (kind, today(name)) {
            (Variable::Plain(_), None) => Some(format!("The recorded run read {name}, which is not set here.")),
            (Variable::Plain(then), Some(now)) if *then != digest(now) => {
                Some(format!("The recorded run read {name}, which has another value here."))
            }
            _ => None,
        };
        self.variables.iter().filter_map(note).collect()
    }

    pub fn placeholders(&self, is_set: impl Fn(&str) -> bool) -> BTreeSet<String> {
        let needs_one =
            |name: &str, kind: &Variable| *kind == Variable::Placeholder || (*kind == Variable::Key && !is_set(name));
        self.variables.iter().filter(|(name, kind)| needs_one(name, kind)).map(|(name, _)| name.clone()).collect()
    }
}

/// How an answer that came in parts ended.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rest {
    #[default]
    Whole,
    /// The run did not wait for it.
    Left {},
    Failed(Error),
}

impl Rest {
    pub fn is_whole(&self) -> bool {
        matches!(self, Self::Whole)
    }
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
    /// When the answer came.
    #[serde(default)]
    pub at_us: u64,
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
    #[serde(flatten)]
    times: Times,
    #[serde(flatten)]
    setting: Setting,
}

impl TryFrom<SavedTape> for Tape {
    type Error = String;

    fn try_from(saved: SavedTape) -> Result<Self, String> {
        let SavedTape { version, ids, began_ms, seed, history, mut effects, answers, clock, times, setting } = saved;
        let version = version.unwrap_or(1);
        if version > VERSION {
            return Err(format!(
                "its version is {version}, and this yao-agent reads up to {VERSION}: upgrade yao-agent"
            ));
        }
        for (question, answers) in answers {
            effects.extend(answers.into_iter().map(|answer| from_version_1(&question, answer)));
        }
        Ok(Self { version, ids, began_ms, seed, history, effects, clock, times, setting })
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
    Effect { path: path.into(), kind: kind.into(), digest: digest.into(), answer, at_us: 0 }
}
