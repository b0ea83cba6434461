//! Who is calling, and which assistants they may reach.

mod credentials;
pub mod guard;
mod jwks;
mod jwt;
mod keys;

use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::StatusCode;
use axum::http::request::Parts;
use yao_app::{App, Assistant, Auth};
use yao_types::{Error, Identity, Result};

pub use jwks::Jwks;

use crate::error::{ApiError, ApiResult};
use crate::state::Shared;

/// A handler that takes one is behind authentication.
#[derive(Debug, Clone)]
pub struct Caller {
    pub identity: Identity,
    /// The assistants that the caller's key is limited to. `None` is all of them.
    pub assistants: Option<Vec<String>>,
    /// The chat that a front end named in its own header.
    pub chat_id: Option<String>,
}

impl Caller {
    /// The user whose chats, memory and runs this caller reaches.
    pub fn owner(&self) -> &str {
        &self.identity.user_id
    }

    /// The assistants that this caller is shown.
    pub fn visible<'a>(&self, app: &'a App) -> impl Iterator<Item = &'a Arc<Assistant>> {
        app.assistants.values().filter(|assistant| assistant.is_listed() && self.may_use(&assistant.id))
    }

    /// One that the caller may not reach looks the same as one that does not exist.
    pub fn assistant<'a>(&self, app: &'a App, id: &str) -> Result<&'a Arc<Assistant>> {
        let exists = app.assistants.get(id).map_or_else(|| app.broken.contains_key(id), |found| !found.internal);
        if exists && self.may_use(id) {
            return app.assistant(id);
        }
        Err(Error::not_found(format!("there is no assistant `{id}`; GET /v1/models lists them")))
    }

    pub fn may_use(&self, id: &str) -> bool {
        self.assistants.as_ref().is_none_or(|allowed| allowed.iter().any(|name| name == id))
    }
}

impl From<Identity> for Caller {
    fn from(identity: Identity) -> Self {
        Self { identity, assistants: None, chat_id: None }
    }
}

impl FromRequestParts<Shared> for Caller {
    type Rejection = ApiError;

    async fn from_request_parts(head: &mut Parts, state: &Shared) -> ApiResult<Self> {
        let app = state.engine.app();
        let mut caller = match &app.settings.auth {
            Some(auth) => authenticate(head, auth, &app.settings.cors_origins, &state.jwks).await?,
            None => Identity::local().into(),
        };
        caller.identity.session_id = credentials::session_id(head);
        Ok(caller)
    }
}

async fn authenticate(head: &Parts, auth: &Auth, cors_origins: &[String], jwks: &Jwks) -> ApiResult<Caller> {
    let token = credentials::token(&head.headers, cors_origins)?;
    match (keys::find(&auth.keys, token), &auth.jwt) {
        (Some(key), _) => keys::caller(key, &head.headers),
        // Boxed, so that a request with a key does not carry room for fetching a key set.
        (None, Some(settings)) => Ok(Box::pin(jwt::verify(token, settings, jwks)).await?.into()),
        (None, None) => Err(invalid_token("the API key is not one of this server's")),
    }
}

/// The reason must not quote the token.
fn invalid_token(reason: impl Into<String>) -> ApiError {
    ApiError::new(StatusCode::UNAUTHORIZED, "invalid_token", reason)
}
