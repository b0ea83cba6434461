//! Files for scripts, behind the `read` and `write` grants.

use std::fs::{self, File, FileType, Metadata, OpenOptions};
use std::io::{self, Read, Write};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::{Component, Path, PathBuf};

use rustix::fs::OFlags;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;
use yao_types::{Error, ErrorKind, Grant, Permissions, Result};

use crate::Body;
use crate::body::{MAX_BYTES, too_large};

/// As many as Linux follows.
const MAX_LINKS: u32 = 40;

/// Paths are relative to the app's folder.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "op", rename_all = "camelCase")]
pub enum FileRequest {
    /// The app's folder, for `process.cwd()`.
    Cwd,
    ReadFile {
        path: PathBuf,
    },
    WriteFile {
        path: PathBuf,
        body: Body,
        mode: WriteMode,
    },
    Readdir {
        path: PathBuf,
    },
    Stat {
        path: PathBuf,
    },
    Mkdir {
        path: PathBuf,
        recursive: bool,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum WriteMode {
    Replace,
    Append,
    CreateNew,
}

/// A failure's message begins with Node's code, as in `ENOENT: …`.
pub async fn files(root: &Path, permissions: &Permissions, request: FileRequest) -> Result<Value> {
    let (root, permissions) = (root.to_owned(), permissions.clone());
    let work = tokio::task::spawn_blocking(move || {
        let root = root.canonicalize().map_err(|error| failure(&root, &error))?;
        Files { root, permissions }.serve(request)
    });
    work.await.map_err(|error| Error::internal(format!("a file operation failed: {error}")))?
}

impl FileRequest {
    pub fn writes(&self) -> bool {
        matches!(self, Self::WriteFile { .. } | Self::Mkdir { .. })
    }
}

/// The refusal that the request would meet, if there is one. It blocks while it follows the path's links.
pub fn file_refusal(root: &Path, permissions: &Permissions, request: &FileRequest) -> Option<Error> {
    let (grant, path) = match request {
        FileRequest::Cwd => return None,
        FileRequest::ReadFile { path } | FileRequest::Readdir { path } | FileRequest::Stat { path } => {
            (("read", &permissions.read), path)
        }
        FileRequest::WriteFile { path, .. } | FileRequest::Mkdir { path, .. } => (("write", &permissions.write), path),
    };
    let files = Files { root: root.to_owned(), permissions: permissions.clone() };
    files.with(grant, path, |_| Ok(())).err().filter(|error| error.kind == ErrorKind::Forbidden)
}

struct Files {
    root: PathBuf,
    permissions: Permissions,
}

impl Files {
    fn serve(&self, request: FileRequest) -> Result<Value> {
        let read = ("read", &self.permissions.read);
        let write = ("write", &self.permissions.write);
        match request {
            FileRequest::Cwd => Ok(self.root.to_string_lossy().into()),
            FileRequest::ReadFile { path } => self.with(read, &path, read_file).map(|bytes| json!(Body::from(bytes))),
            FileRequest::Readdir { path } => self.with(read, &path, list).map(|entries| json!(entries)),
            FileRequest::Stat { path } => {
                self.with(read, &path, |real| fs::metadata(real)).map(|found| json!(Stat::from(found)))
            }
            FileRequest::WriteFile { path, body, mode } => {
                let bytes = body.into_bytes()?;
                self.with(write, &path, |real| write_file(real, &bytes, mode)).map(Value::from)
            }
            FileRequest::Mkdir { path, recursive } => {
                self.with(write, &path, |real| fs::DirBuilder::new().recursive(recursive).create(real)).map(Value::from)
            }
        }
    }

    /// Does `work` on the place that `path` really leads to, if the grant covers it.
    fn with<T>(
        &self,
        (key, grant): (&str, &Grant),
        path: &Path,
        work: impl FnOnce(&Path) -> io::Result<T>,
    ) -> Result<T> {
        let real = self.resolve(self.within_app(path)).map_err(|error| failure(path, &error))?;
        let covers = |entry: &String| self.resolve(entry.as_ref()).is_ok_and(|granted| real.starts_with(granted));
        if !grant.is_all() && !grant.listed().iter().filter(|entry| !entry.is_empty()).any(covers) {
            let entry = real.strip_prefix(&self.root).map_or(real.clone(), |inside| Path::new(".").join(inside));
            return Err(Permissions::refusal(key, &entry.to_string_lossy()));
        }
        work(&real).map_err(|error| failure(path, &error))
    }

    /// `import.meta.url` shows the app's folder as `/`. So a path whose top folder only the app has is the app's.
    fn within_app<'a>(&self, path: &'a Path) -> &'a Path {
        let is_ours = |rest: &&Path| {
            rest.iter().next().is_some_and(|top| self.root.join(top).exists() && !Path::new("/").join(top).exists())
        };
        path.strip_prefix("/").ok().filter(is_ours).unwrap_or(path)
    }

    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        let mut real = self.root.clone();
        walk(&mut real, path, &mut 0)?;
        Ok(real)
    }
}

