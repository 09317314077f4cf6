//! The real `sandtable serve`, on a loopback port.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use crate::client::Site;

pub(crate) fn sandtable() -> Command {
    Command::new(env!("CARGO_BIN_EXE_sandtable"))
}

/// Dropping it kills the process, with no chance to tidy up.
pub(crate) struct Served {
    pub(crate) child: Child,
    pub(crate) site: Site,
    /// What it printed as it began.
    pub(crate) said: String,
}

impl Served {
    pub(crate) fn start(data: &Path, words: &[&str]) -> Self {
        Self::start_by(sandtable(), data, words)
    }

    /// `command` is the binary, or something that becomes it.
    pub(crate) fn start_by(mut command: Command, data: &Path, words: &[&str]) -> Self {
        command.args(["serve", "--listen", "127.0.0.1:0", "--data"]).arg(data).args(words);
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let (mut out, mut said) = (BufReader::new(child.stdout.take().unwrap()), String::new());
        while !said.contains("Ctrl-C") {
            assert_ne!(out.read_line(&mut said).unwrap(), 0, "the server did not start");
        }
        let address = said.split("http://").nth(1).and_then(|rest| rest.split('/').next());
        Self { site: Site(address.unwrap().parse().unwrap()), child, said }
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
