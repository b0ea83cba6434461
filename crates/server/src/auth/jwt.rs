//! JSON Web Tokens, signed with a shared secret or with a key from the issuer's key set.

use jsonwebtoken::errors::{Error, ErrorKind};
use jsonwebtoken::{Algorithm, AlgorithmFamily, DecodingKey, Header, Validation};
use serde::Deserialize;
use serde_json::Value;
use yao_app::Jwt;
use yao_types::Identity;

use super::credentials::invalid_token;
use super::jwks::Jwks;
use crate::error::{ApiError, ApiResult};

/// How far the issuer's clock may run ahead, in seconds.
const CLOCK_SKEW: u64 = 30;

/// Issuers differ on whether an id is a string or a number, and a scope a string or a list.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Claims {
    sub: Value,
    user_id: Value,
    team_id: Value,
    tenant_id: Value,
    client_id: Value,
    azp: Value,
    scope: Value,
}

pub async fn verify(token: &str, settings: &Jwt, jwks: &Jwks) -> ApiResult<Identity> {
    let header = jsonwebtoken::decode_header(token).map_err(refusal)?;
    let validation = validation(header.alg, settings);
    let mut outcome =
        Err(invalid_token("the token is signed with a key or an algorithm that this server does not know"));
    for key in candidate_keys(&header, settings, jwks).await? {
        match jsonwebtoken::decode::<Claims>(token, &key, &validation) {
            Ok(verified) => return verified.claims.identity(),
            Err(error) if *error.kind() == ErrorKind::InvalidSignature => outcome = Err(refusal(error)),
            Err(error) => return Err(refusal(error)),
        }
    }
    outcome
}

/// The secret checks only HMAC and the key set never does, so a public key cannot be passed off as a secret.
async fn candidate_keys(header: &Header, settings: &Jwt, jwks: &Jwks) -> ApiResult<Vec<DecodingKey>> {
    match (header.alg.family(), &settings.secret, &settings.jwks_url) {
        (AlgorithmFamily::Hmac, Some(secret), _) => {
            Ok(vec![DecodingKey::from_secret(secret.expose().as_bytes()).map_err(refusal)?])
        }
        (AlgorithmFamily::Hmac, None, _) | (_, _, None) => Ok(Vec::new()),
        (_, _, Some(url)) => jwks.keys_for(url, header).await,
    }
}

fn validation(algorithm: Algorithm, settings: &Jwt) -> Validation {
    let mut validation = Validation::new(algorithm);
    validation.validate_nbf = true;
    // The two cancel out for `exp`: a token may start a little early, but ends on time.
    validation.leeway = CLOCK_SKEW;
    validation.reject_tokens_expiring_in_less_than = CLOCK_SKEW;
    validation.validate_aud = settings.audience.is_some();
    if let Some(issuer) = &settings.issuer {
        validation.set_issuer(&[issuer]);
        validation.required_spec_claims.insert("iss".into());
    }
    if let Some(audience) = &settings.audience {
        validation.set_audience(&[audience]);
        validation.required_spec_claims.insert("aud".into());
    }
    validation
}

fn refusal(error: Error) -> ApiError {
    invalid_token(match error.kind() {
        ErrorKind::ExpiredSignature => "the token has expired".into(),
        ErrorKind::ImmatureSignature => "the token is not valid yet".into(),
        ErrorKind::InvalidSignature => "the token's signature is wrong".into(),
        ErrorKind::InvalidIssuer => "the token is from another issuer".into(),
        ErrorKind::InvalidAudience => "the token is for another audience".into(),
        ErrorKind::MissingRequiredClaim(claim) | ErrorKind::InvalidClaimFormat(claim) => {
            format!("the token has no valid `{claim}` claim")
        }
        _ => "the token is neither one of this server's API keys nor a valid JWT".into(),
    })
}

impl Claims {
    fn identity(self) -> ApiResult<Identity> {
        let sub = text(self.sub);
        let user_id = text(self.user_id).or_else(|| sub.clone());
        let scope = match self.scope {
            Value::Array(scopes) => Some(scopes.into_iter().filter_map(text).collect::<Vec<_>>().join(" ")),
            scope => text(scope),
        };
        Ok(Identity {
            client_id: text(self.client_id).or(text(self.azp)).unwrap_or_default(),
            user_id: user_id
                .ok_or_else(|| invalid_token("the token names no user: it has no `sub` or `user_id` claim"))?,
            team_id: text(self.team_id),
            tenant_id: text(self.tenant_id),
            sub,
            scope,
            ..Identity::default()
        })
    }
}

fn text(claim: Value) -> Option<String> {
    match claim {
        Value::String(text) if !text.is_empty() => Some(text),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}
