//! Deletes what has outlived `store.expiration`, for as long as the server runs.

use std::sync::Arc;
use std::time::Duration;

use yao_engine::Engine;

const LONGEST_PAUSE: Duration = Duration::from_secs(600);

pub async fn expire_old_data(engine: Arc<Engine>) {
    let expiration = || engine.app().settings.store.expiration;
    match expiration().map(humantime::format_duration) {
        Some(age) => tracing::info!("retention: a chat is deleted {age} after its last message (store.expiration)"),
        None => tracing::info!("retention: chats are kept until they are deleted (store.expiration)"),
    }
    loop {
        if let Err(error) = engine.store().expire(expiration()).await {
            tracing::warn!("cannot delete what has expired: {error}");
        }
        let pause = expiration().map_or(LONGEST_PAUSE, |age| (age / 10).clamp(Duration::from_secs(1), LONGEST_PAUSE));
        tokio::time::sleep(pause).await;
    }
}
