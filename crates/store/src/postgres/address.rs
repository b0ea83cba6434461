//! A `postgres://` URL, read as libpq reads it.

use std::time::Duration;

use tokio_postgres::Config;
use tokio_postgres::config::{Host, SslMode};
use tokio_postgres_rustls::MakeRustlsConnect;
use yao_types::Result;

use super::client::with_cause;
use super::options::Options;
use super::timeouts::{CONNECT_TIMEOUT, WAIT_TIMEOUT};
use super::tls::{self, Trust};
use crate::fault::fault;

pub struct Address {
    pub config: Config,
    pub tls: MakeRustlsConnect,
}

impl Address {
    pub fn parse(url: &str) -> Result<Self> {
        Self::parse_with(url, |name| std::env::var(name).ok())
    }

    fn parse_with(url: &str, env: impl Fn(&str) -> Option<String>) -> Result<Self> {
        if has_stray_at(url) {
            return Err(fault("it has an `@` that is not before the host; in a password or a user's name, write %40"));
        }
        let (base, query) = split_at_query(url);
        let options = Options::read(query, &env)?;
        let url = format!("{base}?{}", options.for_driver.join("&"));
        let mut config: Config = url.parse().map_err(|error| fault(with_cause(&error)))?;
        let (mode, trust) = tls_policy(&options)?;
        let mode = if is_local_socket(&config) { SslMode::Disable } else { mode };
        config.ssl_mode(mode);
        fill_defaults(&mut config, &options, env("PGPASSWORD"));
        // With no TLS its files are not read, and need not exist.
        let tls = match mode {
            SslMode::Disable => tls::connector(Trust::Anyone, &Options::default()),
            _ => tls::connector(trust, &options),
        }?;
        for warning in &options.warnings {
            tracing::warn!("the store's URL: {warning}");
        }
        Ok(Self { config, tls })
    }

    /// For a whole connection. As in libpq, each host gets `connect_timeout`.
    pub fn connect_timeout(&self) -> Duration {
        let hosts = u32::try_from(self.config.get_hosts().len().max(1)).unwrap_or(u32::MAX);
        self.config.get_connect_timeout().unwrap_or(&CONNECT_TIMEOUT).saturating_mul(hosts)
    }
}

/// The driver takes what follows the first `@` for the host, so a password there would end up in errors.
fn has_stray_at(url: &str) -> bool {
    let is_in_query = |(_, query): (&str, &str)| query.contains('@') && query.contains("password=");
    url.matches('@').count() > 1 || url.split_once('?').is_some_and(is_in_query)
}

fn split_at_query(url: &str) -> (&str, &str) {
    let after_password = url.find('@').unwrap_or(0);
    let start = url.match_indices('?').map(|(at, _)| at).find(|at| *at > after_password);
    start.map_or((url, ""), |at| (&url[..at], &url[at + 1..]))
}

/// Postgres has no TLS on a Unix socket, so libpq ignores `sslmode` there.
fn is_local_socket(config: &Config) -> bool {
    config.get_hostaddrs().is_empty() && !config.get_hosts().iter().any(|host| matches!(host, Host::Tcp(_)))
}

fn tls_policy(options: &Options) -> Result<(SslMode, Trust<'_>)> {
    let roots = options.get("sslrootcert");
    // A variable may be there for other servers, so it alone does not insist on TLS.
    let implied = roots.is_some_and(|roots| roots == "system" || options.is_in_url("sslrootcert"));
    let mode = options.get("sslmode").unwrap_or(if implied { "verify-full" } else { "prefer" });
    let trust = match (mode, roots) {
        // Anyone can get a certificate from a public authority, so with those the name is always checked.
        (_, Some("system")) | ("verify-ca" | "verify-full", None) => Trust::System,
        ("verify-full", Some(path)) => Trust::AuthorityAndName(path),
        (_, Some(path)) => Trust::Authority(path),
        (_, None) => Trust::Anyone,
    };
    match mode {
        "disable" => Ok((SslMode::Disable, trust)),
        "allow" | "prefer" => Ok((SslMode::Prefer, trust)),
        "require" | "verify-ca" | "verify-full" => Ok((SslMode::Require, trust)),
        other => {
            let named = if options.is_in_url("sslmode") { "sslmode" } else { "PGSSLMODE" };
            Err(fault(format!("{named} is disable, prefer, require, verify-ca or verify-full, not `{other}`")))
        }
    }
}

