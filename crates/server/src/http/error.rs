//! Every failure is answered with a [`Problem`].

use axum::Json;
use axum::body::{Bytes, to_bytes};
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use sandtable_engine::Refusal;
use sandtable_text::Diagnostic;
use serde::de::DeserializeOwned;

use super::MESSAGE_MB;
use crate::protocol::Problem;
use crate::store::StoreError;
use crate::{ScenarioTexts, describe};

pub(super) struct HttpError(StatusCode, Box<Problem>);

pub(super) type Answer<T = Response> = Result<T, HttpError>;

impl HttpError {
    pub(super) fn new(status: StatusCode, error: &Diagnostic) -> Self {
        Self(status, Box::new(describe::problem(error, None)))
    }

    pub(super) fn plain(status: StatusCode, message: impl Into<String>) -> Self {
        Self::new(status, &Diagnostic::new(message))
    }

    pub(super) fn missing(message: impl Into<String>) -> Self {
        Self::plain(StatusCode::NOT_FOUND, message)
    }

    /// An error that may point into the text that was sent.
    pub(super) fn in_text(error: &Diagnostic, sent: &str) -> Self {
        Self(StatusCode::UNPROCESSABLE_ENTITY, Box::new(describe::problem(error, Some(sent))))
    }

    /// An error that may point into either of a scenario's files.
    pub(super) fn in_files(error: &Diagnostic, texts: &ScenarioTexts) -> Self {
        Self(StatusCode::UNPROCESSABLE_ENTITY, Box::new(describe::problem_in(error, texts)))
    }
}

impl From<Diagnostic> for HttpError {
    fn from(error: Diagnostic) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, &error)
    }
}

impl From<Refusal> for HttpError {
    fn from(refusal: Refusal) -> Self {
        Self::plain(StatusCode::UNPROCESSABLE_ENTITY, refusal.to_string())
    }
}

impl From<StoreError> for HttpError {
    fn from(error: StoreError) -> Self {
        let what = match error.is_of_one_record() {
            true => "that cannot be read",
            false => "that could not be done",
        };
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, &error.stopping(what))
    }
}

impl IntoResponse for HttpError {
    fn into_response(self) -> Response {
        (self.0, Json(self.1)).into_response()
    }
}

/// Rewords a refusal that the router made itself, such as for a wrong method.
pub(super) async fn as_problem(response: Response) -> Response {
    let kind = response.headers().get(axum::http::header::CONTENT_TYPE);
    let status = response.status();
    if !status.is_client_error() || kind.is_some_and(|kind| kind == "application/json") {
        return response;
    }
    let words = to_bytes(response.into_body(), 1 << 12).await.unwrap_or_default();
    let words = Some(String::from_utf8_lossy(&words)).filter(|words| !words.is_empty());
    HttpError::plain(status, words.map_or_else(|| status.to_string(), String::from)).into_response()
}

/// A request's whole body, of at most so many megabytes.
pub(super) async fn read_body(request: Request, megabytes: usize) -> Answer<Bytes> {
    to_bytes(request.into_body(), megabytes << 20).await.map_err(|_| {
        let message = format!("this is larger than the limit of {megabytes} MB, or was cut short");
        HttpError::plain(StatusCode::PAYLOAD_TOO_LARGE, message)
    })
}

/// A body of JSON.
pub(super) struct Sent<T>(pub(super) T);

impl<S: Sync, T: DeserializeOwned> FromRequest<S> for Sent<T> {
    type Rejection = HttpError;

    async fn from_request(request: Request, _: &S) -> Answer<Self> {
        Self::of(&read_body(request, MESSAGE_MB).await?)
    }
}

impl<T: DeserializeOwned> Sent<T> {
    pub(super) fn of(body: &[u8]) -> Answer<Self> {
        serde_json::from_slice(body).map(Self).map_err(|error| {
            HttpError::plain(StatusCode::BAD_REQUEST, format!("this cannot be read: {error}"))
        })
    }
}
