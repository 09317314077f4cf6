//! The routes. Nothing slow is done on the threads that carry the sockets.

pub(crate) mod assets;
mod error;
mod games;
mod guard;
mod lab;
mod lobby;
mod playtests;
mod series;
mod socket;
mod workshop;

use std::sync::Arc;

use axum::Router;
use axum::http::{StatusCode, header};
use axum::middleware::{from_fn_with_state, map_response};
use axum::response::IntoResponse;
use axum::routing::{delete, get, post};
use serde::Serialize;
use tokio::sync::Semaphore;
use tower_http::compression::CompressionLayer;

use crate::game::Services;
use crate::playtest::Runs;
use crate::store::json;
use crate::table::TableRegistry;
use error::{Answer, HttpError};

/// The largest message or body, but for an imported game.
const MESSAGE_MB: usize = 1;

/// How many loads, replays and checks may run at once.
const WORKERS: usize = 4;

#[derive(Clone)]
struct App {
    registry: Arc<TableRegistry>,
    services: Arc<Services>,
    /// Whether other machines can reach the server.
    shared: bool,
    workers: Workers,
    solvers: Workers,
    /// One thread for whatever may add to a series, so that two players who ask at once for its
    /// next game get one.
    scorer: Workers,
    runs: Arc<Runs>,
}

pub(crate) fn router(registry: Arc<TableRegistry>, runs: Runs, shared: bool) -> Router {
    // Two at least, so that one long question does not stop everyone else's charts.
    let solvers = std::thread::available_parallelism().map_or(2, |cores| cores.get() / 2);
    let [workers, solvers, scorer] = [WORKERS, solvers.clamp(2, 4), 1].map(Workers::of);
    let (services, runs) = (Arc::clone(&registry.services), Arc::new(runs));
    let app = App { registry, services, shared, workers, solvers, scorer, runs };
    Router::new()
        .route("/api/server", get(lobby::server))
        .route("/api/scenarios", get(lobby::scenarios))
        .route("/api/scenarios/{name}", post(lobby::scenario))
        .route("/api/scenarios/{name}/files", get(lobby::files).post(lobby::files_with_changes))
        .route("/api/scenarios/{name}/sheet", post(lobby::sheet))
        .route("/api/qr", post(lobby::qr))
        .route("/api/games", get(games::list).post(games::create))
        .route("/api/import", post(games::import))
        .route("/api/games/{id}", delete(games::delete))
        .route("/api/games/{id}/socket", get(socket::upgrade))
        .route("/api/games/{id}/replay", get(games::replay))
        .route("/api/games/{id}/photo", get(games::photo))
        .route("/api/games/{id}/export", get(games::export))
        .route("/api/games/{id}/series", get(series::of_game).post(series::begin))
        .route("/api/series", get(series::list))
        .route("/api/series/{id}", delete(series::delete))
        .route("/api/series/{id}/games", post(series::next_game))
        .route("/api/text", post(lab::text))
        .route("/api/lab/library", get(lab::library))
        .route("/api/lab/check", post(lab::check))
        .route("/api/lab/solve", post(lab::solve))
        .route("/api/lab/chart", post(lab::chart))
        .merge(playtests::routes())
        .merge(workshop::routes())
        .fallback(assets::serve)
        .layer(map_response(error::as_problem))
        .layer(CompressionLayer::new())
        .layer(from_fn_with_state(app.clone(), guard::guard))
        .with_state(app)
}

/// A few threads' worth of slow work.
#[derive(Clone)]
struct Workers(Arc<Semaphore>);

impl Workers {
    fn of(threads: usize) -> Self {
        Self(Arc::new(Semaphore::new(threads)))
    }

    /// Waits its turn, and does the work on a thread that may block.
    async fn run(&self, work: impl FnOnce() -> Answer + Send + 'static) -> Answer {
        let turn = Arc::clone(&self.0).acquire_owned().await;
        let done = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            work()
        });
        done.await.unwrap_or_else(|_| {
            let message = "Sandtable broke down, through no fault of yours";
            Err(HttpError::plain(StatusCode::INTERNAL_SERVER_ERROR, message))
        })
    }
}

fn reply(value: &impl Serialize) -> Answer {
    Ok(([(header::CONTENT_TYPE, "application/json")], json(value)).into_response())
}