fn fill_defaults(config: &mut Config, options: &Options, password: Option<String>) {
    if let (None, Some(password)) = (config.get_password(), password) {
        config.password(password);
    }
    if config.get_application_name().is_none() {
        config.application_name(options.get("fallback_application_name").unwrap_or("yao-agent"));
    }
    if config.get_connect_timeout().is_none() {
        config.connect_timeout(CONNECT_TIMEOUT);
    }
    // So that an idle connection that was cut is noticed within a minute, not after two hours.
    if config.get_tcp_user_timeout().is_none() {
        config.tcp_user_timeout(WAIT_TIMEOUT);
        if options.get("keepalives_idle").is_none() {
            config.keepalives_idle(WAIT_TIMEOUT);
        }
        if config.get_keepalives_interval().is_none() {
            config.keepalives_interval(Duration::from_secs(5));
        }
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

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(query: &str, env: &[(&str, &str)]) -> Result<Config> {
        let env = |name: &str| env.iter().find(|(set, _)| *set == name).map(|(_, value)| value.to_string());
        Address::parse_with(&format!("postgres://ann@127.0.0.1/db?{query}"), env).map(|address| address.config)
    }

    #[test]
    fn the_url_wins_over_a_variable() {
        let required = [("PGSSLMODE", "require")];
        for (query, env, mode) in [
            ("", &[][..], SslMode::Prefer),
            ("", &[("PGSSLMODE", "")], SslMode::Prefer),
            ("", &required, SslMode::Require),
            ("", &[("PGREQUIRESSL", "1")], SslMode::Require),
            ("ssl=true", &[("PGSSLMODE", "disable")], SslMode::Require),
            ("sslmode=disable", &required, SslMode::Disable),
            ("sslmode=disable", &[("PGREQUIRESSL", "1"), ("PGSSLROOTCERT", "/no/such.pem")], SslMode::Disable),
            ("sslrootcert=", &[("PGSSLROOTCERT", "/no/such.pem")], SslMode::Prefer),
        ] {
            assert_eq!(parse(query, env).unwrap().get_ssl_mode(), mode, "{query} {env:?}");
        }
    }

    #[test]
    fn options_reach_the_driver_and_defaults_do_not_replace_them() {
        let query = "keepalives_count=3&keepalives_idle=7&keepalives_interval=2&fallback_application_name=a+b%20c";
        let config = parse(query, &[]).unwrap();
        assert_eq!((config.get_keepalives_retries(), config.get_keepalives_idle().as_secs()), (Some(3), 7));
        assert_eq!(config.get_keepalives_interval(), Some(Duration::from_secs(2)));
        assert_eq!(config.get_application_name(), Some("a+b c"));
    }

    #[test]
    fn what_is_harmless_to_ignore_is_named_without_its_value() {
        for name in ["client_encoding", "sslcompression", "sslpassword", "passfile", "krbsrvname", "sslkeylogfile"] {
            let warnings = Options::read(&format!("{name}=hunter2"), |_| None).unwrap().warnings.concat();
            assert!(warnings.starts_with(name) && !warnings.contains("hunter2"), "{warnings}");
        }
    }

    #[test]
    fn what_cannot_be_honoured_is_refused_by_name() {
        let options = "gssencmode=require sslcrl=a sslcrldir=a require_auth=md5 requirepeer=a sslcertmode=require \
            service=a oauth_client_secret=hunter2 scram_client_key=hunter2 replication=database sslsni=maybe \
            min_protocol_version=3.2 ssl_min_protocol_version=TLSv9 ssl_max_protocol_version=TLSv1.1 sslkey=a \
            sslcert=/no/such.pem target_session_attrs=standby keepalives_count=many unheard_of=1";
        for option in options.split_whitespace() {
            let message = parse(option, &[]).unwrap_err().message;
            assert!(message.contains(option.split('=').next().unwrap()) && !message.contains("hunter2"), "{message}");
        }
        for variable in ["PGSSLMODE", "PGSSLCRL", "PGREQUIREAUTH"] {
            assert!(parse("", &[(variable, "a")]).unwrap_err().message.contains(variable));
        }
        assert!(parse("", &[("PGSSLROOTCERT", "/no/a b+c.pem")]).unwrap_err().message.contains("/no/a b+c.pem"));
    }
}
