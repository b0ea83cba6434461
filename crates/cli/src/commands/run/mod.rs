//! `yao-agent run`.

mod approvals;
mod screen;

use std::io::{IsTerminal, Write, stdin, stdout};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::builder::{BoolishValueParser, NonEmptyStringValueParser};
use serde::Serialize;
use serde_json::Value;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::signal::ctrl_c;
use tokio::signal::unix::{SignalKind, signal};
use yao_engine::{Engine, Options, Request};
use yao_store::Store;
use yao_types::{Approval, Error, Identity, Message, PricedUsage, RunOptions};

use super::signals::stop_signal;
use crate::places::{AppFolder, StoreLocation};
use crate::style::Printable;
use crate::telemetry::Telemetry;
use approvals::Lines;
use screen::Screen;

const WRONG_USAGE: u8 = 2;

#[derive(clap::Args)]
pub struct Args {
    /// The assistant's id
    assistant: String,

    /// What to say. Without it, stdin is read; if that is a terminal, a conversation starts
    message: Option<String>,

    /// Go on with this stored chat, or start it
    #[arg(long, env = "YAO_AGENT_CHAT", value_name = "ID", value_parser = NonEmptyStringValueParser::new())]
    chat: Option<String>,

    /// Print one JSON document
    #[arg(long, env = "YAO_AGENT_JSON", value_parser = BoolishValueParser::new())]
    json: bool,

    /// Use this connector in place of the assistant's own
    #[arg(long, env = "YAO_AGENT_CONNECTOR", value_name = "ID")]
    connector: Option<String>,

    /// The value of ctx.locale
    #[arg(long, env = "YAO_AGENT_LOCALE")]
    locale: Option<String>,

    /// Record the run, for `replay`
    #[arg(long, env = "YAO_AGENT_RECORD", value_parser = BoolishValueParser::new())]
    record: bool,

    #[command(flatten)]
    store: StoreLocation,
}

/// How a request ended. `--json` prints it.
#[derive(Default, Serialize)]
struct Reply {
    #[serde(skip_serializing_if = "Option::is_none")]
    request_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    chat_id: Option<String>,
    text: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    reasoning: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    next: Option<Value>,
    /// The calls that were left waiting.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    approvals: Vec<Approval>,
    #[serde(skip_serializing_if = "Option::is_none")]
    usage: Option<PricedUsage>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<Failure>,
}

#[derive(Serialize)]
struct Failure {
    message: String,
    code: &'static str,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self { code: error.kind.code(), message: error.message }
    }
}

