//! The workshop's routes, which are all the host's.

use axum::Router;
use axum::extract::{FromRequestParts, Path, Request, State};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::{get, post};
use sandtable_text::Source;
use sandtable_workshop::{ARCHIVE_MB, Folder, Folders, PHOTO_MB, SCENARIO_FILE, SHEET_MB};
use serde::Deserialize;

use super::error::{Answer, HttpError, Sent, read_body};
use super::guard::Host;
use super::{App, lobby, reply};
use crate::protocol::{
    Editing, NewScenario, NewVersion, Saving, ScenarioFiles, TerrainQuery, TrialQuery,
};
use crate::workshop;

/// Both files, each as it is and as it was, with room for JSON's escapes.
const SAVING_MB: usize = 8;

pub(super) fn routes() -> Router<App> {
    Router::new()
        .route("/api/workshop", get(list).post(make))
        .route("/api/workshop-import", post(import))
        .route("/api/workshop/{name}", get(open).put(save).delete(delete))
        .route("/api/workshop/{name}/export", get(export))
        .route("/api/workshop/{name}/versions", post(keep))
        .route("/api/workshop/{name}/versions/{number}", get(version))
        .route("/api/workshop/{name}/photo", get(photo).put(lay_photo))
        .route("/api/workshop/{name}/edit", post(edit))
        .route("/api/workshop/{name}/inspect", post(inspect))
        .route("/api/workshop/{name}/army/{file}", post(army))
        .route("/api/workshop/{name}/terrain", post(terrain))
        .route("/api/workshop/{name}/trial", post(trial))
}

/// The folder that the path names, for the host alone.
struct Mine(Folder);

impl FromRequestParts<App> for Mine {
    type Rejection = HttpError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Answer<Self> {
        #[derive(Deserialize)]
        struct Name {
            name: String,
        }
        Host::from_request_parts(parts, app).await?;
        let path = Path::<Name>::from_request_parts(parts, app).await.ok();
        let folder = path.and_then(|path| app.services.catalogue.folder(&path.name));
        folder.map(Self).ok_or_else(|| HttpError::missing("the workshop has no such scenario"))
    }
}

fn folders(app: &App) -> Answer<&Folders> {
    app.services
        .catalogue
        .workshop
        .as_ref()
        .ok_or_else(|| HttpError::missing("there is no workshop here"))
}

async fn slowly(app: App, work: impl FnOnce(&App) -> Answer + Send + 'static) -> Answer {
    app.workers.clone().run(move || work(&app)).await
}

async fn list(State(app): State<App>, _: Host) -> Answer {
    slowly(app, |app| reply(&Vec::from_iter(folders(app)?.all().iter().map(workshop::entry)))).await
}

async fn make(State(app): State<App>, _: Host, Sent(new): Sent<NewScenario>) -> Answer {
    let work = move |app: &App| {
        let catalogue = &app.services.catalogue;
        let files = workshop::copy(catalogue, &lobby::texts(catalogue, &new.from, None)?);
        reply(&workshop::entry(&folders(app)?.make(&new.from, &files)?))
    };
    slowly(app, work).await
}

async fn import(State(app): State<App>, _: Host, request: Request) -> Answer {
    let zip = read_body(request, ARCHIVE_MB).await?;
    let name = |scenario: &Source| workshop::title_of(scenario).unwrap_or_default();
    slowly(app, move |app| reply(&workshop::entry(&folders(app)?.import(&zip, name)?))).await
}

async fn open(State(app): State<App>, Mine(folder): Mine) -> Answer {
    slowly(app, move |_| reply(&workshop::workpiece(&folder, false)?)).await
}

async fn save(State(app): State<App>, Mine(folder): Mine, request: Request) -> Answer {
    let Saving { scenario, rules } = Sent::of(&read_body(request, SAVING_MB).await?)?.0;
    let work = move |_: &App| {
        let displaced = folder.save([scenario.as_ref(), rules.as_ref()])?;
        reply(&workshop::workpiece(&folder, displaced)?)
    };
    slowly(app, work).await
}

async fn delete(State(app): State<App>, Mine(folder): Mine) -> Answer {
    let work = move |app: &App| {
        folders(app)?.delete(&folder)?;
        Ok(StatusCode::NO_CONTENT.into_response())
    };
    slowly(app, work).await
}

async fn export(State(app): State<App>, Mine(folder): Mine) -> Answer {
    slowly(app, move |_| {
        Ok(([(header::CONTENT_TYPE, "application/zip")], folder.export()?).into_response())
    })
    .await
}

async fn keep(State(app): State<App>, Mine(folder): Mine, Sent(new): Sent<NewVersion>) -> Answer {
    let work = move |_: &App| {
        folder.keep_version(&String::from_iter(new.note.chars().take(200)))?;
        reply(&workshop::workpiece(&folder, false)?)
    };
    slowly(app, work).await
}

async fn version(
    State(app): State<App>,
    Mine(folder): Mine,
    Path((_, number)): Path<(String, u32)>,
) -> Answer {
    slowly(app, move |_| reply(&workshop::files(folder.texts(Some(number))?))).await
}

async fn photo(State(app): State<App>, Mine(folder): Mine) -> Answer {
    slowly(app, move |_| {
        Ok(([(header::CONTENT_TYPE, "image/jpeg")], folder.photo()?).into_response())
    })
    .await
}

async fn lay_photo(State(app): State<App>, Mine(folder): Mine, request: Request) -> Answer {
    let jpeg = read_body(request, PHOTO_MB).await?;
    let work = move |_: &App| {
        folder.lay_photo(&jpeg)?;
        reply(&workshop::workpiece(&folder, false)?)
    };
    slowly(app, work).await
}

async fn edit(
    State(app): State<App>,
    _: Mine,
    Sent(Editing { text, changes }): Sent<Editing>,
) -> Answer {
    slowly(app, move |_| {
        reply(&sandtable_workshop::edited(&Source::new(SCENARIO_FILE, text), &changes)?)
    })
    .await
}

async fn inspect(
    State(app): State<App>,
    Mine(folder): Mine,
    Sent(files): Sent<ScenarioFiles>,
) -> Answer {
    slowly(app, move |app| reply(&workshop::inspect(&app.services.catalogue, &folder, &files)))
        .await
}

async fn army(
    State(app): State<App>,
    Mine(folder): Mine,
    Path((_, file)): Path<(String, String)>,
    request: Request,
) -> Answer {
    let sheet = read_body(request, SHEET_MB).await?;
    slowly(app, move |_| {
        reply(&sandtable_workshop::units_in(&file, &sheet, &folder.texts(None)?[0])?)
    })
    .await
}

async fn terrain(State(app): State<App>, _: Mine, Sent(query): Sent<TerrainQuery>) -> Answer {
    slowly(app, move |_| reply(&workshop::terrain(&query)?)).await
}

async fn trial(
    State(app): State<App>,
    Mine(folder): Mine,
    Sent(query): Sent<TrialQuery>,
) -> Answer {
    let work = move |app: &App| {
        let catalogue = &app.services.catalogue;
        let texts = catalogue.completed(&folder, workshop::sources(&query.files))?;
        reply(&workshop::trial(&catalogue.load(&texts, &[])?, query.pair)?)
    };
    slowly(app, work).await
}
