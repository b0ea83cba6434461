//! Files, the environment and the shell, each behind its grant; and random bytes.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;
use yao_journal::EffectKey;
use yao_redact::Redactor;
use yao_tools::{FileRequest, ShellRequest};
use yao_types::{Error, ErrorKind, Permissions, Result};

use super::reply::Eventually;
use crate::classes::script::ScriptOutput;
use crate::ignored;
use crate::run::{Owner, Run};

/// As `crypto.getRandomValues` has it.
const RANDOM_BYTES: usize = 65_536;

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
    Ok(path.fact(|| EffectKey::arguments("random bytes", json!([path.as_str(), count])), || bytes))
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
    Ok(run.request.app.env.get(&name).map(str::to_owned))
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
    let mut arguments = json!(request);
    arguments.as_object_mut().and_then(|fields| fields.remove("body"));
    Eventually::Later(Box::pin(async move {
        let live = yao_tools::files(&run.request.app.root, run.permissions(), request);
        let result = taped(&run, || EffectKey::arguments("a file operation", arguments), live).await;
        result.map_err(|error| noted(&run, error))
    }))
}

pub async fn shell(run: Run, request: ShellRequest) -> Result<ScriptOutput> {
    let key = EffectKey::arguments("the shell", json!(request.command));
    let env = run.granted_variables().map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
    let live = yao_tools::shell(&run.request.app.root, &run.permissions().run, env, request);
    let output = taped(&run, || key, live).await.map_err(|error| noted(&run, error))?;
    Ok(ScriptOutput { content: output.text, is_error: output.is_error })
}

/// The script gets the answer as it is, and the tape gets it redacted: it may be on its way to a tool's result.
pub async fn taped<T: Serialize + DeserializeOwned + Send>(
    run: &Run,
    key: impl FnOnce() -> EffectKey + Send,
    live: impl Future<Output = Result<T>> + Send,
) -> Result<T> {
    let (rules, mut whole) = (&run.redaction.tools, None);
    let redacting = async {
        let answer = live.await?;
        match run.site.path.is_recorded().then(|| redacted(rules, &answer)).flatten() {
            Some(redacted) => {
                whole = Some(answer);
                Ok(redacted)
            }
            None => Ok(answer),
        }
    };
    let taped = run.site.path.effect(key, redacting).await?;
    Ok(whole.unwrap_or(taped))
}

/// `None` if no rule matches, or if one matches a status or the like, which is no text of the answer.
pub fn redacted<T: Serialize + DeserializeOwned>(rules: &Redactor, answer: &T) -> Option<T> {
    let mut copy = if rules.has_rules() { json!(answer) } else { Value::Null };
    rules.value(&mut copy).then(|| serde_json::from_value(copy).ok())?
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
