//! Gives the system back the memory that starting up, or a burst, has used.

use std::sync::Arc;
use std::time::Duration;

use yao_engine::Engine;

const PAUSE: Duration = Duration::from_secs(2);

pub async fn keep_giving_back(engine: Arc<Engine>) {
    let mut is_starting = true;
    loop {
        tokio::time::sleep(PAUSE).await;
        yao_budget::give_back();
        // A third of the code that has run by the end of the first request, such as the compiler, is not needed again.
        if is_starting && engine.stats().admitted > 0 {
            is_starting = false;
            yao_budget::release_program_pages();
        }
    }
}
