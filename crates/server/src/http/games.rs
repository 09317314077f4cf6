//! The routes that make, list, fetch and delete games.

use std::sync::Arc;

use axum::extract::{Path, Request, State};
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;

use super::error::{Answer, HttpError, Sent, read_body};
use super::guard::{Asker, Host};
use super::{App, lobby, reply};
use crate::game::{Game, Services, archive};
use crate::protocol::{Created, NewGame};
use crate::store::Record;
use crate::table::TableRegistry;

const IMPORT_MB: usize = 64;

pub(super) async fn list(State(app): State<App>, _: Host) -> Answer {
    app.workers.run(move || reply(&app.services.store.list()?)).await
}

pub(super) async fn create(State(app): State<App>, _: Host, Sent(new): Sent<NewGame>) -> Answer {
    let work = move || {
        let texts = lobby::texts(&app.services.catalogue, &new.scenario, new.edits.as_ref())?;
        let game = Game::begin(app.services, &texts, new);
        created(&app.registry, &game.map_err(|error| HttpError::in_files(&error, &texts))?)
    };
    app.workers.run(work).await
}

pub(super) async fn import(State(app): State<App>, _: Host, request: Request) -> Answer {
    let file = read_body(request, IMPORT_MB).await?;
    app.scorer.run(move || created(&app.registry, &archive::import(app.services, &file)?)).await
}

fn created(registry: &Arc<TableRegistry>, game: &Game) -> Answer {
    registry.add(game)?;
    reply(&Created { id: game.id.clone(), links: game.links(), playable: game.play().is_ok() })
}

pub(super) async fn delete(State(app): State<App>, _: Host, Path(id): Path<String>) -> Answer {
    let work = move || {
        let series = app.services.store.series_of(&id);
        app.services.store.delete(&id)?;
        app.registry.tell_deleted(&id);
        series.iter().flatten().for_each(|series| app.registry.tell_of_series(series));
        Ok(StatusCode::NO_CONTENT.into_response())
    };
    app.workers.run(work).await
}

pub(super) async fn replay(State(app): State<App>, asker: Asker, Path(id): Path<String>) -> Answer {
    app.workers.run(move || reply(&archive::replay(read(&app.services, &id)?, &asker.tokens))).await
}

/// The photo of the workshop's scenario that a game was begun from, while that is still the same table.
pub(super) async fn photo(State(app): State<App>, Path(id): Path<String>) -> Answer {
    let work = move || {
        let (info, catalogue) = (read(&app.services, &id)?.setup.info, &app.services.catalogue);
        let is_the_table = || {
            let now = catalogue.texts(&info.name)?.ok()?.load(&[]).ok()?;
            Some(now.backdrop().size == info.backdrop.size && now.title() == info.title)
        };
        let folder = catalogue.folder(&info.name).filter(|it| it.photo_laid().is_some());
        Ok(match folder.filter(|_| is_the_table() == Some(true)) {
            Some(it) => ([(header::CONTENT_TYPE, "image/jpeg")], it.photo()?).into_response(),
            None => StatusCode::NO_CONTENT.into_response(),
        })
    };
    app.workers.run(work).await
}

pub(super) async fn export(State(app): State<App>, asker: Asker, Path(id): Path<String>) -> Answer {
    let work = move || {
        let record = read(&app.services, &id)?;
        let plain = |letter: &char| letter.is_ascii_alphanumeric() || "-_".contains(*letter);
        let name: String = record.setup.info.name.chars().filter(plain).take(40).collect();
        let turn = record.standing.stage.turn;
        let saving = format!("attachment; filename=\"{name}-turn-{turn}.sandtable\"");
        let headers =
            [(header::CONTENT_TYPE, "application/json"), (header::CONTENT_DISPOSITION, &saving)];
        Ok((headers, archive::export(app.services, &id, record, &asker.tokens)).into_response())
    };
    app.workers.run(work).await
}

pub(super) fn read(services: &Services, id: &str) -> Answer<Record> {
    services.store.read(id)?.ok_or_else(|| HttpError::missing("there is no such game here"))
}
