//! The routes of a series.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::IntoResponse;

use super::error::{Answer, HttpError, Sent};
use super::guard::{Asker, Host};
use super::{App, games, lobby, reply};
use crate::game::{Game, Services};
use crate::protocol::{NewGame, NewSeries, NextGame};
use crate::store::SeriesRecord;
use crate::table::TableRegistry;
use crate::{series, token};

pub(super) async fn list(State(app): State<App>, _: Host) -> Answer {
    let work = move || {
        let all = app.services.store.all_series()?;
        reply(&Vec::from_iter(all.iter().map(|series| series.view(&[]))))
    };
    app.workers.run(work).await
}

pub(super) async fn of_game(
    State(app): State<App>,
    asker: Asker,
    Path(id): Path<String>,
) -> Answer {
    let work = move || reply(&app.services.store.series_of(&id)?.map(|it| it.view(&asker.tokens)));
    app.workers.run(work).await
}

pub(super) async fn begin(
    State(app): State<App>,
    asker: Asker,
    Path(game): Path<String>,
    Sent(new): Sent<NewSeries>,
) -> Answer {
    let work = move || {
        let (store, record) = (&app.services.store, games::read(&app.services, &game)?);
        let (standing, tokens) = (&record.standing, &asker.tokens);
        let belongs =
            !standing.seats_of(tokens).is_empty() || token::is_among(&standing.master, tokens);
        check_right(belongs || asker.is_host)?;
        if store.series_of(&game)?.is_some() {
            return Err(HttpError::plain(StatusCode::CONFLICT, "this game is in a series already"));
        }
        if standing.base.is_none() && standing.outcome.is_none() {
            let message = "this record of a game can never be finished";
            return Err(HttpError::plain(StatusCode::CONFLICT, message));
        }
        let enrolment = series::begin(&new, &record.setup.info)?;
        let id = enrolment.series.clone();
        store.enrol(&game, enrolment)?;
        reply(&announce(&app.registry, &id)?.view(tokens))
    };
    app.scorer.run(work).await
}

pub(super) async fn next_game(
    State(app): State<App>,
    asker: Asker,
    Path(id): Path<String>,
    Sent(next): Sent<NextGame>,
) -> Answer {
    let work = move || {
        let series = read(&app.services, &id)?;
        check_right(series.is_open_to(&asker.tokens) || asker.is_host)?;
        let ready = series.check_is_ready_for_another();
        ready.map_err(|why| HttpError::plain(StatusCode::CONFLICT, why.to_string()))?;
        app.registry.add(&set_out(&app.services, &series, &next)?)?;
        reply(&announce(&app.registry, &id)?.view(&asker.tokens))
    };
    app.scorer.run(work).await
}

/// The next game, with the timing of the last, and its rules too if it is of the same scenario.
fn set_out(services: &Arc<Services>, series: &SeriesRecord, next: &NextGame) -> Answer<Game> {
    let last = series.game_ids().next_back().map(|id| games::read(services, id)).transpose()?;
    let setup = last.as_ref().map(|last| &last.setup);
    let (texts, settings) = match setup.filter(|setup| setup.info.name == next.scenario) {
        Some(setup) => (setup.texts(&services.catalogue), setup.settings.clone()),
        None => (lobby::texts(&services.catalogue, &next.scenario, None)?, Vec::new()),
    };
    let new = NewGame {
        scenario: next.scenario.clone(),
        settings,
        edits: None,
        seats: next.seats.iter().map(|&player| series.holder(player)).collect(),
        timing: last.map(|last| last.standing.timing),
        paused: None,
        seed: None,
        real_dice: series.real_dice(&next.seats),
        series: None,
    };
    let mut game = Game::begin(Arc::clone(services), &texts, new)?;
    let fixture = series::fixture(&game.setup.info, &next.seats)?;
    game.enrol(series.followed_by(fixture));
    game.standing.trust(&series.earlier_tokens(&next.seats));
    Ok(game)
}

pub(super) async fn delete(State(app): State<App>, _: Host, Path(id): Path<String>) -> Answer {
    let work = move || {
        let series = app.services.store.series(&id);
        app.services.store.delete_series(&id)?;
        series.iter().flatten().for_each(|series| app.registry.tell_of_series(series));
        Ok(StatusCode::NO_CONTENT.into_response())
    };
    app.scorer.run(work).await
}

fn check_right(allowed: bool) -> Answer<()> {
    let why = "only the players, their game master or the host can do that";
    allowed.then_some(()).ok_or_else(|| HttpError::plain(StatusCode::FORBIDDEN, why))
}

fn read(services: &Services, id: &str) -> Answer<SeriesRecord> {
    services.store.series(id)?.ok_or_else(|| HttpError::missing("there is no such series here"))
}

/// Reads a series that has changed, and tells its tables.
fn announce(registry: &TableRegistry, id: &str) -> Answer<SeriesRecord> {
    let series = read(&registry.services, id)?;
    registry.tell_of_series(&series);
    Ok(series)
}
