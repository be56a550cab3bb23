//! The routes: the page at `/`, its files, its QR codes, its WebSocket at `/ws`, and `/screen`.

use std::io;
use std::net::IpAddr;
use std::pin::pin;
use std::sync::{Arc, Mutex, PoisonError};

use axum::extract::{DefaultBodyLimit, Query, State};
use axum::http::{HeaderMap, HeaderName, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use hex::FromHex;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use serde::Deserialize;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::time::timeout;
use wardroom_console::session::Stop;
use wardroom_console::view::{Form, FormFor, Overview};
use wardroom_console::{Intent, Login, Mode, Settings};
use wardroom_protocol::text::Name;
use wardroom_protocol::{
    Code, Export, MatchId, MatchUid, Notice, Password, Refusal, Reply, Request, TournamentId,
};

use super::host::{Gateway, NO_GUESTS, settings};
use super::token::Token;
use super::upgrade::Upgrade;
use super::websocket::Browser;
use super::{forwarded, monitoring, page, qr};
use crate::net::ConnectionPermit;
use crate::{Caller, limits};

#[derive(Clone)]
struct Connection {
    gateway: Gateway,
    peer: IpAddr,
    permit: Arc<Mutex<ConnectionPermit>>,
}

/// What the page remembers, or was opened with. None of it is trusted: the cookie is the proof.
#[derive(Deserialize)]
struct Arrival {
    name: Option<String>,
    join: Option<String>,
    bell: Option<String>,
    /// The number and the uid of the match that it was playing.
    playing: Option<u64>,
    uid: Option<String>,
}

pub async fn serve(
    gateway: Gateway,
    stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
    peer: IpAddr,
    permit: Result<ConnectionPermit, Refusal>,
) -> io::Result<()> {
    let offer = gateway.offer().clone();
    let monitoring = monitoring::routes(gateway.server().clone(), offer.has_metrics);
    let routes = match permit {
        _ if !offer.takes_guests => {
            Router::new().fallback(async || (StatusCode::FORBIDDEN, NO_GUESTS))
        }
        Ok(permit) => Router::new()
            .route("/", get(front_page))
            .route("/page/{version}/{*path}", get(page::file))
            .route("/form", get(form))
            .route("/qr.svg", get(qr::picture))
            .route("/ws", get(socket))
            .route("/screen", get(page::projector_index).post(overview))
            .route("/operator", axum::routing::post(operate))
            .route("/results.csv", get(results))
            .layer(DefaultBodyLimit::max(limits::LINE_BYTES))
            .with_state(Connection { gateway, peer, permit: Arc::new(Mutex::new(permit)) }),
        Err(refusal) => {
            Router::new().fallback(async || (StatusCode::SERVICE_UNAVAILABLE, refusal.text))
        }
    };
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(limits::HELLO_TIME)
        .max_buf_size(limits::HTTP_HEADER_BYTES)
        .half_close(true)
        .serve_connection(TokioIo::new(stream), TowerToHyperService::new(routes.merge(monitoring)))
        .with_upgrades();
    let mut connection = pin!(connection);
    if let Ok(ended) = timeout(limits::HTTP_TIME, &mut connection).await {
        return ended.map_err(io::Error::other);
    }
    // A proxy may have just begun a request.
    connection.as_mut().graceful_shutdown();
    timeout(limits::HTTP_TIME, connection).await?.map_err(io::Error::other)
}

impl Connection {
    /// The caller's token, with the header that stores or renews it.
    fn token(&self, headers: &HeaderMap) -> (Token, [(HeaderName, String); 1]) {
        let token = Token::of(headers);
        let is_tls = self.gateway.is_proxy(self.peer)
            && headers.get("x-forwarded-proto").is_some_and(|scheme| scheme == "https");
        (token, [(header::SET_COOKIE, token.cookie(is_tls))])
    }

    /// Asks the server something, as the browser whose cookie came with these headers.
    async fn ask(&self, headers: &HeaderMap, request: Request) -> Result<Reply, Failure> {
        let caller = Caller::browser(Token::of(headers).key(), self.admit(headers)?);
        // Each request has a channel of its own. A proxy sends many people's down one HTTP
        // connection, and a password that one of them gave must not let the next one in.
        let mut channel = self.gateway.server().connect(caller);
        channel.send(&request).await.map_err(unavailable)?;
        let refusal = loop {
            match channel.receive().await.map_err(unavailable)? {
                Notice::Reply(reply) => return Ok(reply),
                Notice::Refused(refusal) => break refusal,
                _ => {}
            }
        };
        let status = match refusal.code {
            Code::PasswordNeeded | Code::WrongPassword => StatusCode::UNAUTHORIZED,
            Code::NotOperator => StatusCode::FORBIDDEN,
            _ => StatusCode::TOO_MANY_REQUESTS,
        };
        Err((status, refusal.text))
    }

    /// Refuses a request that another site's page made, or one too many from its address.
    fn admit(&self, headers: &HeaderMap) -> Result<IpAddr, (StatusCode, String)> {
        let Self { gateway, peer, permit } = self;
        if !forwarded::is_own_origin(headers, gateway.is_proxy(*peer)) {
            let [origin, host] = [header::ORIGIN, header::HOST].map(|name| headers.get(name));
            let remedy = "a proxy must pass on the Host header";
            tracing::warn!(%peer, ?origin, ?host, "refused a page from another site: {remedy}");
            return Err((StatusCode::FORBIDDEN, "Only this server's own page may connect.".into()));
        }
        let address = forwarded::real_address(*peer, headers, |hop| gateway.is_proxy(hop));
        let moved = permit.lock().unwrap_or_else(PoisonError::into_inner).transfer(address);
        moved.map(|()| address).map_err(|refusal| (StatusCode::TOO_MANY_REQUESTS, refusal.text))
    }
}

#[derive(Deserialize)]
struct Pin {
    tournament: Option<u64>,
}

/// The body is the server's password, or empty.
async fn overview(
    State(connection): State<Connection>,
    Query(pin): Query<Pin>,
    headers: HeaderMap,
    password: String,
) -> Result<Json<Overview>, Failure> {
    let password = (!password.is_empty()).then(|| Password::new(password));
    connection.gateway.wait_for_overview_turn().await;
    match connection
        .ask(&headers, Request::Overview { password, pinned: pin.tournament.map(TournamentId) })
        .await?
    {
        Reply::Overview(overview) => Ok(Json(Overview::from(*overview))),
        _ => Err(unavailable("The server gave no overview.")),
    }
}

/// The body is the code from the operator's link.
async fn operate(
    State(connection): State<Connection>,
    headers: HeaderMap,
    code: String,
) -> Result<(), Failure> {
    connection.ask(&headers, Request::Operate { code }).await.map(drop)
}

async fn results(
    State(connection): State<Connection>,
    headers: HeaderMap,
) -> Result<impl IntoResponse, Failure> {
    connection.ask(&headers, Request::Export(Export::Results)).await?;
    let store = connection
        .gateway
        .offer()
        .store
        .clone()
        .ok_or_else(|| unavailable("This server saves nothing."))?;
    let csv = tokio::task::spawn_blocking(move || crate::results::csv(&store)).await;
    let csv = csv.map_err(unavailable)?.map_err(unavailable)?;
    let headers = [
        (header::CONTENT_TYPE, "text/csv; charset=utf-8"),
        (header::CONTENT_DISPOSITION, "attachment"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    // Without the mark, Excel misreads any name that is not ASCII.
    Ok((headers, format!("\u{feff}{csv}")))
}

type Failure = (StatusCode, String);

fn unavailable(cause: impl ToString) -> Failure {
    (StatusCode::SERVICE_UNAVAILABLE, cause.to_string())
}

#[derive(Deserialize)]
struct Choices {
    game: String,
    purpose: FormFor,
    /// Each as `key=value`, with spaces between.
    chosen: String,
}

async fn form(Query(asked): Query<Choices>) -> Result<Json<Form>, StatusCode> {
    let chosen: Vec<&str> = asked.chosen.split(' ').collect();
    Form::new(&asked.game, asked.purpose, &chosen).map(Json).ok_or(StatusCode::NOT_FOUND)
}

async fn front_page(State(connection): State<Connection>, headers: HeaderMap) -> impl IntoResponse {
    (connection.token(&headers).1, page::index(&headers))
}

async fn socket(
    State(connection): State<Connection>,
    Query(arrival): Query<Arrival>,
    headers: HeaderMap,
    upgrade: Result<Upgrade, Response>,
) -> Response {
    let (token, cookie) = connection.token(&headers);
    let peer = connection.peer;
    let upgrade = match upgrade {
        Ok(upgrade) => upgrade,
        Err(rejection) => {
            let remedy = "a proxy must use HTTP/1.1, and pass on Upgrade and Connection";
            tracing::warn!(%peer, "refused /ws, which was not asked for as a WebSocket: {remedy}");
            return rejection;
        }
    };
    let address = match connection.admit(&headers) {
        Ok(address) => address,
        // A page cannot read the answer to its handshake.
        Err((StatusCode::TOO_MANY_REQUESTS, why)) => {
            let response = upgrade.response();
            tokio::spawn(async move {
                if let Ok(socket) = upgrade.into_socket().await {
                    Browser::new(socket).dismiss(&why).await;
                }
            });
            return response;
        }
        Err(refusal) => return refusal.into_response(),
    };
    let Connection { gateway, permit, .. } = connection;
    let uid = arrival.uid.and_then(|uid| FromHex::from_hex(uid).ok());
    let settings = Settings {
        // The page makes its own pauses, as it animates.
        has_pauses: false,
        draws_view: true,
        login: arrival.name.and_then(|name| Name::new(&name).ok()).map(Login::Name),
        has_bell: arrival.bell.as_deref() != Some("off"),
        intent: arrival
            .join
            .filter(|table| table.len() <= limits::NAME_BYTES)
            .map_or(Intent::Lobby, Intent::Join),
        lock_key: token.lock_key(),
        last_match: arrival.playing.map(MatchId).zip(uid.map(MatchUid)),
        ..settings(Mode::Join)
    };
    let caller = Caller::browser(token.key(), address);
    let response = upgrade.response();
    tokio::spawn(async move {
        let mut browser = match upgrade.into_socket().await {
            Ok(socket) => Browser::new(socket),
            Err(error) => return tracing::debug!(%address, %error, "no WebSocket"),
        };
        let ended = gateway.run_session(caller, settings, &mut browser).await;
        match ended {
            Ok(_) => browser.dismiss("").await,
            Err(Stop::Failed(cause)) => browser.dismiss(&cause).await,
            // Unless it is dismissed, the page keeps trying.
            Err(Stop::ServerGone) => {}
        }
        drop(permit);
    });
    (cookie, response).into_response()
}
