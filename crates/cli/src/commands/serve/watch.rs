//! Notices when one of the app's source files is saved.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use tokio::sync::mpsc::{Receiver, channel};

/// An editor saves in several steps, and a checkout touches many files.
const SETTLE: Duration = Duration::from_millis(50);
/// Every file in these counts. Elsewhere only what a script can import does, and Markdown, to which knowledge may link.
const SOURCE_FOLDERS: [&str; 5] = ["assistants", "agent", "connectors", "mcps", "scripts"];
/// Large, and not written by hand.
const UNWATCHED_FOLDERS: [&str; 2] = ["node_modules", "target"];

pub struct Saves {
    root: PathBuf,
    watcher: RecommendedWatcher,
    changes: Receiver<()>,
}

impl Saves {
    pub fn watch(root: &Path) -> Result<Self> {
        let (changed, changes) = channel(1);
        let app = root.to_owned();
        let on_event = move |event: notify::Result<Event>| match event {
            Ok(event) if event.need_rescan() || event.paths.iter().any(|path| is_source(&app, path)) => {
                // If it is full, a reload is already due.
                let _ = changed.try_send(());
            }
            Ok(_) => {}
            Err(error) => tracing::warn!("a save may have been missed: {error}"),
        };
        let mut watcher = RecommendedWatcher::new(on_event, Config::default().with_event_kinds(EventKindMask::CORE))
            .context("cannot watch the app's files")?;
        watcher.watch(root, RecursiveMode::NonRecursive).context("cannot watch the app's folder")?;
        let mut saves = Self { root: root.into(), watcher, changes };
        saves.watch_folders();
        Ok(saves)
    }

    pub async fn next(&mut self) -> Option<()> {
        self.changes.recv().await?;
        tokio::time::sleep(SETTLE).await;
        let _ = self.changes.try_recv();
        self.watch_folders();
        Some(())
    }

    /// Adds the top-level folders that are not watched yet.
    fn watch_folders(&mut self) {
        let watched = self.watcher.watched_paths().unwrap_or_default();
        for folder in self.root.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()) {
            if folder.is_dir()
                && is_source(&self.root, &folder)
                && watched.iter().all(|known| known.path != folder)
                && let Err(error) = self.watcher.watch(&folder, RecursiveMode::Recursive)
            {
                tracing::warn!("saves in {} will not reload the app: {error}", folder.display());
            }
        }
    }
}

/// The server's own store and log may lie in the app's folder, and must not set off a reload.
fn is_source(root: &Path, path: &Path) -> bool {
    let names: Vec<_> = path.strip_prefix(root).unwrap_or(path).iter().filter_map(|name| name.to_str()).collect();
    let extension = path.extension().and_then(|extension| extension.to_str()).unwrap_or_default();
    let ignored = |name: &&str| name.starts_with('.') || name.ends_with('~') || UNWATCHED_FOLDERS.contains(name);
    match names[..] {
        [".env" | "tsconfig.json" | "package.json"] => true,
        [top, ..] if SOURCE_FOLDERS.contains(&top) => {
            extension != "log" && !names.last().is_some_and(|name| name.starts_with('.') || name.ends_with('~'))
        }
        _ if names.iter().any(ignored) => false,
        [_, _, ..] if matches!(extension, "json" | "md" | "markdown" | "mdx") => true,
        _ => matches!(extension, "ts" | "mts" | "cts" | "js" | "mjs" | "cjs") || path.is_dir(),
    }
}
