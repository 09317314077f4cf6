//! The odds lab's routes.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use axum::extract::State;
use axum::response::Response;

use super::error::{Answer, HttpError, Sent};
use super::{App, reply};
use crate::lab;
use crate::protocol::{CheckQuery, SolveQuery};

pub(super) async fn library(State(App { hall, chores, .. }): State<App>) -> Answer<Response> {
    chores.run(move || reply(&lab::library(&hall.venue.shelf))).await
}

pub(super) async fn check(
    State(app): State<App>,
    Sent(query): Sent<CheckQuery>,
) -> Answer<Response> {
    let work = move || {
        reply(&lab::check(&query).map_err(|error| HttpError::in_text(&error, &query.text))?)
    };
    app.chores.run(work).await
}

pub(super) async fn solve(
    State(app): State<App>,
    Sent(query): Sent<SolveQuery>,
) -> Answer<Response> {
    let cancel = CancelOnDrop::default();
    let flag = cancel.flag();
    let work = move || {
        reply(&lab::solve(&query, flag).map_err(|error| HttpError::in_text(&error, &query.text))?)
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
