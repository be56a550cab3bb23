//! The routes for whatever watches the server: `/healthz`, and `/metrics` if that is on.

use axum::Router;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;

use crate::Handle;

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

pub fn routes(server: Handle, has_metrics: bool) -> Router {
    let routes = Router::new().route("/healthz", get(health));
    if has_metrics { routes.route("/metrics", get(metrics)) } else { routes }.with_state(server)
}

async fn health(State(server): State<Handle>) -> impl IntoResponse {
    let (status, text) = match server.check_health().await {
        Ok(()) => (StatusCode::OK, "ok\n".to_owned()),
        Err(why) => (StatusCode::SERVICE_UNAVAILABLE, format!("{why}\n")),
    };
    (status, [(header::CACHE_CONTROL, "no-store")], text)
}

async fn metrics(State(server): State<Handle>) -> Response {
    match server.metrics().await {
        Some(text) => ([(header::CONTENT_TYPE, OPEN_METRICS)], text).into_response(),
        None => StatusCode::SERVICE_UNAVAILABLE.into_response(),
    }
}
