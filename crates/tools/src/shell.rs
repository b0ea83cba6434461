//! Shell commands, behind the `run` grant.

use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::process::Command;
use tokio::time::{sleep, timeout};
use ts_rs::TS;
use yao_types::{Error, Grant, Permissions, Result, ToolOutput};

use crate::body::MAX_BYTES;
use crate::child::{Pipes, ProcessGroup};

const DEFAULT_TIMEOUT_MS: u64 = 30_000;
const DEFAULT_MAX_CHARS: usize = 8_000;

/// How long to keep reading once the command has ended. Only a process that left the group holds a pipe that long.
const LAST_OUTPUT: Duration = Duration::from_millis(500);

/// What the shell skips around a command.
const BLANKS: [char; 3] = [' ', '\t', '\n'];

/// Whatever could start a second program or redirect the first one.
const SHELL_SYNTAX: [char; 9] = [';', '&', '|', '$', '>', '<', '`', '\n', '\r'];

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct ShellRequest {
    pub command: String,
    pub timeout_ms: Option<u64>,
    /// Relative to the app's folder.
    pub cwd: Option<PathBuf>,
    pub max_chars: Option<usize>,
    /// The tool's own list of programs, which can only narrow the grant.
    pub allow: Option<Vec<String>>,
}

/// The command sees `PATH` and `env`, and nothing else of the host's environment.
pub async fn shell(
    root: &Path,
    grant: &Grant,
    env: Vec<(String, String)>,
    request: ShellRequest,
) -> Result<ToolOutput> {
    if let Some(refusal) = shell_refusal(grant, &request) {
        return refusal;
    }
    let directory = root.join(request.cwd.unwrap_or_default());
    let mut command = Command::new("/bin/sh");
    command.args(["-c", "--", &request.command]).current_dir(&directory);
    command.env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path))).envs(env);
    let max_chars = request.max_chars.unwrap_or(DEFAULT_MAX_CHARS);
    let finished = run(&mut command, request.timeout_ms.unwrap_or(DEFAULT_TIMEOUT_MS), max_chars).await;
    let finished = finished.map_err(|error| Error::tool(format!("cannot run a command in {directory:?}: {error}")))?;
    Ok(finished.report(max_chars))
}

/// What the request would come to without running, if its own list or the grant does not allow it.
pub fn shell_refusal(grant: &Grant, ShellRequest { command, allow, .. }: &ShellRequest) -> Option<Result<ToolOutput>> {
    match allow.as_deref().and_then(|allowed| outside_allow_list(command, allowed)) {
        Some(refusal) => Some(Ok(ToolOutput::failure(refusal))),
        None => check_grant(command, grant).err().map(Err),
    }
}

/// The first word, split as the shell splits it.
fn program(command: &str) -> &str {
    command.trim_matches(BLANKS).split([' ', '\t']).next().unwrap_or_default()
}

fn has_shell_syntax(command: &str) -> bool {
    command.trim_matches(BLANKS).contains(SHELL_SYNTAX)
}

fn outside_allow_list(command: &str, allowed: &[String]) -> Option<String> {
    if has_shell_syntax(command) {
        return Some("Refused: run one program at a time, with no line break and none of ; & | $ > < `".to_owned());
    }
    let program = program(command);
    let is_listed = allowed.iter().any(|name| name == program);
    (!is_listed).then(|| format!("Refused: {program:?} is not an allowed program (allowed: {})", allowed.join(", ")))
}

fn check_grant(command: &str, grant: &Grant) -> Result<()> {
    if !grant.is_all() && has_shell_syntax(command) {
        return Err(Error::forbidden(
            "no run access to shell syntax (a line break or any of ; & | $ > < `): \
             to allow it, add \"permissions\": { \"run\": true } to package.yao",
        ));
    }
    let program = program(command);
    if grant.allows(program) { Ok(()) } else { Err(Permissions::refusal("run", program)) }
}

struct Finished {
    stdout: String,
    stderr: String,
    ending: Ending,
}

enum Ending {
    Exited(ExitStatus),
    TimedOut { after_ms: u64 },
}

