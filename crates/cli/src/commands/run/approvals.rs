//! Asks the person at the terminal about a call that waits.

use std::io::{IsTerminal, stderr, stdin};
use std::sync::Arc;

use yao_engine::Engine;
use yao_types::{Approval, Body, Decision, Error, Identity, Reader, Result};

use super::screen::Screen;
use crate::style::Printable;

/// Lines from stdin. One reader serves the conversation and these questions, so that neither takes the other's.
pub type Lines = tokio::io::Lines<tokio::io::BufReader<tokio::io::Stdin>>;

pub fn can_ask() -> bool {
    stdin().is_terminal() && stderr().is_terminal()
}

pub fn describe(Approval { tool, arguments, reason, .. }: &Approval) -> String {
    let reason = reason.as_ref().map(|reason| format!(" ({reason})")).unwrap_or_default();
    Printable(&format!("{tool} {arguments}{reason}")).to_string()
}

/// `None` at the end of the input, which leaves the call waiting.
pub async fn ask(approval: &Approval, lines: &mut Lines) -> Option<Decision> {
    loop {
        eprint!("Run {}? [y]es, [n]o, or `no <reason>`: ", describe(approval));
        let line = lines.next_line().await.ok()??;
        let (word, reason) = line.trim().split_once([' ', ',']).unwrap_or((line.trim(), ""));
        let reason = Some(reason.trim().to_owned()).filter(|reason| !reason.is_empty());
        match (word.to_lowercase().as_str(), reason) {
            ("y" | "yes", None) => return Some(Decision { approved: true, ..Decision::default() }),
            ("n" | "no", reason) => return Some(Decision { approved: false, reason, arguments: None }),
            _ => {}
        }
    }
}

/// Decides, and shows the rest of the run up to its end or its next pause.
pub async fn decide(engine: &Arc<Engine>, approval: &Approval, decision: Decision, mut screen: Screen) -> Result<()> {
    // Whoever has the command line has the store, and so has every scope.
    let decider = Identity { scope: approval.scope.clone(), ..Identity::local() };
    let rest_from = engine.decide(&decider, &approval.id, decision).await?.rest_from;
    let mut run = engine.follow(&decider.user_id, &approval.run_id).await?;
    while let Some(events) = run.next().await? {
        for event in events.iter().filter(|event| event.seq >= rest_from) {
            screen.read(event);
            if matches!(event.body, Body::StreamEnd(_)) {
                return Ok(());
            }
        }
    }
    Err(Error::internal("the run ended without its last event"))
}
