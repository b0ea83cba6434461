//! The requests that are running, and whether there is room for one more.

use std::collections::HashMap;

use yao_budget::{Demand, MEMORY};
use yao_types::{Error, ErrorKind, Id, Result};

use crate::run::Run;

/// With `auth`, this share of `requests` is kept for users who have none in flight.
const RESERVE_SHARE: u64 = 16;

#[derive(Default)]
pub struct InFlight {
    runs: HashMap<String, Run>,
    per_user: HashMap<Id, u64>,
    /// How many there have been.
    pub admitted: u64,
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

    /// The limits that hold only for a request that has just come. A kept run that goes on was let in long ago.
    pub fn check_newcomer(&self, run: &Run) -> Result<()> {
        let request = &run.request;
        MEMORY.check(0, Demand::NewRequest)?;
        // Tests and replays have no account, and are not a user's requests.
        let Some(own) = self.per_user.get(&*request.identity.user_id).filter(|_| request.account.is_some()) else {
            return Ok(());
        };
        let (limits, has_users) = (&request.app.settings.limits, request.app.settings.auth.is_some());
        if let Some(most) = limits.requests_per_user.filter(|most| own >= most) {
            let message = format!("this user has {most} requests in flight already (limits.requests_per_user)");
            return Err(Error { retry_after: Some(1), ..Error::new(ErrorKind::TooManyRequests, message) });
        }
        if has_users && self.count() as u64 >= limits.requests - limits.requests / RESERVE_SHARE {
            return Err(busy(self.count() as u64));
        }
        Ok(())
    }

    pub fn insert(&mut self, run: &Run) {
        self.admitted += 1;
        if self.runs.insert(run.request.id.clone(), run.clone()).is_none() {
            *self.per_user.entry(run.request.identity.user_id.as_str().into()).or_default() += 1;
        }
    }

    pub fn remove(&mut self, run: &Run) {
        let user = &*run.request.identity.user_id;
        match self.runs.remove(&run.request.id).and(self.per_user.get_mut(user)) {
            Some(1) => drop(self.per_user.remove(user)),
            Some(own) => *own -= 1,
            None => {}
        }
    }
}

pub fn busy(in_flight: u64) -> Error {
    let message = format!("the server is busy: {in_flight} requests are in flight (limits.requests)");
    Error::new(ErrorKind::Overloaded, message)
}
