//! A child process that takes its own children with it.

use std::io;
use std::process::{ExitStatus, Stdio};

use rustix::process::{Pid, Signal, kill_process_group};
use tokio::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command};

/// The leader of a new process group. The whole group dies when the leader exits or this is dropped.
pub(crate) struct ProcessGroup {
    leader: Child,
    /// `None` once the group is gone, because the system may then reuse the number.
    id: Option<Pid>,
}

pub(crate) struct Pipes {
    pub stdin: ChildStdin,
    pub stdout: ChildStdout,
    pub stderr: ChildStderr,
}

impl ProcessGroup {
    pub fn spawn(command: &mut Command) -> io::Result<(Self, Pipes)> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut leader = command.process_group(0).spawn()?;
        let pipes = (leader.stdin.take(), leader.stdout.take(), leader.stderr.take());
        let id = leader.id().and_then(|id| Pid::from_raw(id.try_into().ok()?));
        let group = Self { leader, id };
        match pipes {
            (Some(stdin), Some(stdout), Some(stderr)) => Ok((group, Pipes { stdin, stdout, stderr })),
            _ => Err(io::Error::other("the child has no pipes")),
        }
    }

    /// Waits for the leader, then kills what it left behind, which would keep the pipes open.
    pub async fn wait(&mut self) -> io::Result<ExitStatus> {
        let status = self.leader.wait().await;
        self.signal(Signal::KILL);
        self.id = None;
        status
    }

    pub fn signal(&self, signal: Signal) {
        if let Some(id) = self.id {
            // This fails only when nobody is left to signal.
            let _ = kill_process_group(id, signal);
        }
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.signal(Signal::KILL);
    }
}
