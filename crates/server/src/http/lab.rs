//! The odds lab's routes.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use axum::extract::{Request, State};
use axum::http::header::ACCEPT;
use axum::response::IntoResponse;
use sandtable_text::Source;

use super::error::{Answer, HttpError, Sent, read_body};
use super::{App, MESSAGE_MB, reply};
use crate::lab;
use crate::protocol::{ChartQuery, CheckQuery, OpenedText, SolveQuery};

pub(super) async fn library(State(app): State<App>) -> Answer {
    app.workers.run(move || reply(&lab::library(&app.services.catalogue))).await
}

/// A file's bytes as text, so that the browser reads a file exactly as the command line does.
pub(super) async fn text(State(app): State<App>, request: Request) -> Answer {
    let wants_json = request.headers().get(ACCEPT).is_some_and(|it| it == "application/json");
    let bytes = read_body(request, MESSAGE_MB).await?;
    let work = move || {
        let source = Source::from_bytes("that file", &bytes)?;
        let opened = OpenedText { text: source.text().to_owned(), note: source.encoding_note() };
        if wants_json { reply(&opened) } else { Ok(opened.text.into_response()) }
    };
    app.workers.run(work).await
}

pub(super) async fn check(State(app): State<App>, Sent(query): Sent<CheckQuery>) -> Answer {
    let work = move || {
        let checked = lab::check(&app.services.catalogue, &query);
        reply(&checked.map_err(|error| HttpError::in_text(&error, &query.text))?)
    };
    app.workers.run(work).await
}

pub(super) async fn chart(State(app): State<App>, Sent(query): Sent<ChartQuery>) -> Answer {
    app.workers.run(move || reply(&lab::chart(query)?)).await
}

pub(super) async fn solve(State(app): State<App>, Sent(query): Sent<SolveQuery>) -> Answer {
    let cancel = CancelOnDrop::default();
    let flag = cancel.flag();
    let work = move || {
        let solved = lab::solve(&app.services.catalogue, &query, flag);
        reply(&solved.map_err(|error| HttpError::in_text(&error, &query.text))?)
    };
    app.solvers.run(work).await
}

/// When a browser abandons a request, its handler is dropped, and this with it.
#[derive(Default)]
pub(super) struct CancelOnDrop(Arc<AtomicBool>);

impl CancelOnDrop {
    pub(super) fn flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.0)
    }
}

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}
