//! The routes that come before a game.

use axum::extract::{Path, State};
use axum::http::header;
use axum::response::IntoResponse;
use qrcode::render::svg;
use qrcode::{EcLevel, QrCode};
use sandtable_engine::Scenario;
use sandtable_text::Diagnostic;

use super::error::{Answer, HttpError, Sent};
use super::guard::{Asker, Host};
use super::{App, reply};
use crate::protocol::{
    Edits, QrQuery, ScenarioEntry, ScenarioFiles, ScenarioQuery, ServerInfo, SheetQuery,
};
use crate::{Catalogue, ScenarioTexts, VERSION, describe};

pub(super) async fn server(State(app): State<App>, asker: Asker) -> Answer {
    let (version, origin) = (VERSION.to_owned(), app.services.origin.clone());
    let rescue = app.services.store.rescue.as_ref().filter(|_| asker.is_host);
    let rescue = rescue.map(|news| describe::problem(news, None));
    reply(&ServerInfo { version, host: asker.is_host, origin, shared: app.shared, rescue })
}

pub(super) async fn scenarios(State(app): State<App>) -> Answer {
    let work = move || {
        let catalogue = &app.services.catalogue;
        let entries = catalogue.names().into_iter().filter_map(|name| {
            let (built_in, mine) =
                (catalogue.is_built_in(&name), catalogue.folder(&name).is_some());
            let loaded = catalogue.texts(&name)?.and_then(|it| catalogue.load(&it, &[]));
            let words =
                |of: fn(&Scenario) -> &str| loaded.as_ref().ok().map(|it| of(it).to_owned());
            Some(ScenarioEntry {
                title: words(Scenario::title).unwrap_or_else(|| name.clone()),
                summary: words(Scenario::summary).unwrap_or_default(),
                group: words(Scenario::group).unwrap_or_default(),
                game: words(Scenario::game).unwrap_or_default(),
                scorekeeping: loaded.as_ref().is_ok_and(|it| it.about().scorekeeper.is_some()),
                trouble: loaded.as_ref().err().map(ToString::to_string),
                name,
                built_in,
                mine,
            })
        });
        reply(&Vec::from_iter(entries))
    };
    app.workers.run(work).await
}

pub(super) async fn scenario(
    State(app): State<App>,
    host: Answer<Host>,
    Path(name): Path<String>,
    Sent(query): Sent<ScenarioQuery>,
) -> Answer {
    if query.edits.is_some() {
        host?;
    }
    let work = move || {
        let catalogue = &app.services.catalogue;
        let texts = texts(catalogue, &name, query.edits.as_ref())?;
        let placed = |error| HttpError::in_files(&error, &texts);
        let scenario = catalogue.load(&texts, &query.settings).map_err(placed)?;
        reply(&describe::detail(&name, &scenario).map_err(placed)?)
    };
    app.workers.run(work).await
}

pub(super) async fn sheet(
    State(app): State<App>,
    host: Answer<Host>,
    Path(name): Path<String>,
    Sent(query): Sent<SheetQuery>,
) -> Answer {
    if query.edits.is_some() {
        host?;
    }
    let print = if query.ruler { sandtable_sheet::ruler } else { sandtable_sheet::sheet };
    let work = move || {
        let catalogue = &app.services.catalogue;
        let texts = texts(catalogue, &name, query.edits.as_ref())?;
        let printout =
            catalogue.load(&texts, &query.settings).and_then(|it| print(&it, query.paper));
        let printout = printout.map_err(|error| HttpError::in_files(&error, &texts))?;
        Ok(([(header::CONTENT_TYPE, "application/pdf")], printout.pdf).into_response())
    };
    app.workers.run(work).await
}

pub(super) async fn files(State(app): State<App>, _: Host, Path(name): Path<String>) -> Answer {
    let work = move || {
        let ScenarioTexts { scenario, rules } = texts(&app.services.catalogue, &name, None)?;
        reply(&ScenarioFiles { scenario: scenario.text().into(), rules: rules.text().into() })
    };
    app.workers.run(work).await
}

pub(super) async fn files_with_changes(
    State(app): State<App>,
    _: Host,
    Path(name): Path<String>,
    Sent(ScenarioQuery { settings, edits }): Sent<ScenarioQuery>,
) -> Answer {
    let work = move || {
        let texts = texts(&app.services.catalogue, &name, edits.as_ref())?;
        let loaded = app.services.catalogue.load(&texts, &settings);
        let loaded = loaded.map_err(|error| HttpError::in_files(&error, &texts))?;
        let rules = loaded.program().text_with(&settings);
        reply(&ScenarioFiles { scenario: texts.scenario.text().into(), rules })
    };
    app.workers.run(work).await
}

pub(super) fn texts(all: &Catalogue, name: &str, edits: Option<&Edits>) -> Answer<ScenarioTexts> {
    let missing = || HttpError::missing(format!("there is no scenario called `{name}`"));
    Ok(all.texts(name).ok_or_else(missing)??.edited(edits, all))
}

pub(super) async fn qr(State(app): State<App>, Sent(query): Sent<QrQuery>) -> Answer {
    let work = move || {
        let code = QrCode::with_error_correction_level(&query.text, EcLevel::M)
            .map_err(|_| Diagnostic::new("this is too long for a QR code"))?;
        let picture = code.render::<svg::Color>().module_dimensions(6, 6).build();
        Ok(([(header::CONTENT_TYPE, "image/svg+xml")], picture).into_response())
    };
    app.workers.run(work).await
}
