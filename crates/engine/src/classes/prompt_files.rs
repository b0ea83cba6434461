//! The files that class agents name as their `prompt`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use yao_app::App;
use yao_compile::Graph;
use yao_types::{Error, Result};

/// Reading a prompt needs no grant, so it must not be a way to read `.env` or a connector.
const PROMPT_EXTENSIONS: [&str; 5] = ["md", "mdx", "markdown", "txt", "prompt"];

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
