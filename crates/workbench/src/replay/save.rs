//! A replay as a test case: its request, its tape, and today's output as the one expected.

use std::path::PathBuf;

use serde::Serialize;
use serde_json::{Value, json};
use yao_app::App;
use yao_engine::{Recording, Request};
use yao_types::{Error, Result};

use super::Replay;
use crate::testing::Recorded;

#[derive(Serialize)]
pub struct SavedCase {
    pub id: String,
    /// Relative to the app's folder.
    pub path: PathBuf,
}

impl Replay {
    /// Writes the case to a file of its own, so that saving a run again replaces only that case.
    pub fn save(&self, app: &App) -> Result<SavedCase> {
        if let Some(error) = self.error.as_ref().filter(|_| self.replayed.error != self.recorded.error) {
            return Err(error.clone().within("nothing was saved, because the replay failed"));
        }
        let assistant = app.assistant(&self.replayed.request.assistant)?;
        if assistant.built_in {
            return Err(Error::bad_request(format!("{} is built in, and has no folder for tests", assistant.id)));
        }
        let id = format!("run-{}", self.run_id.replace(|c: char| !c.is_ascii_alphanumeric(), "-"));
        let folder = assistant.directory.join("tests");
        let file = folder.join(format!("{id}.jsonl"));
        let path = file.strip_prefix(&app.root).unwrap_or(&file).to_owned();
        std::fs::create_dir_all(&folder)
            .and_then(|()| std::fs::write(&file, format!("{}\n", case(&id, &self.replayed))))
            .map_err(|error| Error::internal(format!("cannot write {}: {error}", path.display())))?;
        Ok(SavedCase { id, path })
    }
}

fn case(id: &str, run: &Recording) -> Value {
    let equals = |on: &str, value: Value| json!({ "type": "equals", "on": on, "value": value });
    let mut assertions = vec![equals("text", json!(run.text)), equals("next", json!(run.next))];
    assertions.extend(run.error.as_ref().map(|error| equals("error", json!(error))));
    let request = Request { messages: Vec::new(), ..run.request.clone() };
    let recording = Recorded { request, tape: run.tape.clone() };
    json!({ "id": id, "input": run.request.messages, "assert": assertions, "recording": recording })
}
