//! The network, files, the environment and the shell, each behind its grant; and random bytes.

use serde::Deserialize;
use serde_json::{Value, json};
use yao_script::{Callback, Reply};
use yao_tools::{FetchRequest, FileRequest, ShellRequest};
use yao_types::{Error, Permissions, Result, SpanKind};

use super::{Params, later, log_refusal, now};
use crate::record::{Key, OpenSpan};
use crate::run::Run;

/// As `crypto.getRandomValues` has it.
const RANDOM_BYTES: usize = 65_536;

#[derive(Deserialize)]
struct Variable {
    name: String,
}

#[derive(Deserialize)]
struct Count {
    count: usize,
}

pub fn call(run: &Run, call: Params, callback: Callback) -> Result<Reply> {
    match call.method {
        "fetch" => later(fetch(run.clone(), call.parse()?)),
        "fetch.lines" => later(fetch_lines(run.clone(), call.parse()?, callback)),
        "shell" => later(shell(run.clone(), call.parse()?)),
        "files" => match call.parse()? {
            FileRequest::Cwd => now(&run.exchange.app.root.to_string_lossy()),
            request => later(files(run.clone(), request)),
        },
        "env.keys" => now(&granted_variables(run).map(|(name, _)| name).collect::<Vec<_>>()),
        "env.get" => {
            let Variable { name } = call.parse()?;
            if !run.assistant.permissions.env.allows(&name) {
                return Err(Permissions::refusal("env", &name)).inspect_err(|error| log_refusal(run, error));
            }
            now(&run.exchange.app.env.get(&name))
        }
        "random.bytes" => {
            let mut bytes = vec![0; call.parse::<Count>()?.count.min(RANDOM_BYTES)];
            getrandom::fill(&mut bytes).map_err(|error| Error::internal(error.to_string()))?;
            let key = |count: usize| Key::arguments("random bytes", json!([run.cursor.path(), count]));
            match &run.exchange.deck {
                Some(deck) => now(&deck.played_or(key(bytes.len()), || bytes)),
                None => now(&bytes),
            }
        }
        _ => call.unknown(),
    }
}

fn granted_variables(run: &Run) -> impl Iterator<Item = (&str, &str)> {
    run.exchange.app.env.iter().filter(|(name, _)| run.assistant.permissions.env.allows(name))
}

/// Its headers and its query may hold keys, so neither is shown, and the headers take no part in matching.
fn describe(run: &Run, request: &FetchRequest) -> (Key, OpenSpan) {
    let method = request.method.as_deref().unwrap_or("GET");
    let address = url::Url::parse(&request.url).map(|url| url.origin().ascii_serialization() + url.path());
    let name = format!("{method} {}", address.unwrap_or_default());
    let span = run.span.open(SpanKind::Fetch, &name, || Value::Null);
    (Key::arguments("fetch", json!([method, request.url, request.body])).shown_as(format!("the fetch {name}")), span)
}

async fn fetch(run: Run, request: FetchRequest) -> Result<yao_tools::FetchResponse> {
    let (key, span) = describe(&run, &request);
    let result = run.effect(|| key, run.exchange.engine.net.fetch(&run.assistant.permissions.net, request)).await;
    span.finish(&result, |response| json!({ "status": response.status }));
    result.inspect_err(|error| log_refusal(&run, error))
}

async fn fetch_lines(run: Run, request: FetchRequest, callback: Callback) -> Result<Value> {
    let (key, span) = describe(&run, &request);
    let wants_more = async |line: &str| Ok::<_, Error>(callback.ask(json!(line).to_string()).await? != "false");
    let mut was_live = false;
    let live = async {
        was_live = true;
        let mut stream = run.exchange.engine.net.stream(&run.assistant.permissions.net, request).await?;
        let mut recorded = Vec::new();
        while let Some(line) = stream.next_line().await? {
            let goes_on = wants_more(&line).await?;
            recorded.extend(run.exchange.deck.as_deref().map(|_| line));
            if !goes_on {
                break;
            }
        }
        Ok((stream.status, recorded))
    };
    let result: Result<(u16, Vec<String>)> = run.effect(|| key, live).await;
    span.finish(&result, |(status, _)| json!({ "status": status }));
    let (status, lines) = result.inspect_err(|error| log_refusal(&run, error))?;
    for line in lines {
        if was_live || !wants_more(&line).await? {
            break;
        }
    }
    Ok(json!({ "status": status }))
}

async fn files(run: Run, request: FileRequest) -> Result<Value> {
    let mut arguments = json!(request);
    arguments.as_object_mut().and_then(|fields| fields.remove("body"));
    let live = yao_tools::files(&run.exchange.app.root, &run.assistant.permissions, request);
    run.effect(|| Key::arguments("a file operation", arguments), live)
        .await
        .inspect_err(|error| log_refusal(&run, error))
}

async fn shell(run: Run, request: ShellRequest) -> Result<Value> {
    let key = Key::arguments("the shell", json!(request.command));
    let env = granted_variables(&run).map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
    let live = yao_tools::shell(&run.exchange.app.root, &run.assistant.permissions.run, env, request);
    let output = run.effect(|| key, live).await.inspect_err(|error| log_refusal(&run, error))?;
    Ok(json!({ "content": output.text, "isError": output.is_error }))
}
