//! Turns an HTTP request into a WebSocket.
//!
//! axum checks the request, but its own WebSocket hides the stream, which `websocket` writes to.

use axum::extract::{FromRequestParts, WebSocketUpgrade};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use hyper::upgrade::{OnUpgrade, Upgraded};
use hyper_util::rt::TokioIo;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::handshake::derive_accept_key;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};

use crate::limits;

/// Most lines are a few bytes. The buffer grows for a longer one.
const READ_BYTES: usize = 128;

pub type WebSocket = WebSocketStream<TokioIo<Upgraded>>;

/// A valid request for a WebSocket.
pub struct Upgrade {
    stream: OnUpgrade,
    accept_key: String,
}

impl<S: Send + Sync> FromRequestParts<S> for Upgrade {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Response> {
        let stream = parts.extensions.get::<OnUpgrade>().cloned();
        if let Err(rejection) = WebSocketUpgrade::from_request_parts(parts, state).await {
            return Err(rejection.into_response());
        }
        match (stream, parts.headers.get(header::SEC_WEBSOCKET_KEY)) {
            (Some(stream), Some(key)) => {
                Ok(Self { stream, accept_key: derive_accept_key(key.as_bytes()) })
            }
            _ => Err(StatusCode::BAD_REQUEST.into_response()),
        }
    }
}

impl Upgrade {
    pub fn response(&self) -> Response {
        let headers = [
            (header::CONNECTION, "upgrade"),
            (header::UPGRADE, "websocket"),
            (header::SEC_WEBSOCKET_ACCEPT, &self.accept_key),
        ];
        (StatusCode::SWITCHING_PROTOCOLS, headers).into_response()
    }

    /// Waits until the response has gone.
    pub async fn into_socket(self) -> hyper::Result<WebSocket> {
        let stream = TokioIo::new(self.stream.await?);
        let config = WebSocketConfig::default()
            .max_message_size(Some(limits::REQUEST_FRAME_BYTES))
            .max_frame_size(Some(limits::REQUEST_FRAME_BYTES))
            .read_buffer_size(READ_BYTES);
        Ok(WebSocket::from_raw_socket(stream, Role::Server, Some(config)).await)
    }
}
