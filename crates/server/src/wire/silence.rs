//! Tells when a stream has been silent for so long that a proxy or a client might give it up.

use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::time::{Instant, Sleep, sleep_until};

pub struct Silence {
    longest: Duration,
    since: Instant,
    /// Made when the stream first waits. A write leaves it alone, so a busy stream moves it once in each period.
    timer: Option<Pin<Box<Sleep>>>,
}

impl Silence {
    pub fn new(longest: Duration) -> Self {
        Self { longest, since: Instant::now(), timer: None }
    }

    pub fn restart(&mut self) {
        self.since = Instant::now();
    }

    pub fn poll_too_long(&mut self, context: &mut Context<'_>) -> Poll<()> {
        let due = self.since + self.longest;
        let timer = self.timer.get_or_insert_with(|| Box::pin(sleep_until(due)));
        loop {
            ready!(timer.as_mut().poll(context));
            if timer.deadline() >= due {
                return Poll::Ready(());
            }
            timer.as_mut().reset(due);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::future::poll_fn;

    use futures::FutureExt;
    use tokio::time::sleep;

    use super::*;

    #[tokio::test]
    async fn a_write_puts_off_a_timer_that_has_run_out() {
        let mut silence = Silence::new(Duration::ZERO);
        poll_fn(|context| silence.poll_too_long(context)).await;
        silence.longest = Duration::from_secs(3600);
        silence.restart();
        sleep(Duration::from_millis(2)).await;
        assert!(poll_fn(|context| silence.poll_too_long(context)).now_or_never().is_none());
    }
}
