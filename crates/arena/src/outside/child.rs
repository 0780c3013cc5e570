//! A child process together with all that it starts: a process group, or on Windows a job.

use std::any::Any;
use std::io;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};

use process_wrap::std::{self as wrap, ChildWrapper, CommandWrap};

/// A process and its descendants. Ctrl-C misses them, and dropping this kills them all.
pub(super) struct ChildGroup(Box<dyn ChildWrapper>);

impl ChildGroup {
    /// Starts a process with pipes for its input, its output and its errors.
    pub(super) fn spawn(mut command: Command) -> io::Result<ChildGroup> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(wrap::ProcessGroup::leader());
        #[cfg(target_os = "linux")]
        command.wrap(wrap::PropagateThreadDeath::default());
        #[cfg(windows)]
        {
            const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
            command.wrap(wrap::CreationFlags(CREATE_NEW_PROCESS_GROUP));
            command.wrap(wrap::JobObject).wrap(wrap::KillOnDrop);
        }
        command.spawn().map(ChildGroup)
    }

    /// The three pipes, the first time that they are asked for.
    pub(super) fn take_pipes(&mut self) -> Option<(ChildStdin, ChildStdout, ChildStderr)> {
        Some((self.0.stdin().take()?, self.0.stdout().take()?, self.0.stderr().take()?))
    }

    /// How the first process ended, if it has, whether or not its descendants live on.
    pub(super) fn exit_status(&mut self) -> Option<ExitStatus> {
        let mut first = &mut *self.0;
        // A job has no status until all its processes have ended, so the process itself is asked.
        while cfg!(windows) && !(&*first as &dyn Any).is::<Child>() {
            first = first.inner_mut();
        }
        first.try_wait().ok().flatten()
    }
}

impl Drop for ChildGroup {
    fn drop(&mut self) {
        // The only error is that all of them have ended already.
        let _ = self.0.kill();
    }
}
