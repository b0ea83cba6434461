//! Class agents at load: evaluating them once finds a missing prompt file or a tool with no schema.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use futures::StreamExt;
use parking_lot::Mutex;
use yao_app::{App, Assistant};
use yao_compile::Graph;
use yao_types::{Branch, Diagnostic, Error, Frame, Place, Result, Sink};

use super::{Task, perform};
use crate::engine::Engine;
use crate::exchange::Exchange;
use crate::host::ScriptHost;
use crate::request::Request;
use crate::run::Run;

/// Reading a prompt needs no grant, so it must not be a way to read `.env` or a connector.
const PROMPT_EXTENSIONS: [&str; 5] = ["md", "mdx", "markdown", "txt", "prompt"];

/// Evaluated at once. Top-level code that never ends then costs one `cpu_ms`, and not one for each assistant.
const AT_ONCE: usize = 4;

pub async fn inspect_classes(engine: &Arc<Engine>, app: App) -> App {
    let is_class = |assistant: &&Arc<Assistant>| assistant.hooks.as_ref().is_some_and(|hooks| hooks.class);
    let classes: Vec<_> = app.assistants.values().filter(is_class).cloned().collect();
    let mut app = Arc::new(app);
    let inspections: Vec<_> =
        classes.into_iter().map(|assistant| inspect(engine.clone(), app.clone(), assistant)).collect();
    let problems: Vec<_> = futures::stream::iter(inspections).buffered(AT_ONCE).collect().await;
    for (id, problem) in problems.into_iter().flatten() {
        Arc::make_mut(&mut app).reject(&id, problem);
    }
    Arc::unwrap_or_clone(app)
}

async fn inspect(engine: Arc<Engine>, app: Arc<App>, assistant: Arc<Assistant>) -> Option<(String, Diagnostic)> {
    struct Nowhere;

    impl Sink for Nowhere {
        fn send(&self, _: Branch, _: Frame<'_>) {}
    }

    let script = &assistant.hooks.as_ref()?.script;
    let mut request = Request::new(&assistant.id, Vec::new());
    let exchange = Arc::new(Exchange::new(engine, app, assistant.clone(), &mut request));
    let run = Run::root(exchange, &mut request, Arc::new(Nowhere));
    let host = ScriptHost::without_blocking(&run);
    let error = perform(host, script, &Task::InspectClass, Arc::default()).await.err()?;
    let place = error.stack.as_deref().and_then(first_place).unwrap_or_else(|| Place::new(&script.module().name, 1, 1));
    Some((assistant.id.clone(), Diagnostic::error(place, error.message.trim_start_matches("TypeError: "))))
}

/// Frames read `at name (path:line:column)` or `at path:line:column`.
fn first_place(stack: &str) -> Option<Place> {
    let frame = stack.lines().find_map(|line| line.strip_prefix("    at "))?;
    let place = frame.strip_suffix(')').and_then(|frame| frame.split_once(" (")).map_or(frame, |(_, place)| place);
    let mut parts = place.rsplitn(3, ':');
    let (column, line) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
    Some(Place::new(parts.next()?, line, column))
}

/// The prompt files of each version of the app, which must outlast an edit for as long as that version does.
#[derive(Default)]
pub struct PromptFiles(Mutex<HashMap<u64, Version>>);

struct Version {
    graph: Weak<Graph>,
    texts: HashMap<PathBuf, Arc<str>>,
}

impl PromptFiles {
    /// `path` is relative to the module named `from`.
    pub fn read(&self, app: &App, graph: &Arc<Graph>, from: &str, path: &str) -> Result<Arc<str>> {
        let path = Path::new(path);
        let file = match path.strip_prefix(&app.root).or_else(|_| path.strip_prefix("/")) {
            Ok(below_root) => below_root.to_owned(),
            Err(_) => Path::new(from).with_file_name(path).components().collect(),
        };
        let mut versions = self.0.lock();
        if let Some(text) = versions.get(&graph.id()).and_then(|version| version.texts.get(&file)) {
            return Ok(text.clone());
        }
        let text: Arc<str> = read_prompt(&app.root, &file)?.into();
        versions.retain(|_, version| version.graph.strong_count() > 0);
        let fresh = || Version { graph: Arc::downgrade(graph), texts: HashMap::new() };
        versions.entry(graph.id()).or_insert_with(fresh).texts.insert(file, text.clone());
        Ok(text)
    }
}

fn read_prompt(root: &Path, file: &Path) -> Result<String> {
    let refuse = |why: &str| Error::hook(format!("the prompt file {} {why}", file.display()));
    let real = root.join(file).canonicalize().map_err(|_| refuse("does not exist; `prompt` is the path of a file"))?;
    if !root.canonicalize().is_ok_and(|root| real.starts_with(root)) {
        return Err(refuse("is outside the app's folder"));
    }
    let extension = real.extension().unwrap_or_default();
    if !PROMPT_EXTENSIONS.iter().any(|allowed| extension.eq_ignore_ascii_case(allowed)) {
        return Err(refuse(&format!("must end in .{}", PROMPT_EXTENSIONS.join(", ."))));
    }
    yao_app::read_text(root, file).map_err(|problem| Error::hook(problem.to_string()))
}
