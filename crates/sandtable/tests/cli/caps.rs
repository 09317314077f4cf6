//! Runs the binary with caps on its memory and on its time on a processor, which unlike a clock's
//! does not depend on how busy the machine is.

use std::process::Command;

#[derive(Clone, Copy)]
pub(crate) struct Caps {
    /// All that it can write to, whether or not it does: 64 MB is the command's own stack.
    pub(crate) megabytes: u32,
    pub(crate) seconds: u32,
}

impl Caps {
    /// A process that passes a cap is ended by a signal, and so has no exit status.
    pub(crate) fn sandtable(self) -> Command {
        let (kilobytes, seconds) = (self.megabytes * 1024, self.seconds);
        let script =
            format!("ulimit -c 0 && ulimit -d {kilobytes} && ulimit -t {seconds} && exec \"$@\"");
        let mut command = Command::new("sh");
        command.args(["-c", &script, "sh", env!("CARGO_BIN_EXE_sandtable")]);
        // Each thread's stack counts, so there must be as many on every machine.
        command.env("TOKIO_WORKER_THREADS", "2").env("RUST_BACKTRACE", "0");
        command
    }
}
