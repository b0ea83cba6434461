//! Finding and opening the app's files, while keeping a list of what is wrong with them.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};
use yao_types::{Diagnostic, Place, Severity, nearest};

use crate::document::{Document, Syntax, child};
use crate::ignored::{Source, in_place_of};
use crate::{Env, env};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Serve,
    Test,
}

/// Every path that goes in or comes out is relative to `root`.
pub struct Reader<'a> {
    pub root: &'a Path,
    pub env: &'a Env,
    pub purpose: Purpose,
    pub problems: Vec<Diagnostic>,
}

/// A file that [`Reader::files`] found.
pub struct Found {
    pub path: PathBuf,
    /// The path below the folder that was searched, without the ending.
    pub parts: Vec<String>,
}

impl Found {
    pub fn dotted(&self) -> String {
        self.parts.join(".")
    }

    /// The id of a connector or an app's MCP server, where a dot in a name must not read as a folder.
    pub fn id(&self) -> String {
        self.parts.iter().map(|part| part.replace('.', "_")).collect::<Vec<_>>().join(".")
    }
}

impl Reader<'_> {
    pub fn error(&mut self, place: Place, message: impl Into<String>) {
        self.problems.push(Diagnostic::error(place, message));
    }

    pub fn warn(&mut self, place: Place, message: impl Into<String>) {
        self.problems.push(Diagnostic::warning(place, message));
    }

    /// The errors found since there were `count` problems.
    pub fn errors_since(&self, count: usize) -> Vec<Diagnostic> {
        self.problems[count..].iter().filter(|problem| problem.severity == Severity::Error).cloned().collect()
    }

    /// Runs `read`, which fails on any error that it reports, and on a warning if it gives nothing.
    pub fn attempt<T>(&mut self, path: &Path, read: impl FnOnce(&mut Self) -> Option<T>) -> Result<T, Diagnostic> {
        let count = self.problems.len();
        let item = read(self);
        if let Some(error) = self.errors_since(count).into_iter().next() {
            return Err(error);
        }
        let last = self.problems[count..].last().cloned();
        item.ok_or_else(|| last.unwrap_or_else(|| Diagnostic::error(Place::new(path, 1, 1), "this file is unusable")))
    }

    pub fn text(&mut self, path: &Path) -> Option<String> {
        yao_compile::text::read(self.root, path).map_err(|problem| self.problems.push(problem)).ok()
    }

    pub fn document(&mut self, path: &Path, syntax: Syntax) -> Option<Document> {
        let text = self.text(path)?;
        self.parse(path, text, syntax)
    }

    pub fn parse(&mut self, path: &Path, text: String, syntax: Syntax) -> Option<Document> {
        Document::parse(path, text, syntax).map_err(|problem| self.problems.push(problem)).ok()
    }

    /// The first of `names` that `folder` holds, in any letter case. A near miss gets a warning.
    pub fn find(&mut self, folder: &Path, names: &[&str]) -> Option<PathBuf> {
        let exact = names.iter().map(|name| folder.join(name)).filter(|path| self.root.join(path).is_file());
        if let [first, others @ ..] = &Vec::from_iter(exact)[..] {
            for other in others {
                self.warn(Place::new(other, 1, 1), format!("this file is not read, because {} is", first.display()));
            }
            return Some(first.clone());
        }
        let entries = self.root.join(folder).read_dir().ok()?.flatten().filter(|entry| entry.path().is_file());
        let present: Vec<String> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
        if let Some(file) = present.iter().find(|file| names.iter().any(|name| file.trim().eq_ignore_ascii_case(name)))
        {
            return Some(folder.join(file));
        }
        for file in present.iter().filter(|file| !file.starts_with('.') && !file.ends_with('~')) {
            // Notepad adds ".txt".
            let meant = nearest(file.trim_end_matches(".txt"), names.iter().copied());
            if let Some(name) =
                meant.filter(|_| [".txt", ".yao", ".yml", ".yaml"].iter().any(|end| file.ends_with(end)))
            {
                self.warn(Place::new(folder.join(file), 1, 1), format!("this file is not read; should it be {name}?"));
            }
        }
        None
    }

    /// The files at any depth below `folder` whose names have one of `endings`, in any letter case.
    pub fn files(&mut self, folder: &Path, endings: &[&str]) -> Vec<Found> {
        let found = self.walk(folder).into_iter().filter(|(_, is_folder)| !is_folder).filter_map(|(path, _)| {
            let mut parts = parts(path.strip_prefix(folder).ok()?);
            let name = parts.last_mut()?;
            let ending = endings.iter().find(|ending| name.to_ascii_lowercase().ends_with(**ending))?;
            name.truncate(name.len() - ending.len());
            Some(Found { path, parts })
        });
        found.collect()
    }

    /// The folders at any depth below `folder`.
    pub fn folders(&mut self, folder: &Path) -> Vec<Found> {
        let folders = self.walk(folder).into_iter().filter(|(_, is_folder)| *is_folder);
        folders.filter_map(|(path, _)| Some(Found { parts: parts(path.strip_prefix(folder).ok()?), path })).collect()
    }

    fn walk(&mut self, folder: &Path) -> Vec<(PathBuf, bool)> {
        let root = self.root;
        if !root.join(folder).is_dir() {
            return Vec::new();
        }
        let relative = |path: &Path| path.strip_prefix(root).unwrap_or(path).to_owned();
        let skipped = |name: &std::ffi::OsStr| name.as_encoded_bytes().starts_with(b".") || name == "node_modules";
        let walk = WalkDir::new(root.join(folder)).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
        let mut found = Vec::new();
        for entry in walk.filter_entry(|entry: &DirEntry| !skipped(entry.file_name())) {
            match entry {
                Ok(entry) => found.push((relative(entry.path()), entry.file_type().is_dir())),
                // Editors keep their locks as hidden links to nothing.
                Err(error) if error.path().and_then(Path::file_name).is_some_and(skipped) => {}
                Err(error) => {
                    let cause = error.io_error().map_or("it links to a folder above it".into(), ToString::to_string);
                    self.warn(Place::new(relative(error.path().unwrap_or(folder)), 1, 1), format!("skipped: {cause}"));
                }
            }
        }
        found
    }

    /// `value` without stray spaces, or the variable that it names as `$ENV.NAME`. An unset one gets a warning.
    pub fn expand(&mut self, value: &str, file: &Document, pointer: &str) -> Option<String> {
        let Some(name) = env::reference(value) else { return Some(value.trim().to_owned()) };
        let found = self.env.filled(name).map(str::to_owned);
        if found.is_none() {
            self.warn(file.place(pointer), env::unset(name));
        }
        found
    }

    /// Like [`Self::expand`], for a setting that counts as absent when it is empty.
    pub fn setting(&mut self, value: Option<&str>, file: &Document, pointer: &str) -> Option<String> {
        self.expand(value?, file, pointer).filter(|value| !value.is_empty())
    }

    /// Warns of each setting in `file` that is accepted and has no effect.
    pub fn warn_of_ignored(&mut self, source: Source, file: &Document) {
        for (keys, warning) in source.ignored(&file.value) {
            self.warn(file.place(&keys.iter().fold(String::new(), |pointer, key| child(&pointer, key))), warning);
        }
    }

    /// Warns that what is at `place` has no counterpart here.
    pub fn not_built(&mut self, place: Place, what: &str) {
        self.warn(place, format!("yao-agent does not have Yao's {what}, so this has no effect: {}", in_place_of(what)));
    }
}

pub fn parts(path: &Path) -> Vec<String> {
    path.iter().map(|part| part.to_string_lossy().into_owned()).collect()
}
