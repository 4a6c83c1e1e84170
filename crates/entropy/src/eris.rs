//! The client of an Eris-style source: `GET /api/eris/invoke?size=N` answers `{"data": BASE64}`.

use std::collections::HashSet;
use std::net::IpAddr;
use std::time::Duration;

use base64::Engine;
use oddsmith_core::Digest;
use reqwest::Url;
use reqwest::header::HeaderValue;

use crate::{EntropyError, POOL_BYTES};

const INVOKE_PATH: &str = "/api/eris/invoke";
const MAX_REPLY_BYTES: usize = 1 << 20;
const MIN_DATA_BYTES: usize = 32;

/// How to reach a remote source. There is no default address.
#[derive(Clone)]
#[non_exhaustive]
pub struct ErisConfig {
    url: String,
    key: String,
    /// How long one fetch may take. The default is 5 s.
    pub timeout: Duration,
    /// The least time between fetches. The default is 1 s; it grows up to 64-fold while the source fails.
    pub pause: Duration,
}

impl ErisConfig {
    /// `url` is the service's base address: HTTPS, or HTTP on this machine. `key` is sent as `X-API-Key`.
    pub fn new(url: impl Into<String>, key: impl Into<String>) -> Self {
        Self {
            url: url.into(),
            key: key.into(),
            timeout: Duration::from_secs(5),
            pause: Duration::from_secs(1),
        }
    }
}

// Neither the key nor the address, which may hold a password, may reach a log.
impl std::fmt::Debug for ErisConfig {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("ErisConfig").field("timeout", &self.timeout).finish_non_exhaustive()
    }
}

pub(crate) struct ErisClient {
    http: reqwest::Client,
    url: Url,
    key: HeaderValue,
    /// Made on the pool's thread, because a runtime may not be dropped inside another.
    runtime: Option<tokio::runtime::Runtime>,
    previous: Digest,
}

fn is_loopback(url: &Url) -> bool {
    let host = url.host_str().unwrap_or_default();
    host == "localhost" || host.trim_matches(['[', ']']).parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
}

fn invoke_url(base: &str) -> Result<Url, &'static str> {
    let mut url = Url::parse(base.trim())
        .ok()
        .filter(|url| matches!(url.scheme(), "http" | "https"))
        .ok_or("its address is not a URL; write it like https://entropy.example.com")?;
    if url.scheme() == "http" && !is_loopback(&url) {
        return Err("plain HTTP would expose its key; use an https:// address");
    }
    let prefix = url.path().trim_end_matches('/').trim_end_matches(INVOKE_PATH).to_owned();
    url.set_path(&format!("{prefix}{INVOKE_PATH}"));
    url.set_query(Some(&format!("size={POOL_BYTES}")));
    Ok(url)
}

/// Says what went wrong in our own words, since a source may echo the key back.
fn describe(error: reqwest::Error) -> String {
    match error {
        _ if error.is_timeout() => "it did not answer in time",
        _ if error.is_connect() => "no connection could be made; check its address and certificate",
        _ => "its reply broke off",
    }
    .to_owned()
}

impl ErisClient {
    pub(crate) fn new(config: ErisConfig) -> Result<Self, EntropyError> {
        let url = invoke_url(&config.url).map_err(EntropyError::Config)?;
        let mut key = HeaderValue::from_str(config.key.trim())
            .ok()
            .filter(|key| !key.is_empty())
            .ok_or(EntropyError::Config("its key must be one line of text, and not empty"))?;
        key.set_sensitive(true);
        // This fails only if the program has chosen a provider already.
        #[allow(
            deprecated,
            reason = "ring lacks post-quantum key exchange, but builds with no CMake or NASM"
        )]
        let _ = rustls::crypto::ring::default_provider().install_default();
        // A redirect would carry the key to another host.
        let mut builder =
            reqwest::Client::builder().timeout(config.timeout).redirect(reqwest::redirect::Policy::none());
        if is_loopback(&url) {
            builder = builder.no_proxy();
        }
        if url.scheme() == "http" {
            builder = builder.tls_certs_only([]);
        }
        let http = builder.build().map_err(|error| EntropyError::System(error.without_url().to_string()))?;
        Ok(Self { http, url, key, runtime: None, previous: Digest::default() })
    }

    pub(crate) fn fetch(&mut self) -> Result<Vec<u8>, String> {
        let runtime = match self.runtime.take() {
            Some(runtime) => runtime,
            None => tokio::runtime::Builder::new_current_thread()
                .enable_all()
                .build()
                .map_err(|error| error.to_string())?,
        };
        let body = runtime.block_on(self.download());
        self.runtime = Some(runtime);
        let bytes = decode(&body?)?;
        let digest = Digest::of(&bytes);
        if std::mem::replace(&mut self.previous, digest) == digest {
            return Err("it sent the same bytes twice".into());
        }
        Ok(bytes)
    }

    async fn download(&self) -> Result<Vec<u8>, String> {
        let request = self.http.get(self.url.clone()).header("X-API-Key", self.key.clone());
        let mut reply = request.send().await.map_err(describe)?;
        match reply.status().as_u16() {
            200 => {}
            status @ (401 | 403) => return Err(format!("it refused the key (HTTP {status})")),
            status => return Err(format!("it answered HTTP {status}")),
        }
        let mut body = Vec::new();
        while let Some(chunk) = reply.chunk().await.map_err(describe)? {
            if body.len() + chunk.len() > MAX_REPLY_BYTES {
                return Err("its reply is larger than 1 MiB".into());
            }
            body.extend_from_slice(&chunk);
        }
        Ok(body)
    }
}

fn decode(body: &[u8]) -> Result<Vec<u8>, &'static str> {
    #[derive(serde::Deserialize)]
    struct Reply {
        data: String,
    }
    let reply: Reply =
        serde_json::from_slice(body).map_err(|_| "its reply is not JSON with a `data` string")?;
    let mut text = reply.data;
    text.retain(|c| !c.is_ascii_whitespace() && c != '=');
    let bytes = base64::engine::general_purpose::STANDARD_NO_PAD
        .decode(text)
        .map_err(|_| "its `data` is not base64")?;
    if bytes.len() < MIN_DATA_BYTES {
        return Err("it sent fewer than 32 bytes");
    }
    // Random bytes fail this less than once in 10^30 replies; a stuck source always does.
    if bytes[..MIN_DATA_BYTES].iter().collect::<HashSet<_>>().len() < 8 {
        return Err("its bytes are plainly not random");
    }
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::invoke_url;

    #[test]
    fn the_key_travels_in_the_clear_only_on_this_machine() {
        assert!(invoke_url("http://entropy.invalid").unwrap_err().contains("https://"));
        assert!(invoke_url("http://[::1]:9").is_ok());
    }

    #[test]
    fn the_address_may_be_the_base_or_the_whole_path() {
        for base in ["https://entropy.invalid/v2/", "https://entropy.invalid/v2/api/eris/invoke?size=1"] {
            assert_eq!(
                invoke_url(base).unwrap().as_str(),
                "https://entropy.invalid/v2/api/eris/invoke?size=5000"
            );
        }
    }
}
