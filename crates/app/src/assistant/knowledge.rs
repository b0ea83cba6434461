//! The `knowledge` setting, and the files in an assistant's `knowledge/`. Loading lists them, and indexing reads them.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;
use walkdir::WalkDir;
use yao_text::{Format, Language};
use yao_types::{Diagnostic, Place, Severity};

use crate::document::Document;
use crate::reader::{Purpose, Reader, parts};

const FOLDER: &str = "knowledge";
const MOST_FILES: usize = 50_000;
const LARGEST_FILE_MB: u64 = 10;
/// A folder of pictures should not bury the other warnings.
const MOST_WARNINGS: usize = 20;

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected true, false, or an object as in { \"language\": \"german\", \"tool\": false }")]
pub enum KnowledgeSetting {
    Switch(bool),
    Block(KnowledgeBlock),
}

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
pub struct KnowledgeBlock {
    /// The language whose words are stemmed, as `german` or `de`, or `none`. The default is English.
    language: Option<String>,
    /// false keeps the tool `search_knowledge` from the model.
    tool: Option<bool>,
    /// Files and folders whose paths end in one of these are left out with no warning, as with `[".png", "drafts/"]`.
    ignore: Option<Vec<String>>,
}

#[derive(Debug)]
pub struct Knowledge {
    pub language: Language,
    pub offers_tool: bool,
    /// In the order of their names.
    pub files: Vec<KnowledgeFile>,
    root: PathBuf,
    /// Relative to `root`.
    folder: PathBuf,
}

#[derive(Debug)]
pub struct KnowledgeFile {
    /// Its path below `knowledge/`.
    pub name: String,
    pub format: Format,
}

/// `assistant` is the assistant's folder, and `file` its package.yao.
pub fn resolve(
    reader: &mut Reader,
    assistant: &Path,
    file: &Document,
    setting: Option<&KnowledgeSetting>,
) -> Option<Arc<Knowledge>> {
    let folder = assistant.join(FOLDER);
    let has_folder = reader.root.join(&folder).is_dir();
    let KnowledgeBlock { language, tool, ignore } = match setting {
        Some(KnowledgeSetting::Block(block)) => block.clone(),
        Some(KnowledgeSetting::Switch(on)) => on.then(KnowledgeBlock::default)?,
        None => {
            if has_folder && !file.value.is_null() && !reader.root.join(&folder).join("package.yao").exists() {
                let message = "this folder is not searched; add \"knowledge\": true to package.yao";
                reader.warn(Place::new(folder, 1, 1), message);
            }
            return None;
        }
    };
    let language = language.map_or(Ok(Language::default()), |name| Language::named(&name)).unwrap_or_else(|cause| {
        reader.error(file.place("/knowledge/language"), format!("`knowledge.language`: {cause}"));
        Language::default()
    });
    if let Some(pattern) = ignore.iter().flatten().find(|end| end.contains('*')) {
        let message = format!(
            "`knowledge.ignore` takes endings such as \".png\" or \"drafts/\", and no pattern like {pattern:?}"
        );
        reader.error(file.place("/knowledge/ignore"), message);
    }
    let offers_tool = has_folder && tool != Some(false);
    let mut knowledge = Knowledge { language, offers_tool, files: Vec::new(), root: reader.root.into(), folder };
    let mut skipped = if has_folder { knowledge.list(&ignore.unwrap_or_default()) } else { Vec::new() };
    // A server leaves the reading to the index, so as not to start later.
    if reader.purpose == Purpose::Test {
        skipped.extend(knowledge.files.iter().filter_map(|file| knowledge.read(file).err()));
    }
    let (place, folder) = (file.place("/knowledge"), knowledge.folder.display());
    if skipped.len() > MOST_WARNINGS {
        let more = skipped.split_off(MOST_WARNINGS).len();
        reader.warn(place.clone(), format!("{more} more files in {folder} are skipped"));
    }
    reader.problems.extend(skipped);
    match knowledge.files.len() {
        0 => reader.warn(place, format!("there is nothing to search: put Markdown or text files in {folder}")),
        1..=MOST_FILES => {}
        _ => reader.error(place, format!("{folder} has more than {MOST_FILES} files, which is the limit")),
    }
    Some(Arc::new(knowledge))
}

