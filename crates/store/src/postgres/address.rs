//! A `postgres://` URL, read as libpq reads it.

use std::time::Duration;

use tokio_postgres::Config;
use tokio_postgres::config::{Host, SslMode};
use tokio_postgres_rustls::MakeRustlsConnect;
use yao_types::Result;

use super::client::with_cause;
use super::timeouts::{CONNECT_TIMEOUT, WAIT_TIMEOUT};
use super::tls::{self, Trust};
use crate::fault::fault;

pub struct Address {
    pub config: Config,
    pub tls: MakeRustlsConnect,
}

impl Address {
    pub fn parse(url: &str) -> Result<Self> {
        if has_stray_at(url) {
            return Err(fault("it has an `@` that is not before the host; in a password or a user's name, write %40"));
        }
        let (url, mode, roots) = take_tls_options(url);
        let mut config: Config = url.parse().map_err(|error| fault(with_cause(&error)))?;
        let (mode, trust) = tls_policy(mode.as_deref(), roots)?;
        config.ssl_mode(mode);
        fill_defaults(&mut config);
        Ok(Self { config, tls: tls::connector(trust)? })
    }
}

/// The driver takes what follows the first `@` for the host, so a password there would end up in errors.
fn has_stray_at(url: &str) -> bool {
    let is_in_query = |(_, query): (&str, &str)| query.contains('@') && query.contains("password=");
    url.matches('@').count() > 1 || url.split_once('?').is_some_and(is_in_query)
}

/// The driver knows neither `sslrootcert` nor the verifying values of `sslmode`.
fn take_tls_options(url: &str) -> (String, Option<String>, Option<String>) {
    let after_password = url.find('@').unwrap_or(0);
    let query_start = url.match_indices('?').map(|(at, _)| at).find(|at| *at > after_password);
    let (base, query) = url.split_at(query_start.unwrap_or(url.len()));
    let (mut mode, mut roots, mut kept) = (None, None, Vec::new());
    for option in query.trim_start_matches('?').split('&') {
        match url::form_urlencoded::parse(option.as_bytes()).next() {
            Some((name, value)) if name == "sslmode" => mode = Some(value.into_owned()),
            Some((name, value)) if name == "sslrootcert" => roots = Some(value.into_owned()),
            Some(_) => kept.push(option),
            None => {}
        }
    }
    (format!("{base}?{}", kept.join("&")), mode, roots)
}

fn tls_policy(mode: Option<&str>, roots: Option<String>) -> Result<(SslMode, Trust)> {
    let named = roots.map(|roots| if roots == "system" { Trust::System } else { Trust::File(roots) });
    Ok(match (mode, named) {
        (Some("disable"), _) => (SslMode::Disable, Trust::Anyone),
        (None, None) | (Some("allow" | "prefer"), None) => (SslMode::Prefer, Trust::Anyone),
        (Some("allow" | "prefer"), Some(trust)) => (SslMode::Prefer, trust),
        (None | Some("require"), trust) => (SslMode::Require, trust.unwrap_or(Trust::Anyone)),
        (Some("verify-ca" | "verify-full"), trust) => (SslMode::Require, trust.unwrap_or(Trust::System)),
        (Some(other), _) => {
            return Err(fault(format!("sslmode is disable, prefer, require or verify-full, not `{other}`")));
        }
    })
}

fn fill_defaults(config: &mut Config) {
    if let (None, Ok(password)) = (config.get_password(), std::env::var("PGPASSWORD")) {
        config.password(password);
    }
    if config.get_application_name().is_none() {
        config.application_name("yao-agent");
    }
    if config.get_connect_timeout().is_none() {
        config.connect_timeout(CONNECT_TIMEOUT);
    }
    // So that an idle connection that was cut is noticed within a minute, not after two hours.
    if config.get_tcp_user_timeout().is_none() {
        config.tcp_user_timeout(WAIT_TIMEOUT).keepalives_idle(WAIT_TIMEOUT).keepalives_interval(Duration::from_secs(5));
    }
}

/// Never shows the password.
impl std::fmt::Display for Address {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let host = match self.config.get_hosts().first() {
            Some(Host::Tcp(name)) => name.clone(),
            #[cfg(unix)]
            Some(Host::Unix(folder)) => folder.display().to_string(),
            None => String::new(),
        };
        let port = self.config.get_ports().first().unwrap_or(&5432);
        write!(formatter, "postgres://{host}:{port}/{}", self.config.get_dbname().unwrap_or_default())
    }
}
