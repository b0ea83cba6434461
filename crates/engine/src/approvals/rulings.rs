//! From a call that asks to an approval, and from a decision to what becomes of the call.

use serde_json::{Value, json};
use yao_agent_loop::{Ask, Guarded, LoopState, Ruling};
use yao_journal::EffectKey;
use yao_store::NewApproval;
use yao_types::{Approval, Audience, Body, Decided, Decision, Error, ErrorKind, Identity, Result, RunEvent, now_ms};

use crate::run::Run;

/// `assistant_id` is the one whose model asked for the call.
pub fn approval(run: &Run, assistant_id: &str, ask: &Ask, in_memory: bool) -> NewApproval {
    let (identity, expires_ms) = (&run.request.identity, ask.expires_ms.unwrap_or_default());
    let approval = Approval {
        id: ask.id.clone(),
        run_id: run.request.id.clone(),
        user_id: identity.user_id.clone(),
        tool: ask.tool.clone(),
        server: ask.server.clone(),
        arguments: ask.arguments.clone(),
        reason: ask.need.reason.clone(),
        scope: ask.need.scope.clone(),
        expires_at: expires_ms / 1000,
    };
    NewApproval {
        approval,
        tenant_id: identity.tenant_id.clone(),
        root_id: run.request.root.id.clone(),
        assistant_id: assistant_id.into(),
        in_memory,
        expires_ms,
    }
}

/// The arguments that have to pass the guard, if the decision approves others than those `asked` about.
pub fn edit(decision: &Decision, asked: &Value) -> Option<Value> {
    decision.arguments.clone().map(Value::Object).filter(|edited| decision.approved && edited != asked)
}

/// `guarded` is what the guard made of the [`edit`], if there is one. A failure leaves the approval open.
pub fn judge(decider: &Identity, decision: &Decision, asked: &Value, guarded: Option<Guarded>) -> Result<Decided> {
    let arguments = match guarded {
        None => asked.clone(),
        Some(Guarded::Refused(reason)) => return Err(Error::bad_request(format!("the edit was refused: {reason}"))),
        Some(Guarded::Passed { args, need }) => {
            let scope = need.and_then(|need| need.scope).unwrap_or_default();
            if let Some(word) = decider.lacks(&scope) {
                return Err(Error::forbidden(format!("with these arguments, the call needs the scope `{word}`")));
            }
            args
        }
    };
    let (approved, reason) = (decision.approved, decision.reason.clone());
    Ok(Decided { approved, reason, arguments, decided_by: decider.user_id.clone(), decided_at: now_ms() / 1000 })
}

/// Rules on the call that waits for this approval, if one does.
pub fn apply(run: &Run, state: &mut LoopState, approval_id: &str, ruling: Ruling) {
    let Some(ask) = state.waiting_calls().find(|ask| ask.id == approval_id) else { return };
    note(run, ask, &ruling);
    state.rule(approval_id, ruling);
}

/// Tells the tape and the clients what a person has decided.
pub fn note(run: &Run, ask: &Ask, ruling: &Ruling) {
    taped(run, ask, Some(ruling.clone()));
    let decided = Body::Decided { approval_id: ask.id.clone(), approved: matches!(ruling, Ruling::Run(_)) };
    run.request.journal.append(RunEvent::new(Audience::Answer, decided));
}

/// Puts a ruling on the tape. A replay gets the one that is there.
pub fn taped(run: &Run, ask: &Ask, ruling: Option<Ruling>) -> Option<Ruling> {
    run.site.path.fact(|| EffectKey::arguments("a decision", json!([ask.tool, ask.server, ask.arguments])), || ruling)
}

/// Puts on the tape an edit that is about to meet the guard in the run itself. A replay gets the next that is there.
pub fn taped_edit(run: &Run, ask: &Ask, edited: Option<Value>) -> Option<Value> {
    run.site.path.fact(|| EffectKey::arguments("an edit", json!([ask.tool, ask.server, ask.arguments])), || edited)
}

/// Branches that wait side by side go on in the order of their decisions.
pub async fn in_turn(run: &Run, ask: &Ask) {
    run.site.path.in_turn(&format!("(decision on {})", ask.call.id)).await;
}

/// `setting` is the one that gave the time.
pub fn expired(tool: &str, setting: &str) -> Error {
    Error::new(ErrorKind::ApprovalExpired, format!("nobody decided on the call to {tool} in time ({setting})"))
}
