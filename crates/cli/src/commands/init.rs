//! `yao-agent init`.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use include_dir::{Dir, DirEntry, include_dir};

use crate::places::AppFolder;

static TEMPLATE: Dir = include_dir!("$CARGO_MANIFEST_DIR/template");
static TYPES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../runtime-js/types");
const ZOD_TYPES: &[u8] = include_bytes!("../../../../runtime-js/vendor/zod.d.ts");

/// Kept in the template without their dot, so that they have no effect on this repository.
const HIDDEN: [&str; 3] = ["env.example", "gitignore", "vscode"];

const NEXT_STEPS: &str = "  \
  yao-agent run hello \"Hi\"   answers with no key
  yao-agent serve --dev      serves the app and its playground, and reloads on save
  yao-agent test             runs assistants/*/tests

The assistants `chat` and `dice` need a model: copy .env.example to .env and fill it in.";

#[derive(clap::Args)]
pub struct Args {
    /// Where to make the app [default: the current folder]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
}

pub fn run(app: &AppFolder, args: Args) -> Result<ExitCode> {
    let chosen = args.folder.or_else(|| app.app.clone());
    let root = chosen.as_deref().unwrap_or(Path::new("."));
    let mut out = io::stdout().lock();
    let mut written = 0;
    let mut kept = Vec::new();
    for (path, content) in files()? {
        let target = root.join(&path);
        match create(&target, &content).with_context(|| format!("cannot write {}", target.display()))? {
            true => written += 1,
            false => kept.push(path),
        }
    }
    for path in kept {
        writeln!(out, "Kept {}, which was already there.", path.display())?;
    }
    let place = chosen.as_ref().map_or("this folder".into(), |folder| folder.display().to_string());
    writeln!(out, "Wrote {written} files to {place}. From there, try:\n\n{NEXT_STEPS}")?;
    Ok(ExitCode::SUCCESS)
}

/// Each file of a new app.
fn files() -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let mut files = Vec::new();
    for (path, content) in embedded(&TEMPLATE) {
        let dot = if HIDDEN.iter().any(|name| path.starts_with(name)) { "." } else { "" };
        files.push((format!("{dot}{}", path.display()).into(), content.to_vec()));
    }
    let types = embedded(&TYPES).into_iter().chain([(Path::new("zod.d.ts"), ZOD_TYPES)]);
    files.extend(types.map(|(path, content)| (Path::new("types/runtime").join(path), content.to_vec())));
    for name in ["package", "connector", "mcp", "agent"] {
        files.push((format!("schemas/{name}.schema.json").into(), super::schema::text(name)?.into_bytes()));
    }
    Ok(files)
}

fn embedded(folder: &'static Dir) -> Vec<(&'static Path, &'static [u8])> {
    let entries = folder.entries().iter().flat_map(|entry| match entry {
        DirEntry::Dir(inner) => embedded(inner),
        DirEntry::File(file) => vec![(file.path(), file.contents())],
    });
    entries.collect()
}

/// False if something is at `path` already, be it only a link to nothing.
fn create(path: &Path, content: &[u8]) -> io::Result<bool> {
    path.parent().map(std::fs::create_dir_all).transpose()?;
    match File::create_new(path) {
        Ok(mut file) => file.write_all(content).map(|()| true),
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
        Err(error) => Err(error),
    }
}
