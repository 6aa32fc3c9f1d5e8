//! The matchmaker's interface: JSON over HTTP, behind a bearer token.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, Request, State};
use axum::http::header::{AUTHORIZATION, CONTENT_TYPE, WWW_AUTHENTICATE};
use axum::http::{Method, StatusCode};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, put};
use axum::{Json, Router};
use hyper::server::conn::http1;
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use serde_json::json;
use subtle::ConstantTimeEq;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

use super::{HostedGame, RoomError, RoomSettings, RoomState, RoomStatus, Rooms};

/// Each carries one request.
pub(super) const MOST_CONNECTIONS: usize = 256;
const REQUEST_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_HEADER_BYTES: usize = 16 << 10;
const MAX_BODY_BYTES: usize = 64 << 10;
const SHORTEST_TOKEN: usize = 16;
/// After a failure to accept, as when the process has no more descriptors.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

type Shared<G> = State<Arc<Rooms<G>>>;
type Answer = Result<Json<RoomStatus>, RoomError>;

pub(super) async fn listen<G: HostedGame>(
    rooms: Arc<Rooms<G>>,
    address: SocketAddr,
    token: &str,
) -> io::Result<SocketAddr> {
    if token.len() < SHORTEST_TOKEN || !token.bytes().all(|byte| byte.is_ascii_graphic()) {
        let rule = format!("the token must be at least {SHORTEST_TOKEN} ASCII letters, digits or signs, with no space");
        return Err(io::Error::new(io::ErrorKind::InvalidInput, rule));
    }
    let router = Router::new()
        .route("/health", get(health))
        .route("/metrics", get(metrics))
        .route("/rooms", get(list).post(open))
        .route("/rooms/{id}", get(show).delete(close))
        .route("/rooms/{id}/seats/{slot}", put(reserve).delete(reserve))
        .route("/rooms/{id}/replay", get(replay))
        .fallback(async || error(StatusCode::NOT_FOUND, "there are /rooms, /health and /metrics"))
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(middleware::from_fn_with_state(Arc::from(token), authorise))
        .with_state(rooms);
    let listener = TcpListener::bind(address).await?;
    let address = listener.local_addr()?;
    tokio::spawn(accept(listener, router));
    Ok(address)
}

/// axum's own loop has no limit on connections or on their time.
async fn accept(listener: TcpListener, router: Router) {
    let places = Arc::new(Semaphore::new(MOST_CONNECTIONS));
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            sleep(ACCEPT_PAUSE).await;
            continue;
        };
        if let Ok(place) = Arc::clone(&places).try_acquire_owned() {
            let (stream, service) = (TokioIo::new(stream), TowerToHyperService::new(router.clone()));
            let serving = http1::Builder::new()
                .keep_alive(false)
                .max_buf_size(MAX_HEADER_BYTES)
                .serve_connection(stream, service);
            tokio::spawn(async move { (timeout(REQUEST_TIMEOUT, serving).await, place) });
        }
    }
}

async fn authorise(State(token): State<Arc<str>>, request: Request, next: Next) -> Response {
    let header = request.headers().get(AUTHORIZATION).and_then(|header| header.to_str().ok()?.split_once(' '));
    let shown = header.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).map(|(_, shown)| shown.trim());
    if shown.is_some_and(|shown| shown.as_bytes().ct_eq(token.as_bytes()).into()) {
        return next.run(request).await;
    }
    let refusal = error(StatusCode::UNAUTHORIZED, "the request needs the header `Authorization: Bearer TOKEN`");
    ([(WWW_AUTHENTICATE, "Bearer")], refusal).into_response()
}

async fn health<G: HostedGame>(State(rooms): Shared<G>) -> Response {
    if !rooms.is_healthy() {
        return error(StatusCode::SERVICE_UNAVAILABLE, "the rooms' threads are stuck");
    }
    let max_rooms = rooms.settings.max_rooms;
    Json(json!({ "rooms": rooms.count(), "max_rooms": max_rooms, "draining": rooms.is_draining() })).into_response()
}

async fn metrics<G: HostedGame>(State(rooms): Shared<G>) -> impl IntoResponse {
    ([(CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], rooms.metrics())
}

async fn list<G: HostedGame>(State(rooms): Shared<G>) -> Json<Vec<RoomStatus>> {
    Json(rooms.list())
}

/// The body is JSON whatever its content type says, and may be empty.
async fn open<G: HostedGame>(
    State(rooms): Shared<G>,
    body: Bytes,
) -> Result<(StatusCode, Json<RoomStatus>), RoomError> {
    let invalid = |cause: &dyn std::fmt::Display| RoomError::Invalid(cause.to_string());
    let text = io::read_to_string(crate::files::as_utf8(&body[..])).map_err(|cause| invalid(&cause))?;
    let mut json = serde_json::Deserializer::from_str(if text.trim().is_empty() { "{}" } else { &text });
    let settings: RoomSettings<G::Setup> =
        serde_path_to_error::deserialize(&mut json).map_err(|cause| invalid(&cause))?;
    json.end().map_err(|cause| invalid(&cause))?;
    Ok((StatusCode::CREATED, Json(rooms.open(settings)?)))
}

async fn show<G: HostedGame>(State(rooms): Shared<G>, Path(id): Path<String>) -> Answer {
    rooms.get(&id).map(Json)
}

async fn close<G: HostedGame>(State(rooms): Shared<G>, Path(id): Path<String>) -> Answer {
    rooms.close(&id).map(Json)
}

async fn reserve<G: HostedGame>(
    State(rooms): Shared<G>,
    method: Method,
    Path((id, slot)): Path<(String, String)>,
) -> Answer {
    let slot = slot.parse().map_err(|_| RoomError::Invalid("a slot is a number, from 0".into()))?;
    rooms.reserve(&id, slot, method == Method::PUT).map(Json)
}

async fn replay<G: HostedGame>(State(rooms): Shared<G>, Path(id): Path<String>) -> Result<Vec<u8>, RoomError> {
    let room = rooms.get(&id)?;
    let why_not = if room.state == RoomState::Ended { "the room has no replay" } else { "the room has not ended" };
    Ok(tokio::fs::read(room.replay.ok_or(RoomError::NotNow(why_not))?).await?)
}

impl IntoResponse for RoomError {
    fn into_response(self) -> Response {
        let status = match self {
            Self::Invalid(_) => StatusCode::BAD_REQUEST,
            Self::Unknown => StatusCode::NOT_FOUND,
            Self::NotNow(_) => StatusCode::CONFLICT,
            Self::Full(_) | Self::Draining => StatusCode::SERVICE_UNAVAILABLE,
            Self::Failed(_) => StatusCode::INTERNAL_SERVER_ERROR,
        };
        error(status, &self.to_string())
    }
}

fn error(status: StatusCode, message: &str) -> Response {
    (status, Json(json!({ "error": message }))).into_response()
}
