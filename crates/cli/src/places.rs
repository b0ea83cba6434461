//! The flags that say where the app and its store are.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use yao_app::App;
use yao_types::Diagnostic;

#[derive(clap::Args)]
pub struct AppFolder {
    /// The app's folder [default: the nearest one upwards that holds assistants/]
    #[arg(long, global = true, env = "YAO_AGENT_APP", value_name = "DIR", help_heading = "Options of every command")]
    pub app: Option<PathBuf>,
}

impl AppFolder {
    pub fn root(&self) -> Result<PathBuf> {
        match &self.app {
            Some(folder) => folder.canonicalize().with_context(|| format!("cannot open the app {}", folder.display())),
            None => yao_app::find_root(&std::env::current_dir()?).context(
                "no assistants/ folder here or above; name an app with --app, or make one with `yao-agent init`",
            ),
        }
    }

    /// Fails only if the app as a whole is unusable. A broken assistant is in [`App::broken`].
    pub fn load(&self) -> Result<App> {
        yao_app::load(&self.root()?).map_err(unusable)
    }
}

pub fn unusable(problems: Vec<Diagnostic>) -> anyhow::Error {
    anyhow!(problems.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n"))
}

#[derive(clap::Args)]
pub struct StoreLocation {
    /// A SQLite file, or a postgres:// URL [default: <app>/.yao-agent/store.db]
    // A URL may hold a password, which --help must not show.
    #[arg(long, env = "YAO_AGENT_STORE", hide_env_values = true, value_name = "PATH|URL")]
    store: Option<String>,
}

impl StoreLocation {
    pub fn resolve(&self, root: &Path) -> String {
        let named = self.store.clone().filter(|store| !store.is_empty());
        named.unwrap_or_else(|| root.join(".yao-agent/store.db").to_string_lossy().into_owned())
    }
}
