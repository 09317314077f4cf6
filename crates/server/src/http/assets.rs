//! The browser client's files.

use std::borrow::Cow;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Component, Path, PathBuf};

use axum::http::{HeaderMap, Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use include_dir::{Dir, include_dir};

use super::error::HttpError;

static BUNDLE: Dir = include_dir!("$OUT_DIR/web");

const INDEX: &str = "index.html";

/// What to tell someone whose build has no client.
pub(crate) const NO_CLIENT: &str = "This build of Sandtable has no browser client. Making it takes \
    Node 20 or later, and npm: install them, and build Sandtable again.";

pub(crate) fn has_client() -> bool {
    read(INDEX).is_some()
}

/// A debug build serves the folder that `SANDTABLE_WEB` names, if it is set.
fn read(name: &str) -> Option<Cow<'static, [u8]>> {
    match std::env::var_os("SANDTABLE_WEB").filter(|_| cfg!(debug_assertions)) {
        Some(folder) => {
            let inside = Path::new(name).components().all(|it| matches!(it, Component::Normal(_)));
            inside.then(|| std::fs::read(PathBuf::from(folder).join(name)).ok())?.map(Cow::Owned)
        }
        None => BUNDLE.get_file(name).map(|file| Cow::Borrowed(file.contents())),
    }
}

/// Any path that is not a file is one of the client's own pages.
pub(super) async fn serve(method: Method, uri: Uri, headers: HeaderMap) -> Response {
    let name = uri.path().trim_start_matches('/');
    if name.split('/').next() == Some("api") || !matches!(method, Method::GET | Method::HEAD) {
        return HttpError::plain(StatusCode::NOT_FOUND, "there is no such route").into_response();
    }
    let found = [name, INDEX].into_iter().find_map(|name| Some((name, read(name)?)));
    let Some((name, bytes)) = found else {
        return (StatusCode::SERVICE_UNAVAILABLE, NO_CLIENT).into_response();
    };
    let mut hasher = DefaultHasher::new();
    bytes.hash(&mut hasher);
    let tag = format!("\"{:x}\"", hasher.finish());
    let known = headers.get(header::IF_NONE_MATCH).is_some_and(|theirs| *theirs == tag);
    let headers = [
        (header::CONTENT_TYPE, media_type(name)),
        (header::CACHE_CONTROL, "no-cache"),
        (header::ETAG, &tag),
    ];
    if known {
        (StatusCode::NOT_MODIFIED, headers).into_response()
    } else {
        (headers, bytes).into_response()
    }
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next().unwrap_or_default() {
        "html" => "text/html; charset=utf-8",
        "js" | "mjs" => "text/javascript; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "txt" => "text/plain; charset=utf-8",
        "json" | "map" => "application/json",
        "webmanifest" => "application/manifest+json",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        "ico" => "image/x-icon",
        "woff2" => "font/woff2",
        _ => "application/octet-stream",
    }
}