async fn run(command: &mut Command, timeout_ms: u64, max_chars: usize) -> std::io::Result<Finished> {
    let (mut group, Pipes { stdin, stdout, stderr }) = ProcessGroup::spawn(command)?;
    drop(stdin);
    // One character more than will be shown, to tell that there was more.
    let keep = max_chars.saturating_add(1).saturating_mul(char::MAX_LEN_UTF8).min(MAX_BYTES);
    let (mut out, mut err) = (Vec::new(), Vec::new());
    let ending = {
        let mut reading = std::pin::pin!(futures::future::maybe_done(async {
            tokio::join!(capture(stdout, &mut out, keep), capture(stderr, &mut err, keep));
        }));
        let ending = tokio::select! {
            status = group.wait() => Ending::Exited(status?),
            () = sleep(Duration::from_millis(timeout_ms)) => Ending::TimedOut { after_ms: timeout_ms },
            never = async { reading.as_mut().await; std::future::pending().await } => never,
        };
        drop(group);
        let _ = timeout(LAST_OUTPUT, reading).await;
        ending
    };
    Ok(Finished { stdout: String::from_utf8_lossy(&out).into(), stderr: String::from_utf8_lossy(&err).into(), ending })
}

/// Keeps the start of `pipe`, and reads the rest so that the command never blocks on it.
async fn capture(pipe: impl AsyncRead + Unpin, into: &mut Vec<u8>, keep: usize) {
    let mut start = pipe.take(keep as u64);
    let _ = start.read_to_end(into).await;
    let _ = tokio::io::copy(&mut start.into_inner(), &mut tokio::io::sink()).await;
}

impl Finished {
    /// A quiet success is its stdout alone. Anything else is labelled, and the ending is never cut off.
    fn report(self, max_chars: usize) -> ToolOutput {
        let failure = match self.ending {
            Ending::Exited(status) if status.success() => None,
            Ending::Exited(status) => Some(match status.signal() {
                Some(signal) => format!("[killed by signal {signal}]"),
                None => format!("[exit code {}]", status.code().unwrap_or(-1)),
            }),
            Ending::TimedOut { after_ms } => Some(format!("[timed out after {after_ms} ms]")),
        };
        let is_error = failure.is_some();
        // Each stream may use half of the room, and whatever the other leaves.
        let out_chars = self.stdout.chars().count().min(max_chars - self.stderr.chars().count().min(max_chars / 2));
        let stdout = (!self.stdout.is_empty()).then(|| cut(self.stdout, out_chars));
        let stderr =
            (!self.stderr.is_empty()).then(|| format!("[stderr]\n{}", cut(self.stderr, max_chars - out_chars)));

        let mut text = String::new();
        for section in [stdout, stderr, failure].into_iter().flatten() {
            if !text.is_empty() && !text.ends_with('\n') {
                text.push('\n');
            }
            text += &section;
        }
        if text.is_empty() {
            text += "[no output]";
        }
        ToolOutput { value: text.as_str().into(), text, is_error, images: Vec::new() }
    }
}

fn cut(mut text: String, max_chars: usize) -> String {
    if let Some((end, _)) = text.char_indices().nth(max_chars) {
        text.replace_range(end.., "\n[output truncated]");
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    async fn check(command: &str, max_chars: usize) -> (String, bool) {
        let request = ShellRequest { command: command.to_owned(), max_chars: Some(max_chars), ..Default::default() };
        let output = shell(&std::env::temp_dir(), &Grant::All(true), Vec::new(), request).await.unwrap();
        (output.text, output.is_error)
    }

    #[tokio::test]
    async fn both_streams_and_the_exit_code_are_reported() {
        assert_eq!(check("echo hi", 99).await, ("hi\n".into(), false));
        assert_eq!(check("true", 99).await, ("[no output]".into(), false));
        assert_eq!(check("printf a; printf b >&2; exit 3", 99).await, ("a\n[stderr]\nb\n[exit code 3]".into(), true));
    }

    #[tokio::test]
    async fn long_output_is_cut_between_characters_and_keeps_the_other_stream() {
        let expected = "ééé\n[output truncated]\n[stderr]\nb\n[exit code 1]";
        assert_eq!(check("yes éééé | head -c 300000; printf b >&2; exit 1", 4).await, (expected.into(), true));
    }

    #[tokio::test]
    async fn neither_a_background_job_nor_stdin_keeps_a_command_waiting() {
        assert_eq!(check("sleep 600 & cat; echo done", 99).await, ("done\n".into(), false));
    }

    #[test]
    fn a_list_of_programs_allows_no_second_command() {
        let grant = Grant::Listed(vec!["echo".to_owned()]);
        assert_eq!(check_grant("  echo 'a (b)'\n", &grant), Ok(()));
        for command in
            ["ls", "echo a; ls", "echo a\nls", "echo $(ls)", "echo `ls`", "echo > x", "A=1 echo", "./echo", ""]
        {
            assert!(check_grant(command, &grant).is_err(), "{command}");
        }
    }
}
