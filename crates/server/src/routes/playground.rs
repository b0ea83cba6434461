//! The playground's files, embedded at build time. They hold no data, so they need no key.

use axum::Router;
use axum::http::header;
use axum::response::IntoResponse;
use axum::routing::get;
use include_dir::{Dir, DirEntry, include_dir};

use crate::state::Shared;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../playground");

/// Nothing inline and nothing from elsewhere, but for the media that an assistant's messages point to.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; font-src 'self'; \
    img-src 'self' data: https:; media-src 'self' data: https:; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'";

pub fn routes() -> Router<Shared> {
    add_folder(Router::new(), &FILES)
}

fn add_folder(router: Router<Shared>, folder: &'static Dir) -> Router<Shared> {
    folder.entries().iter().fold(router, |router, entry| match entry {
        DirEntry::Dir(inner) => add_folder(router, inner),
        DirEntry::File(file) => {
            let name = file.path().to_string_lossy();
            let Some(media_type) = media_type(&name) else { return router };
            let path = if name == "index.html" { "/".into() } else { format!("/{name}") };
            router.route(&path, get(move || async move { respond(media_type, file.contents()) }))
        }
    })
}

fn media_type(name: &str) -> Option<&'static str> {
    Some(match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "js" | "mjs" => "text/javascript; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        _ => return None,
    })
}

fn respond(media_type: &'static str, contents: &'static [u8]) -> impl IntoResponse {
    let headers = [
        (header::CONTENT_TYPE, media_type),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    (headers, contents)
}
