//! The page at `/`, and its WebSocket at `/ws`.

use std::io;
use std::net::IpAddr;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use axum::Router;
use axum::extract::{Query, State, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use base64::prelude::{BASE64_STANDARD, Engine};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use serde::Deserialize;
use sha2::{Digest, Sha256};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::time::timeout;
use wardroom_protocol::text::Name;
use wardroom_protocol::{MatchId, PublicKey, Refusal};
use wardroom_server::{Caller, Door, Pass};

use super::{Guests, forwarded, settings};
use crate::console::{Intent, Settings, Venue};
use crate::frontends::Browser;
use crate::limits;
use crate::session::Stop;

const STYLE: &str = include_str!("../../web/style.css");
const SCRIPT: &str = include_str!("../../web/page.js");
const COOKIE: &str = "wardroom=";
/// The longest that browsers allow.
const COOKIE_DAYS: u32 = 400;

/// One response holds it all: a browser's spare connections sit silent, and so get taken for
/// people typing.
static PAGE: LazyLock<String> = LazyLock::new(|| {
    include_str!("../../web/index.html").replace("/*style*/", STYLE).replace("/*script*/", SCRIPT)
});

static POLICY: LazyLock<String> = LazyLock::new(|| {
    // Browsers hash the text after making its line endings plain.
    let hash = |text: &str| BASE64_STANDARD.encode(Sha256::digest(text.replace("\r\n", "\n")));
    format!(
        "default-src 'none'; script-src 'sha256-{}'; style-src 'sha256-{}'; img-src data:; \
         connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
        hash(SCRIPT),
        hash(STYLE)
    )
});

#[derive(Clone)]
struct Connection {
    guests: Guests,
    peer: IpAddr,
    pass: Arc<Mutex<Pass>>,
}

/// What the page remembers, or was opened with. None of it is trusted: the cookie is the proof.
#[derive(Deserialize)]
struct Arrival {
    name: Option<String>,
    join: Option<String>,
    /// The match that it was playing when it last heard.
    playing: Option<u64>,
}

pub async fn serve(
    guests: Guests,
    stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
    peer: IpAddr,
    pass: Result<Pass, Refusal>,
) -> io::Result<()> {
    let routes = match pass {
        Ok(pass) => Router::new()
            .route("/", get(page))
            .route("/ws", get(socket))
            .with_state(Connection { guests, peer, pass: Arc::new(Mutex::new(pass)) }),
        Err(refusal) => {
            Router::new().fallback(async || (StatusCode::SERVICE_UNAVAILABLE, refusal.text))
        }
    };
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(limits::HELLO_TIME)
        .max_buf_size(limits::HTTP_HEADER_BYTES)
        .half_close(true)
        .serve_connection(TokioIo::new(stream), TowerToHyperService::new(routes))
        .with_upgrades();
    timeout(limits::HTTP_TIME, connection).await?.map_err(io::Error::other)
}

/// The browser's token, or a new one, with the header that stores or renews it.
fn token(
    connection: &Connection,
    headers: &HeaderMap,
) -> ([u8; 16], [(header::HeaderName, String); 1]) {
    let cookies =
        headers.get_all(header::COOKIE).iter().filter_map(|cookies| cookies.to_str().ok());
    let token: [u8; 16] = (cookies.flat_map(|cookies| cookies.split(';')))
        .find_map(|cookie| hex::decode(cookie.trim().strip_prefix(COOKIE)?).ok()?.try_into().ok())
        .unwrap_or_else(rand::random);
    let is_tls = connection.guests.is_proxy(connection.peer)
        && headers.get("x-forwarded-proto").is_some_and(|scheme| scheme == "https");
    // With `Strict`, following a link here would send no token, and so replace it.
    let cookie = format!(
        "{COOKIE}{}; Path=/; Max-Age={}; HttpOnly; SameSite=Lax{}",
        hex::encode(token),
        COOKIE_DAYS * 86_400,
        if is_tls { "; Secure" } else { "" }
    );
    (token, [(header::SET_COOKIE, cookie)])
}

async fn page(State(connection): State<Connection>, headers: HeaderMap) -> impl IntoResponse {
    let guards = [
        (header::CONTENT_SECURITY_POLICY, POLICY.as_str()),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    (guards, token(&connection, &headers).1, Html(PAGE.as_str()))
}

async fn socket(
    State(connection): State<Connection>,
    Query(arrival): Query<Arrival>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let (token, cookie) = token(&connection, &headers);
    let Connection { guests, peer, pass } = connection;
    if !forwarded::is_own_origin(&headers, guests.is_proxy(peer)) {
        return (StatusCode::FORBIDDEN, "Only this server's own page may connect.").into_response();
    }
    let address = forwarded::real_address(peer, &headers, |hop| guests.is_proxy(hop));
    if let Err(refusal) = pass.lock().unwrap_or_else(PoisonError::into_inner).transfer(address) {
        return (StatusCode::TOO_MANY_REQUESTS, refusal.text).into_response();
    }
    // The store holds only this hash. Nobody has a private key that proves it in a handshake.
    let key =
        PublicKey(Sha256::new().chain_update("browser").chain_update(token).finalize().into());
    let settings = Settings {
        name: arrival.name.and_then(|name| Name::new(&name).ok()),
        intent: match (arrival.join, arrival.playing) {
            (Some(table), _) if table.len() <= limits::NAME_BYTES => Intent::Join(table),
            (_, Some(id)) => Intent::Revisit(MatchId(id)),
            _ => Intent::Lobby,
        },
        ..settings(Venue::Visiting)
    };
    let upgrade = upgrade
        .max_message_size(limits::REQUEST_FRAME_BYTES)
        .max_frame_size(limits::REQUEST_FRAME_BYTES)
        .read_buffer_size(limits::LINE_BYTES)
        .write_buffer_size(0);
    let response = upgrade.on_upgrade(async move |socket| {
        let mut browser = Browser::new(socket);
        match guests.attend(Caller::player(key, address), settings, &mut browser).await {
            Ok(()) => browser.dismiss("").await,
            Err(Stop::Failed(cause)) => browser.dismiss(&cause).await,
            // Unless it is dismissed, the page keeps trying.
            Err(Stop::ServerGone) => {}
        }
        drop(pass);
    });
    (cookie, response).into_response()
}
