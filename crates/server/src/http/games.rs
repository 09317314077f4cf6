//! The routes that make, list, fetch and delete games.

use std::sync::Arc;

use axum::extract::{Path, Request, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};

use super::error::{Answer, HttpError, Sent, read_body};
use super::guard::{Asker, Host};
use super::{App, lobby, reply};
use crate::game::{Game, archive};
use crate::protocol::{Created, NewGame};
use crate::store::Record;
use crate::table::TableRegistry;

const IMPORT_MB: usize = 64;

pub(super) async fn list(
    State(App { registry, workers, .. }): State<App>,
    _: Host,
) -> Answer<Response> {
    workers.run(move || reply(&registry.services.store.list()?)).await
}

pub(super) async fn create(
    State(App { registry, workers, .. }): State<App>,
    _: Host,
    Sent(new): Sent<NewGame>,
) -> Answer<Response> {
    let work = move || {
        let texts = lobby::texts(&registry.services.catalogue, &new.scenario)?
            .edited(new.edits.as_ref(), &registry.services.catalogue);
        let game = Game::begin(Arc::clone(&registry.services), &texts, new);
        found(&registry, &game.map_err(|error| HttpError::in_files(&error, &texts))?)
    };
    workers.run(work).await
}

pub(super) async fn import(
    State(App { registry, scorer, .. }): State<App>,
    _: Host,
    request: Request,
) -> Answer<Response> {
    let file = read_body(request, IMPORT_MB).await?;
    scorer
        .run(move || found(&registry, &archive::import(Arc::clone(&registry.services), &file)?))
        .await
}

fn found(registry: &Arc<TableRegistry>, game: &Game) -> Answer<Response> {
    game.save_new()?;
    // If the table cannot be opened now, the first guest tries again.
    _ = registry.wake(&game.id);
    reply(&Created { id: game.id.clone(), links: game.links(), playable: game.play().is_ok() })
}

pub(super) async fn delete(
    State(App { registry, workers, .. }): State<App>,
    _: Host,
    Path(id): Path<String>,
) -> Answer<Response> {
    let work = move || {
        let series = registry.services.store.series_of(&id);
        registry.services.store.delete(&id)?;
        registry.tell_deleted(&id);
        series.iter().flatten().for_each(|series| registry.tell_of_series(series));
        Ok(StatusCode::NO_CONTENT.into_response())
    };
    workers.run(work).await
}

pub(super) async fn replay(
    State(App { registry, workers, .. }): State<App>,
    asker: Asker,
    Path(id): Path<String>,
) -> Answer<Response> {
    workers.run(move || reply(&archive::replay(read(&registry, &id)?, &asker.tokens))).await
}

pub(super) async fn export(
    State(App { registry, workers, .. }): State<App>,
    asker: Asker,
    Path(id): Path<String>,
) -> Answer<Response> {
    let work = move || {
        let record = read(&registry, &id)?;
        let plain = |letter: &char| letter.is_ascii_alphanumeric() || "-_".contains(*letter);
        let name: String = record.setup.info.name.chars().filter(plain).take(40).collect();
        let turn = record.standing.stage.turn;
        let headers = [
            (header::CONTENT_TYPE, "application/json".to_owned()),
            (
                header::CONTENT_DISPOSITION,
                format!("attachment; filename=\"{name}-turn-{turn}.sandtable\""),
            ),
        ];
        let file = archive::export(Arc::clone(&registry.services), &id, record, &asker.tokens);
        Ok((headers, file).into_response())
    };
    workers.run(work).await
}

pub(super) fn read(registry: &TableRegistry, id: &str) -> Answer<Record> {
    let missing = || HttpError::plain(StatusCode::NOT_FOUND, "there is no such game here");
    registry.services.store.read(id)?.ok_or_else(missing)
}