impl Knowledge {
    /// The name under which a model is offered the search.
    pub const TOOL: &str = "search_knowledge";

    /// The text of one of its files, or a warning that says why it is skipped.
    pub fn read(&self, file: &KnowledgeFile) -> Result<String, Diagnostic> {
        let path = self.folder.join(&file.name);
        // It may have become a link since it was listed.
        let metadata = self.follow(&path).and_then(|target| target.metadata().map_err(|error| error.to_string()));
        if metadata.map_err(|cause| self.skipped(&file.name, &cause))?.len() > LARGEST_FILE_MB * 1_000_000 {
            return Err(self.skipped(&file.name, &format!("it is larger than {LARGEST_FILE_MB} MB; split it")));
        }
        let text = yao_compile::text::read(&self.root, &path).map_err(|problem| Diagnostic {
            severity: Severity::Warning,
            message: format!("skipped: {}", problem.message),
            ..problem
        })?;
        if text.contains('\0') { Err(self.skipped(&file.name, "it is not text")) } else { Ok(text) }
    }

    /// The warning for a file that is left out. Its place is the folder, or `check` would open the file to quote it.
    pub fn skipped(&self, name: &str, cause: &str) -> Diagnostic {
        let message = format!("{} is skipped: {cause}", self.folder.join(name).display());
        Diagnostic::warning(Place::new(&self.folder, 1, 1), message)
    }

    /// Finds its files, and gives a warning for each other one.
    fn list(&mut self, ignored: &[String]) -> Vec<Diagnostic> {
        let (top, mut skipped) = (self.root.join(&self.folder), Vec::new());
        let walk = WalkDir::new(&top).follow_links(true).sort_by_file_name().into_iter();
        let mut walk = walk.filter_entry(|entry| !is_hidden(entry.file_name()) && entry.file_name() != "node_modules");
        while let Some(entry) = walk.next().filter(|_| self.files.len() <= MOST_FILES) {
            // The search for assistants has been here too, and has warned of what cannot be opened.
            let Ok(entry) = entry else { continue };
            let name = parts(entry.path().strip_prefix(&top).unwrap_or(entry.path())).join("/");
            let is_link = entry.depth() == 0 || entry.path_is_symlink();
            let kind = entry.file_type();
            let is_assistant = kind.is_dir() && entry.path().join("package.yao").exists();
            if entry.depth() > 0 && (is_assistant || ignored.iter().any(|end| ends_with(&name, end))) {
                if kind.is_dir() {
                    walk.skip_current_dir();
                }
                continue;
            }
            match (is_link.then(|| self.follow(entry.path())), format_of(&name)) {
                (Some(Err(cause)), _) => {
                    skipped.push(self.skipped(&name, &cause));
                    if kind.is_dir() {
                        walk.skip_current_dir();
                    }
                }
                _ if kind.is_dir() => {}
                (_, Some(format)) if kind.is_file() => self.files.push(KnowledgeFile { name, format }),
                _ => {
                    let cause = "only Markdown and text files are searched; convert it, or list it in knowledge.ignore";
                    skipped.push(self.skipped(&name, cause));
                }
            }
        }
        skipped
    }

    /// Where `path` leads, if that may be read. The app's hidden files hold its keys and its store.
    fn follow(&self, path: &Path) -> Result<PathBuf, String> {
        let target = self.root.join(path).canonicalize().map_err(|error| error.to_string())?;
        match target.strip_prefix(&self.root) {
            Err(_) => Err("a link leads out of the app's folder".into()),
            Ok(inside) if inside.iter().any(is_hidden) => Err("a link leads to a hidden file".into()),
            Ok(_) => Ok(target),
        }
    }
}

fn ends_with(path: &str, end: &str) -> bool {
    let end = end.trim_start_matches("./").trim_end_matches('/').to_lowercase();
    !end.is_empty() && path.to_lowercase().ends_with(&end)
}

/// Or an editor's backup, or Word's lock.
fn is_hidden(name: &OsStr) -> bool {
    matches!(name.as_encoded_bytes(), [b'.', ..] | [.., b'~'] | [b'~', b'$', ..])
}

fn format_of(name: &str) -> Option<Format> {
    match name.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
        "md" | "markdown" | "mdx" => Some(Format::Markdown),
        "txt" => Some(Format::Text),
        _ => None,
    }
}
