//! Serves the page's files, which are built into the program from `web/`.
//!
//! The address of every file but the page itself holds a hash of them all. A browser may keep
//! those for good, and after an upgrade the page names new ones.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::io::Write;
use std::sync::LazyLock;

use axum::body::Bytes;
use axum::extract::Path;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use flate2::Compression;
use flate2::write::GzEncoder;
use sha2::{Digest, Sha256};

/// Only this server's own files may run or load, and nothing inline.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

#[derive(rust_embed::Embed)]
#[folder = "web"]
struct Web;

struct Site {
    version: String,
    index: File,
    projector_index: File,
    files: HashMap<String, File>,
}

struct File {
    media_type: &'static str,
    plain: Bytes,
    gzipped: Bytes,
}

static SITE: LazyLock<Site> = LazyLock::new(|| {
    let read = |path: Cow<'static, str>| Some((path.to_string(), Web::get(&path)?.data));
    let sources: BTreeMap<String, _> = Web::iter().filter_map(read).collect();
    let hash = sources.values().fold(Sha256::new(), Sha256::chain_update).finalize();
    let version = hex::encode(&hash[..8]);
    // With every module named up front, a browser does not find them one import at a time.
    let modules = sources
        .keys()
        .filter(|path| path.ends_with(".js") && is_for_players(path) && *path != "floor.js");
    let link = |path| format!("<link rel=\"modulepreload\" href=\"page/VERSION/{path}\">\n");
    let links: String = modules.map(link).collect();
    let index = |path: &str| {
        let text = String::from_utf8_lossy(&sources[path]).replace("<!-- modules -->", &links);
        File::new(path, text.replace("VERSION", &version).into())
    };
    let others =
        sources.iter().filter(|(path, _)| !path.ends_with(".html") && !path.ends_with(".ts"));
    Site {
        index: index("index.html"),
        projector_index: index("projector/index.html"),
        files: others
            .map(|(path, data)| (path.clone(), File::new(path, data.to_vec().into())))
            .collect(),
        version,
    }
});

fn is_for_players(path: &str) -> bool {
    !path.starts_with("projector/")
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
    fn a_phone_loads_under_130_kb() {
        let files =
            SITE.files.iter().filter(|(path, _)| is_for_players(path)).map(|(_, file)| file);
        let bytes: usize = files.chain([&SITE.index]).map(|file| file.gzipped.len()).sum();
        assert!(bytes < 130_000, "{bytes} bytes");
    }

    #[test]
    fn the_page_links_every_stylesheet() {
        let index = String::from_utf8_lossy(&SITE.index.plain);
        for path in SITE.files.keys().filter(|path| path.starts_with("styles/")) {
            assert!(index.contains(path), "{path}");
        }
    }
}
