//! Runs a recorded request through today's hooks, with the outside world played from its tape.

mod compared;
mod diff;
mod loaded;
mod recorded;
mod save;

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use serde_json::Value;
use yao_engine::{Engine, Recording};
use yao_journal::ReplayMode;
use yao_store::RunRecord;
use yao_types::{Error, ErrorKind, Result, Span, json, now_ms};

pub(crate) use recorded::Recorded;
pub use save::SavedCase;
pub(crate) use save::{expectations, for_saving};

/// The assistant's `onFinish` and the app's have 30 s each.
const LONGEST_FINISH_MS: i64 = 65_000;

const EARLIER_RELEASE: &str = "An earlier release recorded this run. Only its model requests, text, data and error were \
compared, and its tools did not run again.";
const REDACTED: &str = "A `redact` rule has changed what this run read from outside, so the replay read it redacted. A tool \
that read such an answer was given its recorded result.";
const STOPPED: &str = "The recorded run was stopped before its end, so the replay goes no further either.";
const PAUSED: &str = "The recorded run was waiting for an approval, so the replay goes no further either.";
const UNREACHED: &str = "The replay stopped early. What the recorded run did after that is left out of the diff.";
const ON_FINISH_MISSING: &str = "onFinish was not compared, since the server stopped before it had ended.";

pub struct Replay {
    run_id: String,
    recorded: Recording,
    replayed: Recording,
    /// Why today's run failed, if it did, with no key in it.
    error: Option<Error>,
}

/// What a replay came to.
#[derive(Serialize)]
pub struct Comparison<'a> {
    pub changed: bool,
    /// A unified diff of each model request that changed, then of the calls and of the output.
    pub diff: String,
    /// What could not be compared.
    pub notes: Vec<&'a str>,
    /// Whether it stopped at a call that the recording lacks.
    pub not_recorded: bool,
    pub text: &'a str,
    pub next: Option<&'a Value>,
    pub error: Option<&'a str>,
    pub spans: &'a [Span],
}

pub fn recording(run: &RunRecord) -> Result<Recording> {
    json::parse_own(&run.body)
        .map_err(|cause| Error::internal(format!("the recording of {} cannot be read: {cause}", run.id)))
}

/// Whether what `onFinish` does may yet be added to the recording.
pub fn is_finishing(run: &RunRecord, recording: &Recording) -> bool {
    let is_recent = now_ms() - run.created_at - (run.duration_ms as i64) < LONGEST_FINISH_MS;
    recording.run.tape.is_complete() && recording.on_finish.is_none() && !recording.is_paused && is_recent
}

impl Replay {
    /// With `live`, what the tape does not hold really happens. Without it, that ends the run.
    pub async fn run(engine: &Arc<Engine>, run: &RunRecord, mut recorded: Recording, live: bool) -> Result<Self> {
        while is_finishing(run, &recorded) {
            tokio::time::sleep(Duration::from_millis(200)).await;
            recorded = recording(&engine.store().run(None, &run.id).await?)?;
        }
        if recorded.run.tape.has_gap() {
            let cause = "its server stopped in the middle of a step, so the recording is not of one whole run";
            return Err(Error::new(ErrorKind::NotRecorded, format!("{} cannot be replayed: {cause}", run.id)));
        }
        loaded::check(engine, &recorded)?;
        let mode = if live { ReplayMode::Live } else { ReplayMode::Offline };
        let finished = Recorded::from(&recorded).play(engine, mode).await?;
        loaded::check(engine, &finished.recording)?;
        let message = finished.recording.error.clone().unwrap_or_default();
        let error = finished.result.err().map(|error| Error::new(error.kind, message));
        Ok(Self { run_id: run.id.clone(), recorded, replayed: finished.recording, error })
    }

    /// Today's error, unless it is only the stop that ended the recorded run.
    pub fn failure(&self) -> Option<&Error> {
        let is_same_stop = self.recorded.run.tape.stop().is_some() && self.recorded.error == self.replayed.error;
        self.error.as_ref().filter(|_| !is_same_stop)
    }

    pub fn comparison(&self) -> Comparison<'_> {
        let (old, new) = (&self.recorded, &self.replayed);
        let is_complete = old.run.tape.is_complete();
        let diff = match is_complete {
            true => Recorded::from(old).diff(&new.into(), self.error.as_ref()),
            false => diff::between("", &[old, new].map(compared::from_trace)),
        };
        let not_recorded = self.error.as_ref().is_some_and(|error| error.kind == ErrorKind::NotRecorded);
        let notes = [
            (!is_complete, EARLIER_RELEASE),
            (old.run.tape.is_redacted(), REDACTED),
            (old.run.tape.stop().is_some(), STOPPED),
            (old.is_paused, PAUSED),
            (is_complete && old.on_finish.is_none() && !old.is_paused, ON_FINISH_MISSING),
            (is_complete && not_recorded, UNREACHED),
        ];
        let notes = notes.into_iter().filter_map(|(applies, note)| applies.then_some(note));
        Comparison {
            changed: !diff.is_empty(),
            diff,
            notes: notes.chain(new.run.tape.notes().map(String::as_str)).collect(),
            not_recorded,
            text: &new.text,
            next: new.next.as_ref(),
            error: new.error.as_deref(),
            spans: &new.spans,
        }
    }
}
