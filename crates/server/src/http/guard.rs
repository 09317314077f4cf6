//! Who is asking, and whether another site has put their browser up to it.

use std::convert::Infallible;
use std::net::{IpAddr, SocketAddr};

use axum::extract::{ConnectInfo, FromRequestParts, Request, State};
use axum::http::request::Parts;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use sandtable_text::Diagnostic;

use super::App;
use super::error::{Answer, HttpError};
use crate::token;

const TOKENS: &str = "sandtable-tokens";

/// Headers by which a proxy says that a request came from somewhere else.
const FORWARDED: [&str; 4] = ["forwarded", "x-forwarded-for", "x-real-ip", "via"];

/// Whatever a name or a scenario holds, a page runs no script but our own and loads nothing from
/// elsewhere.
const SAFETY: [(header::HeaderName, &str); 3] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; \
         font-src 'self' data:; base-uri 'self'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
];

pub(super) async fn guard(State(app): State<App>, request: Request, next: Next) -> Response {
    let mut response = match check(request.headers(), &app.services.origin) {
        Ok(()) => next.run(request).await,
        Err(error) => HttpError::new(StatusCode::FORBIDDEN, &error).into_response(),
    };
    let headers = response.headers_mut();
    headers.extend(SAFETY.map(|(name, value)| (name, HeaderValue::from_static(value))));
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    response
}

/// A stranger's name can be made to point at this machine, and a stranger's page can send
/// requests to it. An address in figures is nobody's to point elsewhere.
fn check(headers: &HeaderMap, own_origin: &str) -> Result<(), Diagnostic> {
    let host = host(headers);
    let own = own_origin.split_once("://").and_then(|(_, rest)| name_in(rest));
    let known = |name: &String| {
        name == "localhost" || name.parse::<IpAddr>().is_ok() || Some(name) == own.as_ref()
    };
    if !name_in(host).as_ref().is_some_and(known) {
        return Err(Diagnostic::new("this server does not answer to that name").help(
            "use the address that `sandtable serve` printed, or give the name in `--origin`",
        ));
    }
    let Some(origin) = headers.get(header::ORIGIN) else { return Ok(()) };
    let origin = origin.to_str().unwrap_or_default();
    let same = |ours: &str| origin.eq_ignore_ascii_case(ours);
    if !same(&format!("http://{host}")) && !same(own_origin) {
        return Err(Diagnostic::new("this request came from another site's page"));
    }
    Ok(())
}

fn host(headers: &HeaderMap) -> &str {
    headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default()
}

/// The name or address in `name:port`.
fn name_in(authority: &str) -> Option<String> {
    let authority: Authority = authority.parse().ok().filter(|_| !authority.contains('@'))?;
    Some(authority.host().trim_matches(['[', ']']).to_ascii_lowercase())
}

/// Whoever made a request.
pub(super) struct Asker {
    pub(super) tokens: Vec<String>,
    pub(super) is_host: bool,
}

impl FromRequestParts<App> for Asker {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Infallible> {
        let lists = parts.headers.get_all(TOKENS).iter().filter_map(|list| list.to_str().ok());
        let tokens = lists.flat_map(|list| list.split(',')).map(|token| token.trim().to_owned());
        let tokens: Vec<_> = tokens.collect();
        let peer = parts.extensions.get::<ConnectInfo<SocketAddr>>();
        // A tunnel's requests come from this machine too, but not under its own name.
        let by_own_name = name_in(host(&parts.headers)).is_some_and(|name| {
            name == "localhost" || name.parse().is_ok_and(|address: IpAddr| address.is_loopback())
        });
        let local = peer.is_some_and(|peer| peer.ip().to_canonical().is_loopback())
            && by_own_name
            && !FORWARDED.iter().any(|name| parts.headers.contains_key(*name));
        Ok(Self { is_host: local || token::is_among(&app.services.store.key, &tokens), tokens })
    }
}

/// Admits only the host.
pub(super) struct Host;

impl FromRequestParts<App> for Host {
    type Rejection = HttpError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Answer<Self> {
        let Ok(asker) = Asker::from_request_parts(parts, app).await;
        asker.is_host.then_some(Self).ok_or_else(|| {
            let error = Diagnostic::new("from another machine, this takes the host's key")
                .help("open the link with the key in it, which `sandtable serve` printed");
            HttpError::new(StatusCode::FORBIDDEN, &error)
        })
    }
}
