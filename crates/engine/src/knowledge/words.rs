//! Brings an index's passages into line with the files.

use std::collections::{HashMap, HashSet};
use std::time::Instant;

use yao_app::KnowledgeFile;
use yao_store::{IndexChange, IndexedFile};
use yao_types::{Diagnostic, Error, Result};

use super::digest::digest;
use super::job::{Job, Progress, Shared};
use super::passages::{self, SplitFile};

/// Few enough that a chat's turn is not held up by the write before it.
const CHANGES_PER_WRITE: usize = 128;
/// A server that stops waits for the files that are being hashed.
const FILES_HASHED_AT_ONCE: usize = 256;

pub async fn index(shared: &Shared, job: &Job) -> Result<()> {
    let (began, files) = (Instant::now(), &job.knowledge.files);
    let digests = hash_files(job).await?;
    let target = digest(digests.iter().flat_map(|(at, digest)| [&files[*at].name, digest]));
    let listed = shared.store.claim_index(&job.name, &target).await?;
    let mut listed: HashMap<_, _> = listed.into_iter().map(|file| (file.path.clone(), file)).collect();

    let (total, mut changed) = (digests.len(), Vec::new());
    for (at, digest) in digests {
        match listed.remove(&files[at].name) {
            Some(file) if file.digest == Some(digest) => {}
            file => changed.push((at, file.map(|file| file.passages).unwrap_or_default())),
        }
    }
    let (indexed, removed) = (changed.len(), listed.len());
    if indexed + removed == 0 {
        tracing::debug!(assistant = job.name.assistant_id, "knowledge: {total} files, none changed");
        return Ok(());
    }
    job.log(&format!("indexing {indexed} of {total} files"));
    let writer = Writer { shared, job, target, pending: Vec::new() };
    match write(writer, changed, listed.into_values()).await {
        Ok(()) => job.log(&format!("{indexed} indexed and {removed} removed in {} ms", began.elapsed().as_millis())),
        Err(Stop::Superseded) => job.log("a server with other files has taken the index over"),
        Err(Stop::Failed(error)) => return Err(error),
    }
    Ok(())
}

/// The place in the list and the digest of each file that can be read.
async fn hash_files(job: &Job) -> Result<Vec<(usize, String)>> {
    let mut digests = Vec::new();
    for places in Vec::from_iter(0..job.knowledge.files.len()).chunks(FILES_HASHED_AT_ONCE) {
        let hash = |job: &Job, file: &KnowledgeFile| Ok(digest([passages::read(job, file)?]));
        digests.extend(with_files(job, places.to_vec(), hash).await?);
    }
    Ok(digests)
}

/// `changed` has the place of each file, and the passages that the index has of it.
async fn write(
    mut writer: Writer<'_>,
    changed: Vec<(usize, Vec<String>)>,
    removed: impl Iterator<Item = IndexedFile>,
) -> Result<(), Stop> {
    let job = writer.job;
    for file in removed {
        writer.extend(replacement(&file.path, file.passages, None)).await?;
    }
    let mut progress = Progress::new(job, "files indexed", changed.len());
    for (done, (at, old)) in changed.into_iter().enumerate() {
        progress.reach(done);
        let new = with_files(job, vec![at], passages::split).await?.pop().map(|(_, new)| new);
        writer.extend(replacement(&job.knowledge.files[at].name, old, new)).await?;
    }
    writer.flush().await
}

/// The changes from a file's `old` passages to its `new` ones. Whichever is the last to be written, the file's row
/// lists all its passages, and has a digest only if they are complete.
fn replacement(path: &str, mut old: Vec<String>, new: Option<SplitFile>) -> Vec<IndexChange> {
    let (digest, passages) = new.map(|new| (Some(new.digest), new.passages)).unwrap_or_default();
    let ids: Vec<String> = passages.iter().map(|(passage, _)| passage.id.clone()).collect();
    let kept: HashSet<&String> = ids.iter().collect();
    old.retain(|id| !kept.contains(id));

    let row = |digest, passages| IndexChange::ListFile(IndexedFile { path: path.to_owned(), digest, passages });
    let mut changes = vec![row(None, [&old[..], &ids[..]].concat())];
    changes.extend(passages.into_iter().map(|(passage, terms)| IndexChange::Add(passage, terms)));
    changes.extend(old.into_iter().map(IndexChange::Remove));
    changes.push(if digest.is_some() { row(digest, ids) } else { IndexChange::UnlistFile(path.to_owned()) });
    changes
}

/// Does `work` for the files at `places`, on a thread that may block. One for which it fails is logged and left out.
async fn with_files<T: Send + 'static>(
    job: &Job,
    places: Vec<usize>,
    work: fn(&Job, &KnowledgeFile) -> Result<T, Diagnostic>,
) -> Result<Vec<(usize, T)>> {
    let job = job.clone();
    let one = move |at: usize| {
        let outcome = work(&job, &job.knowledge.files[at]);
        Some((at, outcome.inspect_err(|problem| tracing::warn!("{problem}")).ok()?))
    };
    let done = tokio::task::spawn_blocking(move || places.into_iter().filter_map(one).collect());
    done.await.map_err(|error| Error::internal(error.to_string()))
}

enum Stop {
    Superseded,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

struct Writer<'a> {
    shared: &'a Shared,
    job: &'a Job,
    target: String,
    pending: Vec<IndexChange>,
}

impl Writer<'_> {
    async fn extend(&mut self, changes: Vec<IndexChange>) -> Result<(), Stop> {
        for change in changes {
            self.pending.push(change);
            if self.pending.len() == CHANGES_PER_WRITE {
                self.flush().await?;
            }
        }
        Ok(())
    }

    async fn flush(&mut self) -> Result<(), Stop> {
        let (_turn, changes) = (self.shared.write_turn.lock().await, std::mem::take(&mut self.pending));
        let is_ours = self.shared.store.change_index(&self.job.name, &self.target, changes).await?;
        if is_ours { Ok(()) } else { Err(Stop::Superseded) }
    }
}
