//! The network, files, the environment and the shell, each behind its grant; and random bytes.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;
use yao_journal::{EffectKey, OpenSpan};
use yao_script::Callback;
use yao_tools::{FetchRequest, FetchResponse, FileRequest, Net, ShellRequest};
use yao_types::{Error, ErrorKind, Permissions, Result, SpanKind};

use super::reply::Eventually;
use crate::classes::script::ScriptOutput;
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

#[derive(Serialize, TS)]
pub struct Fetched {
    status: u16,
}

pub fn random_bytes(run: &Run, Count { count }: Count) -> Result<Vec<u8>> {
    let (path, count) = (&run.site.path, count.min(RANDOM_BYTES));
    let mut bytes = vec![0; count];
    getrandom::fill(&mut bytes).map_err(|error| Error::internal(error.to_string()))?;
    Ok(path.fact(|| EffectKey::arguments("random bytes", json!([path.as_str(), count])), || bytes))
}

pub fn variable_names(run: &Run) -> Vec<String> {
    granted_variables(run).map(|(name, _)| name.to_owned()).collect()
}

pub fn variable(run: &Run, Variable { name }: Variable) -> Result<Option<String>> {
    if !run.permissions().env.allows(&name) {
        return Err(noted(run, Permissions::refusal("env", &name)));
    }
    Ok(run.request.app.env.get(&name).map(str::to_owned))
}

fn granted_variables(run: &Run) -> impl Iterator<Item = (&str, &str)> {
    run.request.app.env.iter().filter(|(name, _)| run.permissions().env.allows(name))
}

/// Its headers and its query may hold keys, so neither is shown, and the headers take no part in matching.
fn describe(run: &Run, request: &FetchRequest) -> (EffectKey, OpenSpan) {
    let method = request.method.as_deref().unwrap_or("GET");
    let address = url::Url::parse(&request.url).map(|url| url.origin().ascii_serialization() + url.path());
    let name = format!("{method} {}", address.unwrap_or_default());
    let span = run.site.span.open(SpanKind::Fetch, &name, || Value::Null);
    (
        EffectKey::arguments("fetch", json!([method, request.url, request.body])).shown_as(format!("the fetch {name}")),
        span,
    )
}

pub async fn fetch(net: Arc<Net>, run: Run, request: FetchRequest) -> Result<FetchResponse> {
    let (key, span) = describe(&run, &request);
    let result = taped(&run, || key, net.fetch(&run.permissions().net, request)).await;
    span.finish(&result, |response| json!({ "status": response.status }));
    result.map_err(|error| noted(&run, error))
}

pub async fn fetch_lines(net: Arc<Net>, run: Run, request: FetchRequest, callback: Callback) -> Result<Fetched> {
    let (key, span) = describe(&run, &request);
    let wants_more = async |line: &str| Ok::<_, Error>(callback.ask(json!(line).to_string()).await? != "false");
    let mut was_live = false;
    let live = async {
        was_live = true;
        let mut stream = net.stream(&run.permissions().net, request).await?;
        let mut recorded = Vec::new();
        while let Some(line) = stream.next_line().await? {
            let goes_on = wants_more(&line).await?;
            recorded.extend(run.site.path.is_recorded().then_some(line));
            if !goes_on {
                break;
            }
        }
        Ok((stream.status, recorded))
    };
    let result: Result<(u16, Vec<String>)> = taped(&run, || key, live).await;
    span.finish(&result, |(status, _)| json!({ "status": status }));
    let (status, lines) = result.map_err(|error| noted(&run, error))?;
    for line in lines {
        if was_live || !wants_more(&line).await? {
            break;
        }
    }
    Ok(Fetched { status })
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
    let env = granted_variables(&run).map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
    let live = yao_tools::shell(&run.request.app.root, &run.permissions().run, env, request);
    let output = taped(&run, || key, live).await.map_err(|error| noted(&run, error))?;
    Ok(ScriptOutput { content: output.text, is_error: output.is_error })
}

/// The script gets the answer as it is, and the tape gets it redacted: it may be on its way to a tool's result.
async fn taped<T: Serialize + DeserializeOwned + Send>(
    run: &Run,
    key: impl FnOnce() -> EffectKey + Send,
    live: impl Future<Output = Result<T>> + Send,
) -> Result<T> {
    let (rules, mut whole) = (&run.redaction.tools, None);
    let redacting = async {
        let answer = live.await?;
        let mut copy = if rules.has_rules() && run.site.path.is_recorded() { json!(answer) } else { Value::Null };
        match rules.value(&mut copy).then(|| serde_json::from_value(copy)) {
            Some(Ok(redacted)) => {
                whole = Some(answer);
                Ok(redacted)
            }
            // A rule has matched a status or the like, which is no text of the answer.
            Some(Err(_)) | None => Ok(answer),
        }
    };
    let taped = run.site.path.effect(key, redacting).await?;
    Ok(whole.unwrap_or(taped))
}

/// A refusal is always logged, as the script may well catch it.
fn noted(run: &Run, mut error: Error) -> Error {
    if error.kind == ErrorKind::Forbidden {
        if run.owner == Owner::App {
            error.message = Permissions::for_app_hooks(&error.message);
        }
        run.log().warn(&error.message);
    }
    error
}
