//! A QR code as a picture, for the links that the page shows.

use axum::extract::Query;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use qrcode::render::svg;
use qrcode::{EcLevel, QrCode};
use serde::Deserialize;

use crate::limits;

#[derive(Deserialize)]
pub struct Wanted {
    /// The page gives the whole link, since behind a proxy only the page knows its own address.
    link: String,
}

pub async fn picture(Query(Wanted { link }): Query<Wanted>) -> Response {
    let link = Some(link).filter(|link| link.len() <= limits::QR_LINK_BYTES);
    match link.and_then(|link| QrCode::with_error_correction_level(link, EcLevel::L).ok()) {
        Some(code) => {
            let headers =
                [(header::CONTENT_TYPE, "image/svg+xml"), (header::CACHE_CONTROL, "no-store")];
            (headers, code.render::<svg::Color<'_>>().build()).into_response()
        }
        None => (StatusCode::BAD_REQUEST, "That link is too long for a QR code.").into_response(),
    }
}
