//! The table in the browser: HTTP and WebSocket, saved games and the two labs. It names no game.
//!
//! ```no_run
//! use sandtable_server::{Catalogue, Config, Server};
//!
//! let (listen, catalogue) = ("127.0.0.1:1836".parse()?, Catalogue::default());
//! let server = Server::start(Config { listen, data: "games".into(), catalogue, origin: None })?;
//! println!("{}", server.url());
//! server.wait_for_interrupt();
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! `http` takes requests and `table` runs each open game on a thread of its own. `game` holds what
//! an order or a game master does, `picture` what each audience sees of it, and `store` keeps it.

mod address;
mod catalogue;
mod describe;
mod game;
mod http;
mod lab;
mod picture;
mod playtest;
pub mod protocol;
mod series;
mod store;
mod table;
mod token;
mod workshop;

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;

use axum::serve::ListenerExt;
use etcetera::BaseStrategy;
use sandtable_text::Diagnostic;
use tokio::runtime::{self, Runtime};

use crate::game::Services;
use crate::store::Store;
use crate::table::TableRegistry;
pub use catalogue::{Catalogue, ScenarioTexts};
#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub use table::rig;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Room for the most deeply nested roll that the dice language admits.
const STACK_BYTES: usize = 64 << 20;

/// How a server is to run.
pub struct Config {
    /// Where it listens. Port 0 is any that is free.
    pub listen: SocketAddr,
    /// The folder that games are kept in.
    pub data: PathBuf,
    /// What it offers.
    pub catalogue: Catalogue,
    /// The address that other people reach it by, if that is a name: `http://laptop.local:1836`.
    pub origin: Option<String>,
}

impl Config {
    /// Sandtable's folder among the user's data, if the user has a home.
    pub fn usual_data() -> Option<PathBuf> {
        Some(etcetera::base_strategy::choose_native_strategy().ok()?.data_dir().join("sandtable"))
    }
}

/// A running server. Dropping it stops it.
pub struct Server {
    address: SocketAddr,
    shared: bool,
    registry: Arc<TableRegistry>,
    runtime: Option<Runtime>,
}

impl Server {
    /// Opens the saved games, and begins to listen.
    pub fn start(
        Config { listen, data, mut catalogue, origin }: Config,
    ) -> Result<Self, Diagnostic> {
        let origin = origin.as_deref().map(address::check_origin).transpose()?;
        let cannot = |error: io::Error| {
            Diagnostic::new(format!("Sandtable cannot listen on {listen}: {error}"))
                .help("choose another address or port with `--listen`")
        };
        let store = Store::open(&data)?;
        let listener = TcpListener::bind(listen).map_err(cannot)?;
        let bound = listener.local_addr().map_err(cannot)?;
        let shared = origin.is_some() || !bound.ip().is_loopback();
        let origin = origin.unwrap_or_else(|| format!("http://{}", address::public(bound)));
        catalogue.workshop = Some(sandtable_workshop::Folders(data.join("scenarios")));
        let runs = playtest::Runs::open(data.join("playtests"));
        let registry = TableRegistry::new(Services { store, catalogue, origin });
        let runtime =
            serve(listener, http::router(Arc::clone(&registry), runs, shared)).map_err(cannot)?;
        Ok(Self { address: address::local(bound), shared, registry, runtime: Some(runtime) })
    }

    /// Where a browser on this machine finds it.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The lobby's address on this machine, with the host's key if it is needed even here.
    pub fn url(&self) -> String {
        match self.address.ip().is_loopback() {
            true => format!("http://{}/", self.address),
            false => format!("http://{}/#key={}", self.address, self.key()),
        }
    }

    /// What links for other machines begin with, if any other can reach it.
    pub fn shared_origin(&self) -> Option<&str> {
        self.shared.then_some(&self.registry.services.origin)
    }

    /// The host's key, for creating and listing games from another machine.
    pub fn key(&self) -> &str {
        &self.registry.services.store.key
    }

    /// What became of the saved games, if they were found damaged at the start.
    pub fn rescue(&self) -> Option<&Diagnostic> {
        self.registry.services.store.rescue.as_ref()
    }

    /// Why there is nothing for a browser to show, if that is so.
    pub fn missing_client() -> Option<&'static str> {
        (!http::assets::has_client()).then_some(http::assets::NO_CLIENT)
    }

    /// Serves until the user presses Ctrl-C, or the system asks it to stop.
    pub fn wait_for_interrupt(self) {
        let interrupted = async {
            tokio::select! {
                Ok(()) = tokio::signal::ctrl_c() => {}
                Some(()) = shutdown() => {}
                else => std::future::pending().await,
            }
        };
        self.runtime.as_ref().inspect(|runtime| runtime.block_on(interrupted));
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.runtime = None;
        self.registry.close();
    }
}

/// Waits for SIGTERM, where there is one. A hang-up is left alone, or `nohup` would not work.
async fn shutdown() -> Option<()> {
    #[cfg(unix)]
    {
        use tokio::signal::unix::{SignalKind, signal};
        signal(SignalKind::terminate()).ok()?.recv().await
    }
    #[cfg(not(unix))]
    None
}

fn serve(listener: TcpListener, router: axum::Router) -> io::Result<Runtime> {
    let mut runtime = runtime::Builder::new_multi_thread();
    let runtime = runtime.worker_threads(2).thread_stack_size(STACK_BYTES).enable_all().build()?;
    listener.set_nonblocking(true)?;
    let inside = runtime.enter();
    // An update and its acknowledgement are small and come together: neither may wait for the other.
    let listener =
        tokio::net::TcpListener::from_std(listener)?.tap_io(|it| _ = it.set_nodelay(true));
    let routes = router.into_make_service_with_connect_info::<SocketAddr>();
    runtime.spawn(axum::serve(listener, routes).into_future());
    drop(inside);
    Ok(runtime)
}
