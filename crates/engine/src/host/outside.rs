//! Files, the environment and the shell, each behind its grant; and random bytes.

use std::path::Path;

use serde::Deserialize;
use serde_json::{Value, json};
use ts_rs::TS;
use yao_journal::EffectKey;
use yao_tools::{FileRequest, ShellRequest};
use yao_types::{Error, ErrorKind, Permissions, Result};

use super::reply::Eventually;
use crate::classes::script::ScriptOutput;
use crate::ignored;
use crate::recording::answers::taped;
use crate::recording::writes::Writes;
use crate::run::{Owner, Run};

/// As `crypto.getRandomValues` has it.
const RANDOM_BYTES: usize = 65_536;

const FILE_OPERATION: &str = "a file operation";

const NEW_RANDOM_BYTES: &str =
    "The replay drew random bytes that the recording lacks, so what is made from them differs each time.";

#[derive(Deserialize, TS)]
pub struct Variable {
    name: String,
}

#[derive(Deserialize, TS)]
pub struct Count {
    count: usize,
}

/// What a script has computed with randomness that the tape cannot supply, such as an ECDSA signature.
#[derive(Deserialize, TS)]
pub struct Outcome {
    question: String,
    fresh: String,
}

pub fn random_bytes(run: &Run, Count { count }: Count) -> Result<Vec<u8>> {
    let (path, count) = (&run.site.path, count.min(RANDOM_BYTES));
    let mut bytes = vec![0; count];
    getrandom::fill(&mut bytes).map_err(|error| Error::internal(error.to_string()))?;
    let fresh = || {
        path.recorder().inspect(|recorder| recorder.caution(NEW_RANDOM_BYTES.into()));
        bytes
    };
    Ok(path.fact(|| EffectKey::arguments("random bytes", json!([path.as_str(), count])), fresh))
}

pub fn random_outcome(run: &Run, Outcome { question, fresh }: Outcome) -> String {
    run.site.path.fact(|| EffectKey::arguments("a random outcome", json!(question)), || fresh)
}

pub fn variable_names(run: &Run) -> Vec<String> {
    run.granted_variables().map(|(name, _)| name.to_owned()).collect()
}

pub fn variable(run: &Run, Variable { name }: Variable) -> Result<Option<String>> {
    if !run.permissions().env.allows(&name) {
        return Err(noted(run, Permissions::refusal("env", &name)));
    }
    let value = run.variable(&name);
    if let Some((recorder, value)) = run.request.recorder.as_ref().zip(value) {
        recorder.note_variable(&name, value);
    }
    Ok(value.map(str::to_owned))
}

/// A package has found the variable unset. They try `HOME` and the like unasked, but a key was probably meant for it.
pub fn note_withheld(run: &Run, Variable { name }: Variable) {
    let looks_like_key = ["KEY", "TOKEN", "SECRET"].iter().any(|word| name.contains(word));
    if looks_like_key && run.request.app.env.get(&name).is_some() {
        ignored::warn(run, &format!("a package has {}", for_owner(run, &Permissions::refusal("env", &name).message)));
    }
}

pub fn files(run: Run, request: FileRequest) -> Eventually<Value> {
    if request == FileRequest::Cwd {
        return Eventually::Now(run.request.app.root.to_string_lossy().into());
    }
    Eventually::Later(Box::pin(async move {
        let (root, grants) = (&run.request.app.root, run.permissions());
        // A grant that has gone, or is new, is a change that the tape must not hide.
        let refusal = run.site.path.recorder().and_then(|_| yao_tools::file_refusal(root, grants, &request));
        let (key, live) = (|| file_key(&run, &request), yao_tools::files(root, grants, request.clone()));
        let result = if let Some(refusal) = refusal { Err(refusal) } else { taped(&run, key, live).await };
        result.map_err(|error| noted(&run, error))
    }))
}

/// What is written takes no part in matching the write, but does in matching the reads that follow it.
fn file_key(run: &Run, request: &FileRequest) -> EffectKey {
    let (whole, mut arguments) = (json!(request), json!(request));
    arguments.as_object_mut().and_then(|fields| fields.remove("body"));
    // A file can be named in many ways, and any write may change a listing.
    let name = Path::new(whole["path"].as_str().unwrap_or_default()).file_name().unwrap_or_default().display();
    let (to_any, to_its_name) = (Writes::to(run, "any file"), Writes::to(run, format_args!("a file {name}")));
    if request.writes() {
        to_any.add(&arguments);
        to_its_name.add(&whole);
        return EffectKey::arguments(FILE_OPERATION, arguments).listed_as(FILE_OPERATION.into(), whole);
    }
    EffectKey::arguments(FILE_OPERATION, to_its_name.added_to(to_any.added_to(arguments))).unlisted()
}

pub async fn shell(run: Run, request: ShellRequest) -> Result<ScriptOutput> {
    let (grant, recorder) = (&run.permissions().run, run.site.path.recorder());
    let key = EffectKey::arguments("the shell", json!(request.command)).listed_as("the shell".into(), json!(request));
    let env: Vec<_> = run.granted_variables().map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
    if let Some(recorder) = recorder {
        let keys = env.iter().filter(|(name, _)| run.request.app.keys().is_in_variable(name));
        keys.for_each(|(name, value)| recorder.note_variable(name, value));
    }
    let output = match recorder.and_then(|_| yao_tools::shell_refusal(grant, &request)) {
        Some(refusal) => refusal,
        None => taped(&run, || key, yao_tools::shell(&run.request.app.root, grant, env, request)).await,
    };
    let output = output.map_err(|error| noted(&run, error))?;
    Ok(ScriptOutput { content: output.text, is_error: output.is_error })
}

/// A refusal is always logged, as the script may well catch it.
pub fn noted(run: &Run, mut error: Error) -> Error {
    if error.kind == ErrorKind::Forbidden {
        error.message = for_owner(run, &error.message);
        run.log().warn(&error.message);
    }
    error
}

fn for_owner(run: &Run, refusal: &str) -> String {
    if run.owner == Owner::App { Permissions::for_app_hooks(refusal) } else { refusal.to_owned() }
}
