//! The playtest lab's routes, which are all the host's.

use std::sync::Arc;

use axum::Router;
use axum::extract::{FromRequestParts, Path, State};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use serde::Deserialize;

use super::error::{Answer, HttpError, Sent};
use super::guard::Host;
use super::lab::CancelOnDrop;
use super::{App, lobby, reply};
use crate::playtest::{self, Reports, Run, RunRequest};
use crate::protocol::NewRun;

pub(super) fn routes() -> Router<App> {
    Router::new()
        .route("/api/playtests", get(list).post(start))
        .route("/api/playtests/{id}", get(entry))
        .route("/api/playtests/{id}/cancel", post(cancel))
        .route("/api/playtests/{id}/edits", get(edits))
        .route("/api/playtests/{id}/page", get(page))
        .route("/api/playtests/{id}/report", get(report))
        .route("/api/playtests/{id}/results", get(results))
        .route("/api/playtests/{id}/batches/{batch}/games/{game}", get(game))
}

/// The run that the path names, for the host alone.
struct Named(Arc<Run>);

impl FromRequestParts<App> for Named {
    type Rejection = HttpError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Answer<Self> {
        #[derive(Deserialize)]
        struct Id {
            id: String,
        }
        Host::from_request_parts(parts, app).await?;
        let path = Path::<Id>::from_request_parts(parts, app).await.ok();
        path.and_then(|path| app.runs.find(&path.id)).map(Self).ok_or_else(|| {
            let error = sandtable_text::Diagnostic::new("there is no such run here")
                .help("only the last few runs are kept");
            HttpError::new(StatusCode::NOT_FOUND, &error)
        })
    }
}

impl Named {
    fn reports(&self) -> Answer<&Reports> {
        self.0.reports().ok_or_else(|| HttpError::missing("this run has no report"))
    }
}

async fn list(State(app): State<App>, _: Host) -> Answer {
    reply(&app.runs.list())
}

async fn start(State(app): State<App>, _: Host, Sent(new): Sent<NewRun>) -> Answer {
    let turn = app.runs.take_turn().ok_or_else(|| {
        let message = "another run is under way: wait for it, or cancel it";
        HttpError::plain(StatusCode::CONFLICT, message)
    })?;
    let work = move || {
        let catalogue = &app.services.catalogue;
        let texts = lobby::texts(catalogue, &new.scenario, None)?;
        let baseline = new.against.map(|version| {
            let folder = catalogue
                .folder(&new.scenario)
                .ok_or_else(|| HttpError::missing("only the workshop's scenarios have versions"))?;
            Ok::<_, HttpError>(catalogue.completed(&folder, folder.texts(Some(version))?)?)
        });
        let request = RunRequest::new(new, texts, baseline.transpose()?, catalogue);
        let edited = request.edited.clone();
        reply(&app.runs.start(request, turn).map_err(|error| HttpError::in_files(&error, &edited))?)
    };
    app.workers.run(work).await
}

async fn entry(Named(run): Named) -> Answer {
    reply(&run.entry())
}

async fn cancel(Named(run): Named) -> StatusCode {
    run.cancel();
    StatusCode::NO_CONTENT
}

async fn edits(Named(run): Named) -> Answer {
    reply(&run.request.asked.edits)
}

async fn page(run: Named) -> Answer {
    Ok(inert(&run.reports()?.page))
}

async fn report(run: Named) -> Answer {
    Ok(inert(&run.reports()?.report))
}

async fn results(run: Named) -> Answer {
    let results = run.reports()?.results.clone();
    Ok(([(header::CONTENT_TYPE, "application/json")], results).into_response())
}

/// A report holds a scenario's words. Even if one of them got out as markup, it could run nothing,
/// load nothing, and would not be of this site.
fn inert(html: &str) -> Response {
    let headers = [
        (header::CONTENT_TYPE, "text/html; charset=utf-8"),
        (header::CONTENT_SECURITY_POLICY, "sandbox; default-src 'none'; style-src 'unsafe-inline'"),
    ];
    (headers, html.to_owned()).into_response()
}

async fn game(
    State(app): State<App>,
    Named(run): Named,
    Path((_, batch, game)): Path<(String, usize, u64)>,
) -> Answer {
    let abandon = CancelOnDrop::default();
    let abandoned = abandon.flag();
    let work = move || {
        let missing = || HttpError::missing("this run has no such game");
        let series =
            run.playtest_of(&app.services.catalogue, batch, game).ok_or_else(missing)??;
        reply(&playtest::record(&run.request.asked.scenario, &series, game, &abandoned)?)
    };
    app.workers.run(work).await
}
