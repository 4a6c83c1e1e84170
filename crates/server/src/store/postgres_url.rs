//! Reads a `postgres://` URL, with the TLS parameters that libpq takes and our client does not.

use std::process::Command;
use std::time::Duration;

use postgres::config::SslMode;
use postgres::{Client, Config, NoTls};
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use rustls::{ClientConfig, RootCertStore};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::{StoreError, Stored};
use crate::Error;

/// Where the database is, and how to know that it is the right one.
#[derive(Clone)]
pub(super) struct Target {
    config: Config,
    tls: Option<MakeRustlsConnect>,
    /// For libpq: with no password, and with TLS as strict as ours.
    public_url: String,
}

fn trusting(file: Option<String>) -> Result<MakeRustlsConnect, Error> {
    let provider = crate::world::prepare_tls();
    let Some(file) = file.filter(|file| file != "system") else {
        let none = |_| Error::new("this machine has no root certificates; name a PEM file with sslrootcert=");
        return Ok(MakeRustlsConnect::with_native_certs().map_err(none)?.0);
    };
    let mut roots = RootCertStore::empty();
    let certificates = CertificateDer::pem_file_iter(&file).into_iter().flatten().map_while(Result::ok);
    if roots.add_parsable_certificates(certificates).0 == 0 {
        return Err(Error::new(format!(
            "sslrootcert: cannot read a certificate from {file}; name a PEM file"
        )));
    }
    let builder = ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions();
    let builder = builder.map_err(|error| Error::new(format!("cannot make a TLS client: {error}")))?;
    Ok(MakeRustlsConnect::new(builder.with_root_certificates(roots).with_no_client_auth()))
}

fn public_url(base: &str, query: &str, has_tls: bool) -> String {
    let base = match base.split_once('@') {
        Some((login, place)) => format!("{}@{place}", login.split(':').take(2).collect::<Vec<_>>().join(":")),
        None => base.into(),
    };
    let is_kept = |pair: &&str| {
        !(pair.is_empty() || pair.starts_with("password=") || has_tls && pair.starts_with("sslmode="))
    };
    let pairs: Vec<_> =
        query.split('&').filter(is_kept).chain(has_tls.then_some("sslmode=verify-full")).collect();
    if pairs.is_empty() { base } else { format!("{base}?{}", pairs.join("&")) }
}

impl Target {
    /// The URL may hold a password, so no message quotes it.
    pub fn parse(url: &str) -> Result<Self, Error> {
        // As in libpq, the credentials run to the first @.
        let query_at = url.find('@').map_or(url.find('?'), |at| url[at..].find('?').map(|after| at + after));
        let (base, query) = query_at.map_or((url, ""), |at| (&url[..at], &url[at + 1..]));
        let (mut kept, mut root_file) = (Vec::new(), None);
        for pair in query.split('&').filter(|pair| !pair.is_empty()) {
            match pair {
                // Our `require` checks both the certificate and the host's name.
                "sslmode=verify-ca" | "sslmode=verify-full" => kept.push("sslmode=require"),
                _ if pair.starts_with("sslrootcert=") => {
                    let decoded =
                        serde_urlencoded::from_str::<Vec<(String, String)>>(&pair.replace('+', "%2B"));
                    root_file = decoded.ok().and_then(|mut pairs| pairs.pop()).map(|(_, file)| file);
                }
                _ => kept.push(pair),
            }
        }
        let url = if query_at.is_some() { format!("{base}?{}", kept.join("&")) } else { base.into() };
        let mut config: Config = url.parse().map_err(|error| {
            let error = StoreError::from(error);
            Error::new(format!(
                "the database URL is malformed ({error}); write postgres://USER:PASSWORD@HOST/NAME"
            ))
        })?;
        if config.get_connect_timeout().is_none() {
            config.connect_timeout(Duration::from_secs(5));
        }
        config.keepalives_idle(Duration::from_secs(20)).tcp_user_timeout(Duration::from_secs(30));
        if root_file.is_some() && config.get_ssl_mode() == SslMode::Prefer {
            config.ssl_mode(SslMode::Require);
        }
        let tls = (config.get_ssl_mode() == SslMode::Require).then(|| trusting(root_file)).transpose()?;
        Ok(Self { public_url: public_url(base, query, tls.is_some()), config, tls })
    }

    /// Points one of PostgreSQL's own programs at the database.
    pub fn pass_to(&self, command: &mut Command) {
        command.args(["--dbname", &self.public_url]);
        // The password goes by the environment, since anyone can read a command line.
        if let Some(password) = self.config.get_password() {
            command.env("PGPASSWORD", String::from_utf8_lossy(password).as_ref());
        }
        // Where the URL names no roots, libpq would look for them in the home folder.
        if self.tls.is_some() {
            let named = ["PGSSLROOTCERT", "SSL_CERT_FILE"].into_iter().find_map(std::env::var_os);
            command.env("PGSSLROOTCERT", named.unwrap_or_else(|| "system".into()));
        }
    }

    pub fn connect(&self) -> Stored<Client> {
        Ok(match &self.tls {
            Some(tls) => self.config.connect(tls.clone())?,
            None => self.config.connect(NoTls)?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn asking_for_tls_in_any_way_never_gives_a_plain_connection() {
        let roots = concat!("sslrootcert=", env!("CARGO_MANIFEST_DIR"), "/fixtures/test-root.pem");
        for (query, has_tls) in [
            (String::new(), false),
            ("?application_name=a".into(), false),
            (format!("?{roots}"), true),
            (format!("?sslmode=verify-full&{roots}&connect_timeout=9"), true),
            (format!("?{roots}&sslmode=verify-ca"), true),
        ] {
            let target = Target::parse(&format!("postgres://ann:pass?word@localhost/games{query}")).unwrap();
            assert_eq!(
                (target.tls.is_some(), target.config.get_dbname()),
                (has_tls, Some("games")),
                "{query}"
            );
            assert_eq!(target.config.get_password(), Some(b"pass?word".as_slice()));
            assert!(target.public_url.starts_with("postgres://ann@localhost/games"), "{query}");
            assert_eq!(target.public_url.ends_with("sslmode=verify-full"), has_tls, "{query}");
        }
        let missing = Target::parse("postgres://localhost/games?sslrootcert=no%20such.pem");
        assert!(missing.is_err_and(|error| error.to_string().contains("no such.pem")));
    }

    #[test]
    fn no_password_reaches_a_command_line() {
        for (url, public) in [
            (
                "postgres://ann:se:cret@/games?host=/run/postgresql",
                "postgres://ann@/games?host=/run/postgresql",
            ),
            ("postgres://ann@db:5433/games?password=se:cret", "postgres://ann@db:5433/games"),
        ] {
            let target = Target::parse(url).unwrap();
            assert_eq!(target.public_url, public);
            assert_eq!(target.config.get_password(), Some(b"se:cret".as_slice()));
        }
    }
}
