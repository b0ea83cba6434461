//! The order in which a folder becomes an app.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use yao_compile::{Compiler, Script};
use yao_types::{Diagnostic, Place, Severity};

use crate::assistant::{self, Draft, Shared};
use crate::reader::{Purpose, Reader};
use crate::{App, Env, Library, Locales, app_hooks, audit, connector, library, mcp, prompt, search, settings};

/// swc recurses as deep as code nests, and minified packages nest very deep. Only what is used gets touched.
const STACK_BYTES: usize = 256 << 20;

/// The nearest folder, from `from` upwards, that holds `assistants/`.
pub fn find_root(from: &Path) -> Option<PathBuf> {
    from.ancestors().find(|folder| folder.join("assistants").is_dir()).map(Path::to_owned)
}

/// Fails, with every problem found, only if the folder, `.env` or a file in `agent/` is unusable.
pub fn load(root: &Path) -> Result<App, Vec<Diagnostic>> {
    on_a_deep_stack(root, Purpose::Serve)
}

/// Like [`load`], with each assistant's `*_test.ts`. Nothing will be served, so the keys in `auth` may be unset.
pub fn load_with_tests(root: &Path) -> Result<App, Vec<Diagnostic>> {
    on_a_deep_stack(root, Purpose::Test)
}

fn on_a_deep_stack(root: &Path, purpose: Purpose) -> Result<App, Vec<Diagnostic>> {
    let unusable = |message: String| vec![Diagnostic::error(Place::new(root, 1, 1), message)];
    let root = root.canonicalize().map_err(|error| unusable(format!("cannot open the app's folder: {error}")))?;
    if !root.join("assistants").is_dir() {
        return Err(unusable("this folder has no assistants/ in it; `yao-agent init` makes a new app".into()));
    }
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().name("load".into()).stack_size(STACK_BYTES);
        let loading = thread.spawn_scoped(scope, || read(&root, purpose));
        let loading = loading.map_err(|error| unusable(format!("cannot start loading: {error}")))?;
        loading.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn read(root: &Path, purpose: Purpose) -> Result<App, Vec<Diagnostic>> {
    let mut problems = Vec::new();
    let env = Env::load(root, &mut problems);
    let mut reader = Reader { root, env: &env, purpose, problems };

    let agent = Path::new("agent");
    let (settings, settings_file) = settings::read(&mut reader);
    let search = search::read(&mut reader);
    let global_prompts = prompt::read_default(&mut reader, agent).unwrap_or_default();
    let locales = Locales::read(&mut reader, agent, None);
    let startable = reader.errors_since(0).is_empty();

    let mut compiler = Compiler::new(root, &mut reader.problems);
    let mut scripts = library::add_scripts(&mut reader, &mut compiler, "scripts".as_ref(), "scripts");
    let mut drafts = assistant::read_all(&mut reader, &mut compiler, &locales, &settings);
    scripts.extend(drafts.iter_mut().flat_map(|draft| std::mem::take(&mut draft.helpers)));
    let entry = app_hooks::add_entry(&mut reader, &mut compiler);
    let graph = compiler.finish();
    reader.problems.extend(graph.problems().cloned());
    let library = Arc::new(Library::new(&graph, scripts));
    let script = |entry| Script { graph: graph.clone(), entry };
    let hooks = entry.map(|entry| app_hooks::finish(&mut reader, script(entry), library.clone()));
    let startable = startable && hooks.as_ref().is_none_or(|hooks| hooks.script.errors().is_empty());

    let (connectors, unusable_connectors) = partition_loaded(connector::read_all(&mut reader, &settings));
    let owners = drafts.iter().filter(|draft| !draft.built_in).map(|draft| (draft.id.as_str(), draft.folder.as_path()));
    let (mcp_servers, unusable_mcp_servers) = partition_loaded(mcp::read_all(&mut reader, owners, &library));

    let shared = Shared { settings: &settings, search: &search, connectors: &connectors, graph, library: &library };
    let finished: Vec<_> = drafts.into_iter().map(|draft| Draft::finish(draft, &mut reader, &shared)).collect();
    let mut app = App {
        keys: Default::default(),
        root: root.to_owned(),
        settings,
        env: env.clone(),
        hooks,
        broken_hooks: None,
        assistants: BTreeMap::new(),
        broken: BTreeMap::new(),
        diagnostics: Vec::new(),
        connectors,
        mcp_servers,
        global_prompts,
        library,
        unusable_connectors,
        unusable_mcp_servers,
    };
    let mut diagnostics = reader.problems;
    for assistant::Finished { assistant, package_file, errors } in &finished {
        let unknown_tools = audit::approvals(&app, assistant, package_file);
        let unguarded = unknown_tools.iter().filter(|found| found.severity == Severity::Error);
        let errors: Vec<_> = errors.iter().chain(unguarded).cloned().collect();
        diagnostics.extend(unknown_tools);
        if errors.is_empty() {
            app.assistants.insert(assistant.id.clone(), assistant.clone());
        } else {
            app.broken.insert(assistant.id.clone(), errors);
        }
    }

    diagnostics.extend(audit::settings(&app, &settings_file));
    diagnostics.extend(finished.iter().flat_map(|one| audit::assistant(&app, &one.assistant, &one.package_file)));
    diagnostics.sort();
    diagnostics.dedup();
    if startable { Ok(App { diagnostics, ..app }) } else { Err(diagnostics) }
}

/// Parts what loaded from what did not.
fn partition_loaded<T>(
    all: Vec<(String, Result<T, Diagnostic>)>,
) -> (BTreeMap<String, Arc<T>>, BTreeMap<String, Diagnostic>) {
    let (mut good, mut bad) = (BTreeMap::new(), BTreeMap::new());
    for (id, outcome) in all {
        match outcome {
            Ok(item) => drop(good.insert(id, Arc::new(item))),
            Err(problem) => drop(bad.insert(id, problem)),
        }
    }
    (good, bad)
}
