//! Works out who is calling.

mod caller;
mod credentials;
pub mod guard;
mod jwks;
mod jwt;
mod keys;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use yao_app::Auth;
use yao_types::Identity;

pub use caller::Caller;
use credentials::invalid_token;
pub use jwks::Jwks;

use crate::error::{ApiError, ApiResult};
use crate::state::Shared;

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
