//! The `auth` block of agent.yml. A slip here could let someone in, so each one stops start-up.

use schemars::JsonSchema;
use serde::Deserialize;
use yao_types::{HistoryOwner, Secret};

use crate::document::Document;
use crate::env;
use crate::reader::{Purpose, Reader};

/// The size of HS256's hash, which RFC 7518 asks of its secret.
const SHORTEST_SECRET: usize = 32;

/// Who may call the server. Without this block it serves only this machine.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, JsonSchema)]
pub struct Auth {
    #[serde(default)]
    pub keys: Vec<ApiKey>,
    pub jwt: Option<Jwt>,
}

#[derive(Debug, Clone, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(expecting = "an object with a key and a user_id")]
pub struct ApiKey {
    /// What the client sends as its bearer token; usually `$ENV.NAME`.
    pub key: Secret,
    /// Owns the chats and memory that are made with this key.
    pub user_id: String,
    pub team_id: Option<String>,
    /// `ctx.authorized.scope`: words with spaces between them. An approval that names a scope needs its words.
    pub scope: Option<String>,
    /// The assistants that the key may call. The default is all.
    pub assistants: Option<Vec<String>>,
    /// For a front end with one key for all its users: the header that names the user.
    pub user_header: Option<String>,
    /// The header that names the chat.
    pub chat_header: Option<String>,
    /// Who owns the conversation. The default is `client` if `chat_header` is Open WebUI's, and else `server`.
    pub history: Option<HistoryOwner>,
}

/// Give either `secret` or `jwks_url`.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, JsonSchema)]
pub struct Jwt {
    /// The shared secret, of 32 bytes or more; usually `$ENV.NAME`.
    pub secret: Option<Secret>,
    /// Where the issuer publishes its keys.
    pub jwks_url: Option<String>,
    /// The `iss` that a token must have.
    pub issuer: Option<String>,
    /// The `aud` that a token must have.
    pub audience: Option<String>,
}

impl Auth {
    /// Expands the variables and checks the values. A key or a `jwt` block with a value missing is left out.
    pub(crate) fn resolve(self, reader: &mut Reader, file: &Document) -> Self {
        // After an error, the block may be empty only because what was wrong has been taken out.
        if self.keys.is_empty() && self.jwt.is_none() && reader.errors_since(0).is_empty() {
            reader.error(file.place("/auth"), "`auth` lets nobody in: give it `keys` or `jwt`, or remove it");
        }
        let mut keys: Vec<ApiKey> = Vec::new();
        for (index, key) in self.keys.into_iter().enumerate() {
            let pointer = format!("/auth/keys/{index}");
            let Some(key) = key.resolve(&mut Fields { reader, file, pointer: &pointer }) else { continue };
            if keys.iter().any(|earlier| earlier.key == key.key) {
                reader.error(file.place(&pointer), "an earlier entry has the same key");
            }
            keys.push(key);
        }
        Self { keys, jwt: self.jwt.and_then(|jwt| jwt.resolve(&mut Fields { reader, file, pointer: "/auth/jwt" })) }
    }
}

impl ApiKey {
    fn resolve(self, fields: &mut Fields) -> Option<Self> {
        let (key, user_id) = (fields.required("key", self.key.expose()), fields.required("user_id", &self.user_id));
        let team_id = fields.optional("team_id", self.team_id.as_deref());
        let scope = fields.optional("scope", self.scope.as_deref());
        if scope.iter().flatten().any(|scope| scope.contains(',')) {
            fields.error("scope", "put spaces between its words, not commas");
        }
        if self.scope.is_some() && self.user_header.is_some() {
            let message = "`scope`: every user of this front end has it, and so may decide what it guards";
            fields.reader.warn(fields.file.place(&format!("{}/scope", fields.pointer)), message);
        }
        let (user_header, chat_header) =
            (fields.header("user_header", self.user_header), fields.header("chat_header", self.chat_header));
        let assistants = self.assistants.map(|ids| ids.iter().map(|id| id.trim().to_owned()).collect());
        Some(Self {
            key: Secret::new(key?),
            user_id: user_id?,
            team_id: team_id?,
            scope: scope?,
            assistants,
            user_header,
            chat_header,
            history: self.history,
        })
    }

    pub fn history_owner(&self) -> HistoryOwner {
        let is_open_webui =
            self.chat_header.as_ref().is_some_and(|name| name.eq_ignore_ascii_case("X-OpenWebUI-Chat-Id"));
        self.history.unwrap_or(if is_open_webui { HistoryOwner::Client } else { HistoryOwner::Server })
    }
}

impl Jwt {
    fn resolve(self, fields: &mut Fields) -> Option<Self> {
        if self.secret.is_some() == self.jwks_url.is_some() {
            fields.reader.error(fields.file.place(fields.pointer), "`jwt` needs either `secret` or `jwks_url`");
        }
        let secret = fields.optional("secret", self.secret.as_ref().map(Secret::expose));
        let jwks_url = fields.optional("jwks_url", self.jwks_url.as_deref());
        let issuer = fields.optional("issuer", self.issuer.as_deref());
        let audience = fields.optional("audience", self.audience.as_deref());
        if secret.iter().flatten().any(|secret| secret.len() < SHORTEST_SECRET) {
            let message = format!(
                "`secret`: it is under {SHORTEST_SECRET} bytes, so it can be guessed from any token; \
                 make one with `openssl rand -hex 32`"
            );
            fields.reader.warn(fields.file.place(&format!("{}/secret", fields.pointer)), message);
        }
        if let Some(Some(url)) = &jwks_url
            && let Err(cause) = crate::connector::check_url(url)
        {
            fields.error("jwks_url", cause);
        }
        Some(Self { secret: secret?.map(Secret::new), jwks_url: jwks_url?, issuer: issuer?, audience: audience? })
    }
}

/// The fields of the object at `pointer`.
struct Fields<'a, 'r> {
    reader: &'a mut Reader<'r>,
    file: &'a Document,
    pointer: &'a str,
}

impl Fields<'_, '_> {
    fn error(&mut self, field: &str, message: &str) {
        self.reader.error(self.file.place(&format!("{}/{field}", self.pointer)), format!("`{field}`: {message}"));
    }

    fn required(&mut self, field: &str, written: &str) -> Option<String> {
        let written = written.trim();
        match env::reference(written) {
            Some(name) if self.reader.purpose == Purpose::Serve && self.reader.env.filled(name).is_none() => {
                self.error(field, &env::unset(name));
            }
            None if written.is_empty() => self.error(field, "this must not be empty"),
            // Taken as it is, this would be a key that anyone could guess.
            None if written.starts_with("${") || written.to_ascii_uppercase().starts_with("$ENV") => {
                self.error(field, "write a variable as $ENV.NAME");
            }
            _ => return self.reader.expand(written, self.file, &format!("{}/{field}", self.pointer)),
        }
        None
    }

    /// The outer None is a failure.
    fn optional(&mut self, field: &str, written: Option<&str>) -> Option<Option<String>> {
        written.map_or(Some(None), |written| self.required(field, written).map(Some))
    }

    fn header(&mut self, field: &str, written: Option<String>) -> Option<String> {
        let name = written?.trim().to_owned();
        if name.is_empty() || !name.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter)) {
            self.error(field, "expected the name of a header");
        }
        Some(name)
    }
}