/// Moves `at` along `path`. Unlike `canonicalize`, this also works for a file that is yet to be made, and for a
/// link whose target is missing, which a write would create.
fn walk(at: &mut PathBuf, path: &Path, links: &mut u32) -> io::Result<()> {
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => _ = at.pop(),
            Component::RootDir | Component::Prefix(_) => at.push(component),
            Component::Normal(name) => match fs::read_link(at.join(name)) {
                Ok(_) if *links == MAX_LINKS => return Err(rustix::io::Errno::LOOP.into()),
                Ok(target) => {
                    *links += 1;
                    walk(at, &target, links)?;
                }
                Err(error) if is_no_link(&error) => at.push(name),
                Err(error) => return Err(error),
            },
        }
    }
    Ok(())
}

/// After any other error, such as a path too long to look at, the name may be a link that was not seen.
fn is_no_link(error: &io::Error) -> bool {
    use io::ErrorKind::{InvalidInput, NotADirectory, NotFound, PermissionDenied};
    matches!(error.kind(), InvalidInput | NotFound | NotADirectory | PermissionDenied)
}

/// Opens a regular file. A pipe would block the thread, and a link here was made after the grant was checked.
fn open(path: &Path, options: &mut OpenOptions) -> io::Result<File> {
    let file = options.custom_flags((OFlags::NOFOLLOW | OFlags::NONBLOCK).bits().cast_signed()).open(path)?;
    match Kind::from(file.metadata()?.file_type()) {
        Kind::File => Ok(file),
        Kind::Directory => Err(io::ErrorKind::IsADirectory.into()),
        Kind::Link | Kind::Other => Err(io::Error::new(io::ErrorKind::InvalidInput, "not a regular file")),
    }
}

fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path, File::options().read(true))?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_BYTES {
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, too_large("the file")));
    }
    Ok(bytes)
}

fn write_file(path: &Path, bytes: &[u8], mode: WriteMode) -> io::Result<()> {
    let mut options = File::options();
    match mode {
        WriteMode::Replace => options.write(true).create(true).truncate(true),
        WriteMode::Append => options.append(true).create(true),
        WriteMode::CreateNew => options.write(true).create_new(true),
    };
    open(path, &mut options)?.write_all(bytes)
}

fn list(path: &Path) -> io::Result<Vec<Entry>> {
    let describe = |entry: io::Result<fs::DirEntry>| {
        let entry = entry?;
        Ok(Entry { name: entry.file_name().to_string_lossy().into(), kind: entry.file_type()?.into() })
    };
    let mut entries = fs::read_dir(path)?.map(describe).collect::<io::Result<Vec<_>>>()?;
    entries.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(entries)
}

#[derive(Serialize)]
struct Entry {
    name: String,
    kind: Kind,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Stat {
    kind: Kind,
    size: u64,
    mode: u32,
    mtime_ms: i64,
}

impl From<Metadata> for Stat {
    fn from(found: Metadata) -> Self {
        let mtime_ms = found.mtime().saturating_mul(1000).saturating_add(found.mtime_nsec() / 1_000_000);
        Self { kind: found.file_type().into(), size: found.len(), mode: found.mode(), mtime_ms }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Kind {
    File,
    Directory,
    Link,
    Other,
}

impl From<FileType> for Kind {
    fn from(kind: FileType) -> Self {
        match kind {
            _ if kind.is_file() => Self::File,
            _ if kind.is_dir() => Self::Directory,
            _ if kind.is_symlink() => Self::Link,
            _ => Self::Other,
        }
    }
}

fn failure(path: &Path, error: &io::Error) -> Error {
    let code = match error.kind() {
        io::ErrorKind::NotFound => "ENOENT",
        io::ErrorKind::AlreadyExists => "EEXIST",
        io::ErrorKind::PermissionDenied => "EACCES",
        io::ErrorKind::IsADirectory => "EISDIR",
        io::ErrorKind::NotADirectory => "ENOTDIR",
        io::ErrorKind::FileTooLarge => "EFBIG",
        io::ErrorKind::StorageFull => "ENOSPC",
        io::ErrorKind::ReadOnlyFilesystem => "EROFS",
        io::ErrorKind::InvalidFilename => "ENAMETOOLONG",
        io::ErrorKind::InvalidInput => "EINVAL",
        _ if rustix::io::Errno::from_io_error(error) == Some(rustix::io::Errno::LOOP) => "ELOOP",
        _ => "EIO",
    };
    Error::tool(format!("{code}: {error}, {path:?}"))
}