pub async fn run(folder: &AppFolder, mut args: Args) -> Result<ExitCode> {
    let app = folder.load()?;
    if args.message.is_none() && !stdin().is_terminal() {
        let piped = std::io::read_to_string(stdin()).context("cannot read the message from stdin")?;
        args.message = Some(piped.trim_end_matches(['\r', '\n']).into());
    }
    if args.message.as_ref().is_some_and(|message| message.trim().is_empty()) {
        eprintln!("error: the message is empty; give it as an argument or on stdin");
        return Ok(WRONG_USAGE.into());
    }

    let store = Store::lazy(&args.store.resolve(&app.root));
    let telemetry = Telemetry::start().await?;
    let engine =
        Engine::new(app, store, Options { dev: false, record: args.record, observer: telemetry.observer() }).await?;
    let mut lines = BufReader::new(tokio::io::stdin()).lines();
    let succeeded = match &args.message {
        Some(message) => {
            let reply = ask(&engine, &args, vec![Message::user(message.as_str())], &mut lines).await;
            reply.map(|reply| reply.error.is_none() && reply.approvals.is_empty())
        }
        None => converse(&engine, &args, &mut lines).await.map(|()| true),
    };
    engine.shutdown(Duration::ZERO).await;
    telemetry.finish().await;
    Ok(if succeeded? { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

async fn converse(engine: &Arc<Engine>, args: &Args, lines: &mut Lines) -> Result<()> {
    engine.app().assistant(&args.assistant)?;
    eprintln!("Talking to {}. Ctrl-C stops an answer; Ctrl-D leaves.", args.assistant);
    let mut conversation = Vec::new();
    // Held across answers, so that a SIGTERM that stops one ends the conversation too.
    let mut terminate = signal(SignalKind::terminate())?;
    loop {
        eprint!("\n> ");
        let line = tokio::select! {
            biased;
            _ = terminate.recv() => None,
            _ = ctrl_c() => None,
            line = lines.next_line() => line?,
        };
        let Some(line) = line else {
            eprintln!();
            return Ok(());
        };
        if line.trim().is_empty() {
            continue;
        }
        let turn = Message::user(line);
        let reply = ask(engine, args, conversation.iter().chain([&turn]).cloned().collect(), lines).await?;
        // A stored chat brings its own history.
        if args.chat.is_none() && !reply.text.is_empty() {
            conversation.extend([turn, Message::assistant(reply.text)]);
        }
    }
}

async fn ask(engine: &Arc<Engine>, args: &Args, messages: Vec<Message>, lines: &mut Lines) -> Result<Reply> {
    let request = Request {
        chat_id: args.chat.clone(),
        locale: args.locale.as_deref().unwrap_or_default().to_lowercase(),
        options: RunOptions { connector: args.connector.clone(), ..RunOptions::default() },
        ..Request::new(&args.assistant, messages)
    };
    // Text cannot be taken back from a pipe or a file, so those get only the final form.
    let live = !args.json && stdout().is_terminal();
    let reply = answer(engine, request, live, lines)
        .await
        .unwrap_or_else(|error| Reply { error: Some(error.into()), ..Reply::default() });

    match &reply.next {
        _ if args.json => writeln!(stdout(), "{}", serde_json::to_string(&reply)?)?,
        Some(data) if reply.text.is_empty() => writeln!(stdout(), "{data:#}")?,
        _ if live || reply.text.is_empty() => {}
        _ => writeln!(stdout(), "{}", reply.text.strip_suffix('\n').unwrap_or(&reply.text))?,
    }
    for approval in &reply.approvals {
        eprintln!("waiting for approval {}: {}", approval.id, approvals::describe(approval));
        if engine.approval(&Identity::local(), &approval.id).await.is_ok_and(|stored| stored.asked.in_memory) {
            eprintln!("it waits in memory, and so ends with this command: run it on a terminal, or through `serve`");
        }
    }
    if let Some(failure) = &reply.error {
        eprintln!("error: {}", Printable(&failure.message));
    }
    if let Some(id) = reply.request_id.as_ref().filter(|_| args.record) {
        eprintln!("recorded: yao-agent replay {id}");
    }
    Ok(reply)
}

async fn answer(engine: &Arc<Engine>, request: Request, live: bool, lines: &mut Lines) -> Result<Reply, Error> {
    let screen = Screen::new(live);
    let running = engine.start(request, Box::new(screen.clone()))?;
    let (request_id, chat_id) = (running.request_id.clone(), running.chat_id.clone());
    let first_reply = async {
        tokio::select! {
            outcome = running.outcome() => outcome.result.map(drop),
            () = screen.until_paused() => Ok(()),
        }
    };
    let mut shown = cancelled_by_signal(engine, &request_id, first_reply).await;
    let mut end = screen.take_end().unwrap_or_default();

    while let Some(approval) = end.approvals.first().filter(|_| shown.is_ok() && approvals::can_ask()) {
        let decision = tokio::select! {
            decision = approvals::ask(approval, lines) => decision,
            () = stop_signal() => None,
        };
        let Some(decision) = decision else {
            eprintln!();
            break;
        };
        let rest = approvals::decide(engine, approval, decision, screen.clone());
        shown = cancelled_by_signal(engine, &request_id, rest).await;
        end = screen.take_end().unwrap_or_default();
    }

    let answer = screen.take_answer();
    Ok(Reply {
        request_id: Some(request_id),
        chat_id: Some(chat_id),
        text: answer.text(),
        reasoning: answer.reasoning(),
        next: end.next,
        approvals: end.approvals,
        usage: end.usage,
        error: shown.err().or(end.error).map(Failure::from),
    })
}

async fn cancelled_by_signal<T>(engine: &Engine, request_id: &str, work: impl Future<Output = T>) -> T {
    let cancel_on_signal = async {
        stop_signal().await;
        engine.cancel(&Identity::local().user_id, request_id);
        std::future::pending().await
    };
    tokio::select! {
        done = work => done,
        never = cancel_on_signal => never,
    }
}
