//! `sandtable serve`

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};

use clap::Args;
use sandtable_server::{Catalogue, Config, Server};
use sandtable_text::Diagnostic;

use crate::failure::Done;
use crate::library::BuiltIn;
use crate::output::{Out, remark};
use crate::scenario::{self, built_in_sources, folder_sources};

/// The year of the Alamo.
const PORT: u16 = 1836;

#[derive(Args)]
#[command(after_help = "\
Examples:
  sandtable serve
  sandtable serve --listen 0.0.0.0
  sandtable serve my-alamo")]
pub(crate) struct Serve {
    /// Scenarios of your own, to offer beside those that are built in
    #[arg(value_name = "FOLDER")]
    folders: Vec<PathBuf>,
    /// An address, a port, or both. 0.0.0.0 lets in other machines on your network
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:1836", value_parser = address)]
    listen: SocketAddr,
    /// Keep games in this folder [default: Sandtable's among your applications' data]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// The address that others reach this machine by, for links: http://laptop.local:1836
    #[arg(long, value_name = "URL")]
    origin: Option<String>,
}

fn address(text: &str) -> Result<SocketAddr, &'static str> {
    let text = text.trim().replacen("localhost", "127.0.0.1", 1);
    let port = text.trim_start_matches(':').parse().map(|port| (Ipv4Addr::LOCALHOST, port).into());
    let ip = || text.trim_matches(['[', ']']).parse().map(|ip: IpAddr| (ip, PORT).into());
    let address = text.parse().or_else(|_| ip()).or(port);
    address.map_err(|_| "give an address in figures, a port, or both, such as 0.0.0.0:1836")
}

impl Serve {
    pub(crate) fn run(self, out: Out) -> Done {
        let data = self.data.or_else(Config::usual_data).ok_or_else(|| {
            Diagnostic::new("there is no home folder to keep games in")
                .help("name one with `--data`")
        })?;
        let (listen, origin, catalogue) = (self.listen, self.origin, catalogue(&self.folders)?);
        let server = Server::start(Config { listen, data: data.clone(), catalogue, origin })?;
        if let Some(news) = server.rescue() {
            remark(format!("warning: {}", news.message()));
            news.advice().iter().for_each(|line| remark(format!("  {line}")));
        }
        // The games must go on even if nobody is reading.
        _ = announce(out, &server, &data);
        if let Some(why) = Server::missing_client() {
            remark(format!("warning: {why}"));
        }
        server.wait_for_interrupt();
        Ok(())
    }
}

fn announce(out: Out, server: &Server, data: &Path) -> io::Result<()> {
    writeln!(out, "Sandtable is ready. Open {}", server.url())?;
    match server.shared_origin() {
        Some(origin) => writeln!(
            out,
            "Players join by the links that the lobby gives you. To start games from another \
             machine, use the host's key:\n  {origin}/#key={}",
            server.key()
        )?,
        None => writeln!(out, "Only this machine can join. To let others in: --listen 0.0.0.0")?,
    }
    writeln!(out, "Games are saved as they go, in {}. Ctrl-C stops the server.", data.display())?;
    out.flush()
}

/// A user's scenario must load now, though he may go on editing it while the server runs.
fn catalogue(folders: &[PathBuf]) -> Result<Catalogue, Diagnostic> {
    let mut catalogue = Catalogue::default();
    for item in BuiltIn::all() {
        match item {
            BuiltIn::Scenario(it) => catalogue.add_built_in(item.name(), built_in_sources(it)?),
            BuiltIn::System(_) => catalogue.add_system(item.name(), item.dice()?),
        }
    }
    for path in folders {
        let folder = scenario::folder_of(path).ok_or_else(|| {
            Diagnostic::new(format!("there is no folder {}", path.display())).help(
                "`sandtable new` makes a scenario's folder; those built in are always offered",
            )
        })?;
        folder_sources(&folder)?.load(&[])?;
        catalogue.add_users(&name_of(&folder), move || folder_sources(&folder));
    }
    Ok(catalogue)
}

fn name_of(folder: &Path) -> String {
    let whole = Path::new(".").join(folder).canonicalize().unwrap_or_else(|_| folder.to_owned());
    whole.file_name().map_or("scenario".into(), |name| name.to_string_lossy().into_owned())
}
