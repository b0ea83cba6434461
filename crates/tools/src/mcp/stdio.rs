//! A server that is a child process.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use futures::StreamExt;
use parking_lot::Mutex;
use rustix::process::Signal;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, DuplexStream};
use tokio::process::{ChildStderr, ChildStdin, ChildStdout, Command};
use tokio::task::JoinHandle;
use tokio::time::timeout;
use tokio_util::codec::{AnyDelimiterCodec, BytesCodec, FramedRead};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use yao_types::json::well_formed;
use yao_types::{Error, Result, Secret, long_numbers};

use crate::body::MAX_BYTES;
use crate::child::{Pipes, ProcessGroup};

/// All that a server inherits. The host's keys stay with the host.
const INHERITED: [&str; 10] = ["PATH", "HOME", "USER", "LOGNAME", "SHELL", "TERM", "TMPDIR", "TZ", "LANG", "LC_ALL"];

/// The time that a server gets to exit after its stdin closes, and again after SIGTERM.
const EXIT_GRACE: Duration = Duration::from_millis(500);
const LAST_WORDS_BYTES: usize = 4096;
const PIPE_BYTES: usize = 64 << 10;

pub(super) fn command(
    program: &str,
    arguments: &[String],
    env: &BTreeMap<String, Secret>,
    directory: &Path,
) -> Command {
    // A relative path is the app's, wherever the host was started.
    let mut command = Command::new(if program.contains('/') { directory.join(program) } else { program.into() });
    command.args(arguments).current_dir(directory).env_clear();
    command.envs(INHERITED.iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
    command.envs(env.iter().map(|(name, value)| (name, value.expose())));
    command
}

/// Starts the server, and ends it once `stop` is cancelled. Gives the two ends that carry messages, and its exit.
pub(super) fn start(
    mut command: Command,
    stderr_tail: StderrTail,
    stop: CancellationToken,
    tasks: &TaskTracker,
) -> Result<((DuplexStream, DuplexStream), JoinHandle<()>)> {
    let (group, Pipes { stdin, stdout, stderr }) = ProcessGroup::spawn(&mut command)
        .map_err(|error| Error::tool(format!("cannot start {:?}: {error}", command.as_std().get_program())))?;
    let (messages, sender) = tokio::io::duplex(PIPE_BYTES);
    let (requests, receiver) = tokio::io::duplex(PIPE_BYTES);
    tokio::spawn(forward_requests(receiver, stdin));
    let exit = tasks.spawn(supervise(group, stop.clone()));
    tokio::spawn(stop.run_until_cancelled_owned(async move {
        let mut sender = sender;
        let draining = tokio::spawn(stderr_tail.drain(stderr));
        forward_messages(stdout, &mut sender).await;
        // The client learns of the end when `sender` drops. By then the server's reason should be known.
        let _ = timeout(EXIT_GRACE, draining).await;
    }));
    Ok(((messages, requests), exit))
}

async fn supervise(mut group: ProcessGroup, stop: CancellationToken) {
    if stop.run_until_cancelled(group.wait()).await.is_some() {
        return;
    }
    for signal in [Signal::TERM, Signal::KILL] {
        if timeout(EXIT_GRACE, group.wait()).await.is_ok() {
            return;
        }
        group.signal(signal);
    }
    let _ = timeout(EXIT_GRACE, group.wait()).await;
}

/// Closes the server's stdin when the client has closed its own end.
async fn forward_requests(from: DuplexStream, mut stdin: ChildStdin) {
    let mut lines = BufReader::new(from).lines();
    while let Ok(Some(line)) = lines.next_line().await {
        if stdin.write_all(long_numbers::unmark(&(line + "\n")).as_bytes()).await.is_err() {
            return;
        }
    }
}

/// Passes on JSON-RPC only. The SDK would answer a JSON log line with an error, which a server may log in turn.
async fn forward_messages(stdout: ChildStdout, to: &mut DuplexStream) {
    let mut lines =
        FramedRead::new(stdout, AnyDelimiterCodec::new_with_max_length(b"\n".to_vec(), Vec::new(), MAX_BYTES));
    while let Some(line) = lines.next().await {
        let Ok(line) = line.inspect_err(|error| tracing::warn!("dropping an MCP server's connection: {error}")) else {
            return;
        };
        let Some(message) = message_in(&line) else { continue };
        let message = String::from_utf8_lossy(message);
        if to.write_all(well_formed(&message).as_bytes()).await.is_err() || to.write_all(b"\n").await.is_err() {
            return;
        }
    }
}

/// Noise with no line end of its own, such as a progress bar, lands in front of the next message.
fn message_in(line: &[u8]) -> Option<&[u8]> {
    let from_brace = line.get(memchr::memchr(b'{', line)?..)?;
    memchr::memmem::find(from_brace, b"\"jsonrpc\"").map(|_| from_brace)
}

/// The end of a server's stderr, which usually says why it died.
#[derive(Clone, Default)]
pub(super) struct StderrTail(Arc<Mutex<Vec<u8>>>);

impl StderrTail {
    async fn drain(self, stderr: ChildStderr) {
        let mut chunks = FramedRead::new(stderr, BytesCodec::new());
        while let Some(Ok(chunk)) = chunks.next().await {
            let mut kept = self.0.lock();
            kept.extend_from_slice(&chunk);
            let excess = kept.len().saturating_sub(LAST_WORDS_BYTES);
            kept.drain(..excess);
        }
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.0.lock()).into()
    }
}
