//! Gives the system back the memory that a burst has used.

use std::time::Duration;

const PAUSE: Duration = Duration::from_secs(2);

pub async fn keep_giving_back() {
    loop {
        tokio::time::sleep(PAUSE).await;
        yao_budget::give_back();
    }
}
