//! The page's files, which are built into the program.
//!
//! The address of every file but the page itself holds a hash of them all. A browser may keep
//! those for good, and after an upgrade the page names new ones.

use std::collections::HashMap;
use std::io::Write;
use std::sync::LazyLock;

use axum::body::Bytes;
use axum::extract::Path;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use flate2::{Compression, write::GzEncoder};
use sha2::{Digest, Sha256};

use super::compact::compact;
use super::sources::{INDEX, PROJECTOR_INDEX, PROJECTOR_SOURCES, SOURCES};

/// Only this server's own files may run or load, and nothing inline.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

struct Site {
    version: String,
    index: File,
    projector_index: File,
    files: HashMap<&'static str, File>,
}

struct File {
    media_type: &'static str,
    plain: Bytes,
    gzipped: Bytes,
}

static SITE: LazyLock<Site> = LazyLock::new(|| {
    let sources = SOURCES.iter().chain(PROJECTOR_SOURCES);
    let texts = sources.clone().map(|&(_, text)| text).chain([INDEX, PROJECTOR_INDEX]);
    let hash = texts.fold(Sha256::new(), Sha256::chain_update).finalize();
    let version = hex::encode(&hash[..8]);
    let links: String = SOURCES.iter().filter_map(|(path, _)| link(path)).collect();
    let index = |text: &str| File::new("index.html", text.replace("VERSION", &version).into());
    Site {
        index: index(&INDEX.replace("<!-- files -->", &links)),
        projector_index: index(PROJECTOR_INDEX),
        files: sources.map(|&(path, text)| (path, File::new(path, compact(text).into()))).collect(),
        version,
    }
});

/// With every module named up front, a browser does not find them one import at a time.
fn link(path: &str) -> Option<String> {
    let relation = match path.rsplit('.').next()? {
        "js" => "modulepreload",
        "css" => "stylesheet",
        _ => return None,
    };
    Some(format!("<link rel=\"{relation}\" href=\"page/VERSION/{path}\">\n"))
}

impl File {
    fn new(path: &str, plain: Bytes) -> Self {
        let media_type = match path.rsplit('.').next() {
            Some("js") => "text/javascript; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "text/html; charset=utf-8",
        };
        let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
        let gzipped = encoder.write_all(&plain).and_then(|()| encoder.finish());
        Self { media_type, plain, gzipped: gzipped.expect("writing to memory cannot fail").into() }
    }

    fn response(&self, caching: &'static str, request: &HeaderMap) -> Response {
        let tag = format!("W/\"{}\"", SITE.version);
        let lists = |name, item: &str| {
            let values = request.get_all(name).iter().filter_map(|value| value.to_str().ok());
            values.flat_map(|list| list.split(',')).any(|listed| listed.trim() == item)
        };
        let headers = [
            (header::CONTENT_TYPE, self.media_type),
            (header::CONTENT_SECURITY_POLICY, POLICY),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (header::REFERRER_POLICY, "same-origin"),
            (header::CACHE_CONTROL, caching),
            (header::VARY, "accept-encoding"),
            (header::ETAG, &tag),
        ];
        if lists(header::IF_NONE_MATCH, &tag) {
            (StatusCode::NOT_MODIFIED, headers).into_response()
        } else if lists(header::ACCEPT_ENCODING, "gzip") {
            let encoding = [(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"))];
            (headers, encoding, self.gzipped.clone()).into_response()
        } else {
            (headers, self.plain.clone()).into_response()
        }
    }
}

/// A browser asks about the page at every visit. It is private, because it sets the cookie.
pub fn index(request: &HeaderMap) -> Response {
    SITE.index.response("private, no-cache", request)
}

pub async fn projector_index(request: HeaderMap) -> Response {
    SITE.projector_index.response("no-cache", &request)
}

pub async fn file(Path((version, path)): Path<(String, String)>, request: HeaderMap) -> Response {
    match SITE.files.get(path.as_str()).filter(|_| version == SITE.version) {
        Some(file) => file.response("public, max-age=31536000, immutable", &request),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_whole_page_is_under_200_kb() {
        let files = SOURCES.iter().map(|(path, _)| &SITE.files[path]).chain([&SITE.index]);
        let bytes: usize = files.map(|file| file.plain.len()).sum();
        assert!(bytes < 200_000, "{bytes} bytes");
    }
}
