//! The security headers on every response, pages included.

use axum::http::{HeaderMap, HeaderName, HeaderValue};

/// PixiJS makes its workers and textures from blobs, and sets styles on its canvas.
const POLICY: &str = "default-src 'self'; script-src 'self'; style-src 'self' 'unsafe-inline'; \
    img-src 'self' blob: data:; font-src 'self' blob: data:; media-src 'self' blob: data:; \
    worker-src 'self' blob:; connect-src 'self' blob: data:; object-src 'none'; base-uri 'none'; \
    form-action 'self'; frame-ancestors 'self'";

pub(super) fn secure(frame_origins: &[String]) -> HeaderMap {
    let policy = frame_origins.iter().fold(POLICY.to_owned(), |policy, origin| format!("{policy} {origin}"));
    let headers = [
        ("content-security-policy", policy.as_str()),
        ("x-content-type-options", "nosniff"),
        ("referrer-policy", "no-referrer"),
        ("permissions-policy", "camera=(), microphone=(), geolocation=(), payment=()"),
        // Browsers heed this only over HTTPS.
        ("strict-transport-security", "max-age=15552000"),
    ];
    // The older header cannot name origins.
    let framing = frame_origins.is_empty().then_some(("x-frame-options", "SAMEORIGIN"));
    let header = |(name, value)| Some((HeaderName::from_static(name), HeaderValue::from_str(value).ok()?));
    headers.into_iter().chain(framing).filter_map(header).collect()
}
