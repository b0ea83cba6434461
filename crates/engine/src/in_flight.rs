//! The requests that are running, and whether there is room for one more.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use yao_budget::{Demand, MEMORY};
use yao_types::{Error, ErrorKind, Id, Limits, Result};

use crate::run::Run;

/// With `auth`, this share of `requests` is kept for users who have none in flight.
const RESERVE_SHARE: u64 = 16;
/// Refusals come in floods, so the log has one in this time.
const BETWEEN_WARNINGS: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct InFlight {
    runs: HashMap<String, Run>,
    /// How many requests have ended, and have an `onFinish` that has not.
    finishing: u64,
    per_user: HashMap<Id, Own>,
    /// How many there have been.
    pub admitted: u64,
    warned_at: Option<Instant>,
}

#[derive(Default, PartialEq, Eq)]
struct Own {
    running: u64,
    finishing: u64,
}

impl InFlight {
    pub fn count(&self) -> usize {
        self.runs.len()
    }

    pub fn get(&self, request_id: &str) -> Option<&Run> {
        self.runs.get(request_id)
    }

    pub fn runs(&self) -> impl Iterator<Item = &Run> {
        self.runs.values()
    }

    pub fn has_room(&self, limits: &Limits) -> bool {
        self.load() < limits.requests && MEMORY.check(0, Demand::NewRequest).is_ok()
    }

    /// A kept run that goes on is not new. It was let in long ago, so only `requests` holds it back.
    pub fn admit(&mut self, run: &Run, is_new: bool) -> Result<()> {
        if let Err(refusal) = self.check(run, is_new) {
            if self.warned_at.is_none_or(|then| then.elapsed() >= BETWEEN_WARNINGS) {
                self.warned_at = Some(Instant::now());
                tracing::warn!("requests are being refused: {refusal}");
            }
            return Err(refusal);
        }
        self.admitted += 1;
        if self.runs.insert(run.request.id.clone(), run.clone()).is_none() {
            self.change(&run.request.identity.user_id, |own| own.running += 1);
        }
        Ok(())
    }

    pub fn remove(&mut self, run: &Run) {
        if self.runs.remove(&run.request.id).is_some() {
            self.change(&run.request.identity.user_id, |own| own.running -= 1);
        }
    }

    pub fn begin_on_finish(&mut self, user: &str) {
        self.finishing += 1;
        self.change(user, |own| own.finishing += 1);
    }

    pub fn end_on_finish(&mut self, user: &str) {
        self.finishing -= 1;
        self.change(user, |own| own.finishing -= 1);
    }

    fn check(&self, run: &Run, is_new: bool) -> Result<()> {
        let (request, settings) = (&run.request, &run.request.app.settings);
        // Tests and replays have no account, and are not a user's requests.
        let own = self.per_user.get(&*request.identity.user_id).filter(|_| is_new && request.account.is_some());
        if let Some(most) = settings.limits.requests_per_user.filter(|most| own.is_some_and(|own| own.running >= *most))
        {
            let message = format!("this user has {most} requests in flight already (limits.requests_per_user)");
            return Err(Error { retry_after: Some(1), ..Error::new(ErrorKind::TooManyRequests, message) });
        }
        let reserve =
            if own.is_some() && settings.auth.is_some() { settings.limits.requests / RESERVE_SHARE } else { 0 };
        let most = settings.limits.requests - reserve;
        if self.load() >= most {
            let message = format!("the server is busy: {most} requests are in flight (limits.requests)");
            return Err(Error::new(ErrorKind::Overloaded, message));
        }
        if is_new { MEMORY.check(0, Demand::NewRequest) } else { Ok(()) }
    }

    fn load(&self) -> u64 {
        self.finishing.max(self.count() as u64)
    }

    fn change(&mut self, user: &str, change: impl FnOnce(&mut Own)) {
        let own = self.per_user.entry(user.into()).or_default();
        change(own);
        if *own == Own::default() {
            self.per_user.remove(user);
        }
    }
}
