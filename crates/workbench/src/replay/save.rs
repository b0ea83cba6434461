//! A replay as a test case: its request, its tape, and all that it did today as what is expected.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value, json};
use yao_engine::{Engine, Recording};
use yao_journal::{ReplayMode, Tape, digest};
use yao_types::{Error, Result};

use super::{Recorded, Replay};

#[derive(Serialize)]
pub struct SavedCase {
    pub id: String,
    /// Relative to the app's folder.
    pub path: PathBuf,
    /// Whether it took the place of an earlier save of the run.
    pub replaced: bool,
    /// The variables with keys that the test cannot do without, such as a private key that a hook parses.
    pub needs: Vec<String>,
    /// The other variables that the run read. The test needs them as they are.
    pub variables: Vec<String>,
}

impl Replay {
    /// Writes the case to a file of its own. One that has been edited since it was saved is kept, unless `overwrite`.
    pub async fn save(&self, engine: &Arc<Engine>, overwrite: bool) -> Result<SavedCase> {
        if let Some(error) = self.error.as_ref().filter(|_| self.replayed.error != self.recorded.error) {
            return Err(error.clone().within("nothing was saved, because the replay failed"));
        }
        Recorded::from(&self.recorded)
            .check_no_new_throw(&self.replayed)
            .map_err(|error| error.within("nothing was saved"))?;
        let app = engine.app();
        let assistant = app.assistant(&self.replayed.request.assistant)?;
        if assistant.built_in {
            return Err(Error::bad_request(format!("{} is built in, and has no folder for tests", assistant.id)));
        }
        let without_keys = self.without_keys(engine).await?;
        let run = without_keys.as_ref().unwrap_or(&self.replayed);

        let id = format!("run-{}", self.run_id.replace(|c: char| !c.is_ascii_alphanumeric(), "-"));
        let folder = assistant.directory.join("tests");
        let file = folder.join(format!("{id}.jsonl"));
        let (path, replaced) = (file.strip_prefix(&app.root).unwrap_or(&file).to_owned(), file.exists());
        if replaced && !overwrite && !is_as_saved(&file) {
            return Err(Error::conflict(format!("nothing was saved, because {} has been edited", path.display())));
        }
        let mut case = json!({ "id": id, "input": run.request.messages, "assert": expectations(run), "recording": for_saving(run) });
        case["recording"]["digest"] = digest_of(&case).into();
        std::fs::create_dir_all(&folder)
            .and_then(|()| std::fs::write(&file, format!("{case}\n")))
            .map_err(|error| Error::internal(format!("cannot write {}: {error}", path.display())))?;
        Ok(SavedCase {
            id,
            path,
            replaced,
            needs: keys_in_use(run),
            variables: names(run, |tape| tape.plain_variables().collect()),
        })
    }

    /// The run once more, with the placeholder for each key that its scripts read. A test of that has nothing that was
    /// made from a key, not even a signature. `None` if there are no such keys, or if the run then takes another course.
    async fn without_keys(&self, engine: &Arc<Engine>) -> Result<Option<Recording>> {
        if keys_in_use(&self.replayed).is_empty() {
            return Ok(None);
        }
        let with_keys = Recorded::from(&self.replayed);
        let without = with_keys.play(engine, ReplayMode::WithoutKeys).await?.recording;
        let course = |run: &Recorded| {
            Vec::from_iter(
                run.parts()
                    .flat_map(|part| &part.actions)
                    .map(|it| (it.kind, it.place.path.clone(), it.details["error"].clone())),
            )
        };
        Ok((course(&with_keys) == course(&(&without).into())).then_some(without))
    }
}

/// The assertions of a saved case. Its actions say as much, but these are what a reader of the file looks for.
pub fn expectations(run: &Recording) -> Vec<Value> {
    let equals = |on: &str, value: Value| json!({ "type": "equals", "on": on, "value": value });
    let error = run.error.as_ref().map(|error| equals("error", json!(error)));
    [equals("text", json!(run.text)), equals("next", json!(run.next))].into_iter().chain(error).collect()
}

/// A case's `recording`. The messages are its `input`.
pub fn for_saving(run: &Recording) -> Value {
    let mut recorded = Recorded::from(run);
    recorded.request.messages.clear();
    recorded.parts_mut().flat_map(|part| &mut part.actions).for_each(|action| action.place.order.clear());
    json!(recorded)
}

fn keys_in_use(run: &Recording) -> Vec<String> {
    names(run, |tape| tape.keys_in_use().collect())
}

fn names(run: &Recording, of_tape: fn(&Tape) -> Vec<&str>) -> Vec<String> {
    let recorded = Recorded::from(run);
    BTreeSet::from_iter(recorded.parts().flat_map(|part| of_tape(&part.tape))).into_iter().map(String::from).collect()
}

/// Of what its author may edit.
fn digest_of(case: &Value) -> String {
    let fields = case.as_object().into_iter().flatten().filter(|(name, _)| *name != "recording");
    digest(&json!(Vec::from_iter(fields)).to_string())
}

fn is_as_saved(file: &Path) -> bool {
    let case = std::fs::read(file).ok().and_then(|bytes| serde_json::from_slice::<Value>(&bytes).ok());
    case.is_some_and(|case| case["recording"]["digest"] == digest_of(&case))
}
