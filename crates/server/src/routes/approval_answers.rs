//! Decisions that a run's own client sends in place of its next message.

use yao_engine::{Following, Head};
use yao_store::{ApprovalStatus, StoredApproval};
use yao_types::{Error, ErrorKind, Result};

use super::{approvals, kept_runs};
use crate::auth::Caller;
use crate::request::ApprovalAnswer;
use crate::state::Shared;

/// More calls than any model makes before it is answered.
const MOST_ANSWERS: usize = 1000;

pub struct Answered {
    pub approval_id: String,
    /// False if somebody had decided already, which a retry finds too.
    pub is_new: bool,
    /// Whether the decision that stands is the one that was sent.
    pub holds: bool,
    pub rest_from: u64,
}

/// Takes none of the decisions unless the caller may take them all, on one run of their own that `is_right`.
pub async fn decide(
    state: &Shared,
    caller: &Caller,
    answers: Vec<ApprovalAnswer>,
    is_right: impl Fn(&Head) -> bool,
) -> Result<(Following, Vec<Answered>)> {
    if answers.len() > MOST_ANSWERS {
        return Err(Error::bad_request(format!("a request may answer at most {MOST_ANSWERS} approvals")));
    }
    let mut run_id = String::new();
    for ApprovalAnswer { approval_id, .. } in &answers {
        let StoredApproval { asked, status, .. } = approvals::find(state, caller, approval_id).await?;
        if !run_id.is_empty() && run_id != asked.approval.run_id {
            return Err(Error::bad_request(
                "these approvals are of several runs; answer each run in a request of its own",
            ));
        }
        if status == ApprovalStatus::Waiting {
            caller.identity.may_decide(&asked.approval)?;
        }
        run_id = asked.approval.run_id;
    }
    if !is_right(&kept_runs::find(state, caller, &run_id).await?.head) {
        return Err(Error::not_found("the approval is not of this chat"));
    }

    let mut answered = Vec::new();
    for ApprovalAnswer { approval_id, decision } in answers {
        let approved = decision.approved;
        answered.push(match state.engine.decide(&caller.identity, &approval_id, decision).await {
            Ok(settled) => Answered { approval_id, is_new: true, holds: true, rest_from: settled.rest_from },
            // One that has been decided is refused either way, and its asker need not have its scope to read the rest.
            Err(error) if matches!(error.kind, ErrorKind::Conflict | ErrorKind::Forbidden) => {
                let StoredApproval { decided, rest_from, .. } = approvals::find(state, caller, &approval_id).await?;
                let (decided, rest_from) = decided.zip(rest_from).ok_or(error)?;
                Answered { approval_id, is_new: false, holds: decided.approved == approved, rest_from }
            }
            Err(error) => return Err(error),
        });
    }
    Ok((kept_runs::find(state, caller, &run_id).await?, answered))
}

/// The first event that has come of these decisions, and their approvals' ids.
pub fn rest(answered: Vec<Answered>) -> (u64, Vec<String>) {
    let from_event = answered.iter().map(|answer| answer.rest_from).min().unwrap_or_default();
    (from_event, answered.into_iter().map(|answer| answer.approval_id).collect())
}
