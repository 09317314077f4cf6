//! The routes that come before a game.

use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use qrcode::render::svg;
use qrcode::{EcLevel, QrCode};
use sandtable_engine::{Scenario, Setup, Viewer};
use sandtable_text::Diagnostic;

use super::error::{Answer, HttpError, Sent};
use super::guard::{Asker, Host};
use super::{App, reply};
use crate::protocol::{
    Paper, QrQuery, ScenarioDetail, ScenarioEntry, ScenarioFiles, ScenarioQuery, ServerInfo,
    SheetQuery,
};
use crate::{ScenarioTexts, Shelf, VERSION, describe};

pub(super) async fn server(State(app): State<App>, asker: Asker) -> Answer<Response> {
    let (version, origin) = (VERSION.to_owned(), app.hall.venue.origin.clone());
    let rescue = app.hall.venue.store.rescue.as_ref().filter(|_| asker.is_host);
    let rescue = rescue.map(|news| describe::problem(news, None));
    reply(&ServerInfo { version, host: asker.is_host, origin, shared: app.shared, rescue })
}

pub(super) async fn scenarios(State(App { hall, chores, .. }): State<App>) -> Answer<Response> {
    let work = move || {
        let shelf = &hall.venue.shelf;
        let entries = shelf.scenarios.iter().map(|shelved| {
            let (name, built_in) = (shelved.name.clone(), shelved.built_in);
            let loaded = (shelved.read)().and_then(|it| shelf.load(&it, &[]));
            let words =
                |of: fn(&Scenario) -> &str| loaded.as_ref().ok().map(|it| of(it).to_owned());
            ScenarioEntry {
                title: words(Scenario::title).unwrap_or_else(|| name.clone()),
                summary: words(Scenario::summary).unwrap_or_default(),
                game: words(Scenario::game).unwrap_or_default(),
                scorekeeping: loaded.as_ref().is_ok_and(|it| it.about().scorekeeper.is_some()),
                trouble: loaded.as_ref().err().map(ToString::to_string),
                name,
                built_in,
            }
        });
        reply(&Vec::from_iter(entries))
    };
    chores.run(work).await
}

pub(super) async fn scenario(
    State(App { hall, chores, .. }): State<App>,
    host: Answer<Host>,
    Path(name): Path<String>,
    Sent(query): Sent<ScenarioQuery>,
) -> Answer<Response> {
    if query.edits.is_some() {
        host?;
    }
    let work = move || {
        let shelf = &hall.venue.shelf;
        let texts = texts(shelf, &name)?.edited(query.edits.as_ref());
        let placed = |error| HttpError::in_files(&error, &texts);
        let scenario = shelf.load(&texts, &query.settings).map_err(placed)?;
        let scene = scenario.start(Setup::playtest(0, 0)).map_err(placed)?.scene(Viewer::Spectator);
        let (info, ruler) = (describe::scenario(&name, &scenario), scenario.has_ruler());
        reply(&ScenarioDetail { info, scene, ruler })
    };
    chores.run(work).await
}

pub(super) async fn sheet(
    State(App { hall, chores, .. }): State<App>,
    host: Answer<Host>,
    Path(name): Path<String>,
    Sent(query): Sent<SheetQuery>,
) -> Answer<Response> {
    if query.edits.is_some() {
        host?;
    }
    let print = if query.ruler { sandtable_sheet::ruler } else { sandtable_sheet::sheet };
    let paper = match query.paper {
        Paper::A4 => sandtable_sheet::Paper::A4,
        Paper::Letter => sandtable_sheet::Paper::Letter,
    };
    let work = move || {
        let shelf = &hall.venue.shelf;
        let texts = texts(shelf, &name)?.edited(query.edits.as_ref());
        let printout = shelf.load(&texts, &query.settings).and_then(|it| print(&it, paper));
        let printout = printout.map_err(|error| HttpError::in_files(&error, &texts))?;
        Ok(([(header::CONTENT_TYPE, "application/pdf")], printout.pdf).into_response())
    };
    chores.run(work).await
}

pub(super) async fn files(
    State(App { hall, chores, .. }): State<App>,
    _: Host,
    Path(name): Path<String>,
) -> Answer<Response> {
    let work = move || {
        let ScenarioTexts { scenario, rules } = texts(&hall.venue.shelf, &name)?;
        reply(&ScenarioFiles { scenario: scenario.text().into(), rules: rules.text().into() })
    };
    chores.run(work).await
}

pub(super) async fn files_with_changes(
    State(App { hall, chores, .. }): State<App>,
    _: Host,
    Path(name): Path<String>,
    Sent(ScenarioQuery { settings, edits }): Sent<ScenarioQuery>,
) -> Answer<Response> {
    let work = move || {
        let texts = texts(&hall.venue.shelf, &name)?.edited(edits.as_ref());
        let loaded = hall.venue.shelf.load(&texts, &settings);
        let loaded = loaded.map_err(|error| HttpError::in_files(&error, &texts))?;
        let rules = loaded.program().text_with(&settings);
        reply(&ScenarioFiles { scenario: texts.scenario.text().into(), rules })
    };
    chores.run(work).await
}

pub(super) fn texts(shelf: &Shelf, name: &str) -> Answer<ScenarioTexts> {
    let shelved = shelf.find(name).ok_or_else(|| {
        HttpError::plain(StatusCode::NOT_FOUND, format!("there is no scenario called `{name}`"))
    })?;
    Ok((shelved.read)()?)
}

pub(super) async fn qr(State(app): State<App>, Sent(query): Sent<QrQuery>) -> Answer<Response> {
    let work = move || {
        let code = QrCode::with_error_correction_level(&query.text, EcLevel::M)
            .map_err(|_| Diagnostic::new("this is too long for a QR code"))?;
        let picture = code.render::<svg::Color>().module_dimensions(6, 6).build();
        Ok(([(header::CONTENT_TYPE, "image/svg+xml")], picture).into_response())
    };
    app.chores.run(work).await
}
