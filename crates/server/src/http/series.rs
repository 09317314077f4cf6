//! The routes of a series.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

use super::error::{Answer, HttpError, Sent};
use super::guard::{Asker, Host};
use super::{App, games, lobby, reply};
use crate::game::Game;
use crate::protocol::{NewGame, NewSeries, NextGame};
use crate::store::SeriesRecord;
use crate::table::TableRegistry;
use crate::{series, token};

pub(super) async fn list(
    State(App { registry, workers, .. }): State<App>,
    _: Host,
) -> Answer<Response> {
    let work = move || {
        let all = registry.services.store.all_series()?;
        reply(&Vec::from_iter(all.iter().map(|series| series.view(&[]))))
    };
    workers.run(work).await
}

pub(super) async fn of_game(
    State(App { registry, workers, .. }): State<App>,
    asker: Asker,
    Path(game): Path<String>,
) -> Answer<Response> {
    let work =
        move || reply(&registry.services.store.series_of(&game)?.map(|it| it.view(&asker.tokens)));
    workers.run(work).await
}

pub(super) async fn begin(
    State(App { registry, scorer, .. }): State<App>,
    asker: Asker,
    Path(game): Path<String>,
    Sent(new): Sent<NewSeries>,
) -> Answer<Response> {
    let work = move || {
        let (store, record) = (&registry.services.store, games::read(&registry, &game)?);
        let (standing, tokens) = (&record.standing, &asker.tokens);
        let belongs =
            !standing.seats_of(tokens).is_empty() || token::is_among(&standing.master, tokens);
        check_right(belongs || asker.is_host)?;
        if store.series_of(&game)?.is_some() {
            return Err(HttpError::plain(StatusCode::CONFLICT, "this game is in a series already"));
        }
        if standing.base.is_none() && standing.outcome.is_none() {
            return Err(HttpError::plain(
                StatusCode::CONFLICT,
                "this record of a game can never be finished",
            ));
        }
        let enrolment = series::begin(&new, &record.setup.info)?;
        let id = enrolment.series.clone();
        store.enrol(&game, enrolment)?;
        reply(&announce(&registry, &id)?.view(tokens))
    };
    scorer.run(work).await
}

pub(super) async fn next_game(
    State(App { registry, scorer, .. }): State<App>,
    asker: Asker,
    Path(id): Path<String>,
    Sent(next): Sent<NextGame>,
) -> Answer<Response> {
    let work = move || {
        let series = read(&registry, &id)?;
        check_right(series.is_open_to(&asker.tokens) || asker.is_host)?;
        let ready = series.check_is_ready_for_another();
        ready.map_err(|why| HttpError::plain(StatusCode::CONFLICT, why.to_string()))?;
        let game = set_out(&registry, &series, &next)?;
        game.save_new()?;
        // If the table cannot be opened now, the first guest tries again.
        _ = registry.wake(&game.id);
        reply(&announce(&registry, &id)?.view(&asker.tokens))
    };
    scorer.run(work).await
}

/// The next game, with the timing of the last, and its rules too if it is of the same scenario.
fn set_out(registry: &TableRegistry, series: &SeriesRecord, next: &NextGame) -> Answer<Game> {
    let last = series.game_ids().next_back().map(|id| games::read(registry, id)).transpose()?;
    let setup = last.as_ref().map(|last| &last.setup);
    let (texts, settings) = match setup.filter(|setup| setup.info.name == next.scenario) {
        Some(setup) => (setup.texts(&registry.services.catalogue), setup.settings.clone()),
        None => (lobby::texts(&registry.services.catalogue, &next.scenario)?, Vec::new()),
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
    let mut game = Game::begin(Arc::clone(&registry.services), &texts, new)?;
    let fixture = series::fixture(&game.setup.info, &next.seats)?;
    game.enrol(series.followed_by(fixture));
    game.standing.trust(&series.earlier_tokens(&next.seats));
    Ok(game)
}

pub(super) async fn delete(
    State(App { registry, scorer, .. }): State<App>,
    _: Host,
    Path(id): Path<String>,
) -> Answer<Response> {
    let work = move || {
        let series = registry.services.store.series(&id);
        registry.services.store.delete_series(&id)?;
        series.iter().flatten().for_each(|series| registry.tell_of_series(series));
        Ok(StatusCode::NO_CONTENT.into_response())
    };
    scorer.run(work).await
}

fn check_right(allowed: bool) -> Answer<()> {
    let why = "only the players, their game master or the host can do that";
    allowed.then_some(()).ok_or_else(|| HttpError::plain(StatusCode::FORBIDDEN, why))
}

fn read(registry: &TableRegistry, id: &str) -> Answer<SeriesRecord> {
    let missing = || HttpError::plain(StatusCode::NOT_FOUND, "there is no such series here");
    registry.services.store.series(id)?.ok_or_else(missing)
}

/// Reads a series that has changed, and tells its tables.
fn announce(registry: &TableRegistry, id: &str) -> Answer<SeriesRecord> {
    let series = read(registry, id)?;
    registry.tell_of_series(&series);
    Ok(series)
}
