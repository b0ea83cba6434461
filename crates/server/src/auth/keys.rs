//! API keys, each for one user or for a front end that names its users.

use axum::http::HeaderMap;
use subtle::ConstantTimeEq;
use yao_app::ApiKey;
use yao_types::Identity;

use super::caller::Caller;
use super::credentials::{self, invalid_token};
use crate::error::ApiResult;

/// Compares every key in full, so that the time taken does not tell how much of a guess was right.
pub fn find<'a>(keys: &'a [ApiKey], token: &str) -> Option<&'a ApiKey> {
    keys.iter().fold(None, |found, key| {
        let equal = bool::from(key.key.expose().as_bytes().ct_eq(token.as_bytes()));
        found.or(equal.then_some(key))
    })
}

pub fn caller(key: &ApiKey, headers: &HeaderMap) -> ApiResult<Caller> {
    let user_id = match key.user_header.as_deref() {
        None => key.user_id.clone(),
        Some(header) => {
            // With two, one may be the user's own, passed on by the front end.
            let named = credentials::text(headers, header).filter(|_| headers.get_all(header).iter().count() == 1);
            let user =
                named.ok_or_else(|| invalid_token(format!("this key needs one {header} header naming the user")))?;
            // The prefix keeps a front end from naming another key's user.
            format!("{}:{user}", key.user_id)
        }
    };
    Ok(Caller {
        identity: Identity {
            client_id: key.user_id.clone(),
            user_id,
            team_id: key.team_id.clone(),
            scope: key.scope.clone(),
            ..Identity::default()
        },
        assistants: key.assistants.clone(),
        chat_id: key.chat_header.as_deref().and_then(|header| credentials::text(headers, header)).map(String::from),
        history_owner: key.history_owner(),
    })
}
