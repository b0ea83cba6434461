//! The options of a `postgres://` URL, and libpq's variables for them. Each works, is ignored with a warning where
//! that is harmless, or is refused by name.

use std::collections::HashMap;

use yao_types::Result;

use crate::fault::fault;

/// The variables that say how a connection is secured. Those that say where it goes are not read: the URL says that.
const VARIABLES: [(&str, &str); 16] = [
    ("sslmode", "PGSSLMODE"),
    ("requiressl", "PGREQUIRESSL"),
    ("sslrootcert", "PGSSLROOTCERT"),
    ("sslcert", "PGSSLCERT"),
    ("sslkey", "PGSSLKEY"),
    ("sslcertmode", "PGSSLCERTMODE"),
    ("sslcrl", "PGSSLCRL"),
    ("sslcrldir", "PGSSLCRLDIR"),
    ("sslsni", "PGSSLSNI"),
    ("sslnegotiation", "PGSSLNEGOTIATION"),
    ("ssl_min_protocol_version", "PGSSLMINPROTOCOLVERSION"),
    ("ssl_max_protocol_version", "PGSSLMAXPROTOCOLVERSION"),
    ("channel_binding", "PGCHANNELBINDING"),
    ("gssencmode", "PGGSSENCMODE"),
    ("require_auth", "PGREQUIREAUTH"),
    ("requirepeer", "PGREQUIREPEER"),
];

enum Handling {
    /// The driver takes it as it is, and refuses by name what it does not know.
    Driver,
    /// The driver has it in other words.
    Reworded(String),
    /// `address` or `tls` reads it.
    Ours,
    /// It asks for what is done anyway.
    Met,
    Ignored(&'static str),
    Refused(&'static str),
}

fn handling(name: &str, value: &str) -> Handling {
    use Handling::{Driver, Ignored, Met, Ours, Refused, Reworded};

    const NO_GSS: &str = "GSSAPI is not supported";
    match (name, value.to_ascii_lowercase().as_str()) {
        ("sslcertmode", "require") => Refused("whether the server asked for a certificate cannot be checked"),
        ("sslmode" | "sslrootcert" | "sslcert" | "sslkey" | "sslcertmode" | "sslsni", _) => Ours,
        ("ssl_min_protocol_version" | "ssl_max_protocol_version" | "fallback_application_name", _) => Ours,
        ("keepalives_count", "0") => Met,
        ("keepalives_count", count) if count.parse::<u32>().is_ok() => Reworded(format!("keepalives_retries={count}")),
        ("keepalives_count", _) => Refused("expected a whole number"),
        ("target_session_attrs", "primary") => Reworded("target_session_attrs=read-write".into()),
        ("target_session_attrs", "standby" | "prefer-standby") => Refused("the store writes, so it needs the primary"),
        ("client_encoding", "utf8" | "utf-8" | "unicode" | "auto") => Met,
        ("client_encoding", _) => Ignored("the connection is always in UTF-8"),
        ("gssencmode", "disable") | ("sslcompression" | "gssdelegation" | "requiressl", "0") => Met,
        ("gssencmode", "prefer") | ("krbsrvname" | "gsslib" | "gssdelegation", _) => Ignored(NO_GSS),
        ("gssencmode", _) => Refused(NO_GSS),
        ("requiressl" | "ssl", _) => Refused("use sslmode"),
        ("sslcompression", _) => Ignored("TLS is never compressed"),
        ("sslkeylogfile", _) => Ignored("TLS keys are never logged"),
        ("sslpassword", _) => Ignored("sslkey must not be encrypted"),
        ("passfile", _) => Ignored("give the password in PGPASSWORD"),
        ("replication", "0" | "false" | "off" | "no") | ("min_protocol_version", "3.0") => Met,
        ("replication", _) => Refused("the store needs an ordinary connection"),
        ("max_protocol_version", _) => Met,
        ("min_protocol_version", _) => Refused("only protocol 3.0 is spoken"),
        ("sslcrl" | "sslcrldir", _) => Refused("revocation lists are not checked"),
        ("require_auth", _) => Refused("use channel_binding=require, which insists on SCRAM"),
        ("requirepeer", _) => Refused("the server's user cannot be checked"),
        ("service", _) => Refused("service files are not read; put their settings in the URL"),
        ("scram_client_key" | "scram_server_key", _) => Refused("give the password in PGPASSWORD"),
        ("oauth_issuer" | "oauth_client_id" | "oauth_client_secret" | "oauth_scope", _) => {
            Refused("OAuth is not supported")
        }
        _ => Driver,
    }
}

struct Given {
    name: String,
    value: String,
    /// The variable that it is from, if it is not from the URL.
    variable: Option<&'static str>,
    /// `name=value`, percent-encoded.
    written: String,
}

/// No message here shows a value, since some are secret.
#[derive(Default)]
pub struct Options {
    /// The query for the driver.
    pub for_driver: Vec<String>,
    pub warnings: Vec<String>,
    given: HashMap<String, Given>,
}

impl Options {
    pub fn read(query: &str, env: impl Fn(&str) -> Option<String>) -> Result<Self> {
        let mut all: Vec<Given> = query.split('&').filter_map(|written| Given::new(written.into(), None)).collect();
        for (name, variable) in VARIABLES {
            let written = |value: String| format!("{name}={}", encoded(&value));
            let given = env(variable).filter(|value| !value.is_empty()).map(written);
            let given = given.and_then(|written| Given::new(written, Some(variable)));
            all.extend(given.filter(|given| all.iter().all(|earlier| earlier.name != given.name)));
        }

        let mut options = Self::default();
        for given in all {
            let named = given.variable.map_or_else(|| given.name.clone(), |from| format!("{} ({from})", given.name));
            match handling(&given.name, &given.value) {
                Handling::Driver => options.for_driver.push(given.written.clone()),
                _ if given.value.is_empty() => {}
                Handling::Reworded(written) => options.for_driver.push(written),
                Handling::Ours | Handling::Met => {}
                Handling::Ignored(why) => options.warnings.push(format!("{named} is ignored: {why}")),
                Handling::Refused(why) => return Err(fault(format!("{named} cannot be honoured: {why}"))),
            }
            options.given.insert(given.name.clone(), given);
        }
        Ok(options)
    }

    /// As in libpq, the last one counts, and an empty one is unset.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.given.get(name).map(|given| given.value.as_str()).filter(|value| !value.is_empty())
    }

    pub fn is_in_url(&self, name: &str) -> bool {
        self.given.get(name).is_some_and(|given| given.variable.is_none())
    }
}

impl Given {
    fn new(written: String, variable: Option<&'static str>) -> Option<Self> {
        // Unlike in a form, `+` is itself.
        let escaped = written.replace('+', "%2B");
        let (name, value) = url::form_urlencoded::parse(escaped.as_bytes()).next()?;
        let (name, value) = match (&*name, &*value) {
            ("requiressl", "1") | ("ssl", "true") => ("sslmode", "require"),
            other => other,
        };
        Some(Self { name: name.into(), value: value.into(), variable, written })
    }
}

fn encoded(value: &str) -> String {
    url::form_urlencoded::byte_serialize(value.as_bytes()).collect::<String>().replace('+', "%20")
}
