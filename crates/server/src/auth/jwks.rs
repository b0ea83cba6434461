//! The issuer's public keys, fetched when a token needs them and then kept.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use jsonwebtoken::jwk::{Jwk, KeyOperations, PublicKeyUse};
use jsonwebtoken::{Algorithm, DecodingKey, Header};
use parking_lot::RwLock;
use serde::Deserialize;
use serde_json::Value;
use yao_types::root_cause;

use crate::error::{ApiError, ApiResult};

/// A key that the issuer withdraws stops working within this time.
const FRESH_FOR: Duration = Duration::from_secs(600);
const FETCH_TIMEOUT: Duration = Duration::from_secs(5);

/// Anyone can make up a key id, so there are at most this many fetches in any [`FETCH_PERIOD`].
const FETCHES: usize = 3;
const FETCH_PERIOD: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct Jwks {
    cached: RwLock<Option<Arc<KeySet>>>,
    /// When the latest fetches began. Its lock is held during one, so that concurrent requests share it.
    fetches: tokio::sync::Mutex<Vec<Instant>>,
}

struct KeySet {
    url: String,
    fetched_at: Instant,
    keys: Vec<Key>,
}

struct Key {
    id: Option<String>,
    /// The only one that it serves, if the issuer names one.
    algorithm: Option<Algorithm>,
    decoding: DecodingKey,
}

impl Jwks {
    /// The keys that could have signed a token with this header.
    pub async fn keys_for(&self, url: &str, header: &Header) -> ApiResult<Vec<DecodingKey>> {
        let known = |set: &Arc<KeySet>| !set.keys_for(header).is_empty();
        match self.cached(url).filter(known) {
            Some(set) if set.fetched_at.elapsed() < FRESH_FOR => {}
            // One request renews old keys. The others, and all of them if the issuer is down, go on using them.
            Some(_) => {
                if let Ok(mut fetches) = self.fetches.try_lock() {
                    self.refresh(url, &mut fetches).await;
                }
            }
            None => {
                let asked_at = Instant::now();
                let mut fetches = self.fetches.lock().await;
                let tried_since = fetches.last().is_some_and(|began| *began > asked_at);
                if !tried_since && self.cached(url).filter(known).is_none() {
                    self.refresh(url, &mut fetches).await;
                }
            }
        }
        self.cached(url).map(|set| set.keys_for(header)).ok_or_else(|| {
            let message = "the token cannot be checked, because the issuer's keys (auth.jwt.jwks_url) are out of reach";
            ApiError::new(StatusCode::SERVICE_UNAVAILABLE, "issuer_unavailable", message)
        })
    }

    /// A reload may have changed the address.
    fn cached(&self, url: &str) -> Option<Arc<KeySet>> {
        self.cached.read().clone().filter(|set| set.url == url)
    }

    async fn refresh(&self, url: &str, fetches: &mut Vec<Instant>) {
        fetches.retain(|began| began.elapsed() < FETCH_PERIOD);
        if fetches.len() >= FETCHES {
            return;
        }
        fetches.push(Instant::now());
        match KeySet::fetch(url).await {
            Ok(set) => *self.cached.write() = Some(Arc::new(set)),
            Err(error) => tracing::warn!("cannot fetch auth.jwt.jwks_url: {}", root_cause(&error.without_url())),
        }
    }
}

impl KeySet {
    async fn fetch(url: &str) -> reqwest::Result<Self> {
        /// Untyped, so that one key of an unknown kind does not spoil the others.
        #[derive(Deserialize)]
        struct Document {
            keys: Vec<Value>,
        }

        let client = reqwest::Client::builder().timeout(FETCH_TIMEOUT).https_only(url.starts_with("https:")).build()?;
        let document: Document = client.get(url).send().await?.error_for_status()?.json().await?;
        let keys = document.keys.iter().filter_map(Key::read).collect();
        Ok(Self { url: url.to_owned(), fetched_at: Instant::now(), keys })
    }

    fn keys_for(&self, header: &Header) -> Vec<DecodingKey> {
        self.keys.iter().filter(|key| key.fits(header)).map(|key| key.decoding.clone()).collect()
    }
}

impl Key {
    /// None for an entry that is not for checking signatures, or not with an algorithm that we know.
    fn read(entry: &Value) -> Option<Self> {
        let algorithm = Option::<Algorithm>::deserialize(&entry["alg"]).ok()?;
        let key = Jwk::deserialize(entry).ok()?;
        let verifies = matches!(key.common.public_key_use, None | Some(PublicKeyUse::Signature))
            && key.common.key_operations.as_ref().is_none_or(|allowed| allowed.contains(&KeyOperations::Verify));
        let decoding = DecodingKey::from_jwk(&key).ok().filter(|_| verifies)?;
        Some(Self { id: key.common.key_id, algorithm, decoding })
    }

    fn fits(&self, header: &Header) -> bool {
        (header.kid.is_none() || self.id == header.kid)
            && self.decoding.family() == header.alg.family()
            && self.algorithm.is_none_or(|only| only == header.alg)
    }
}
