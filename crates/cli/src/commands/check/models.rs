//! `check --models`: finds the app's connectors, tries each, and prints how it went.

use std::collections::BTreeMap;
use std::io::{Write, stdout};

use anyhow::Result;
use futures::{StreamExt, stream};
use yao_app::App;
use yao_llm::Client;
use yao_types::{Connector, Sampling};

use super::count;
use super::probe::{self, Finding, Usage, Verdict};
use crate::style::{Colour, OneLine, paint};

/// Several connectors may share one local server, or one rate limit.
const AT_ONCE: usize = 4;

/// Gives whether none failed.
pub async fn check(app: &App) -> Result<bool> {
    let (client, wanted) = (Client::default(), connectors(app));
    writeln!(stdout())?;
    if wanted.is_empty() {
        let advice = app.connector(None).err().map(|error| error.message).unwrap_or_default();
        writeln!(stdout(), "there is no connector to try; {advice}")?;
        return Ok(false);
    }

    let in_use = wanted.iter().filter(|(_, usage)| usage.chats || usage.embeds);
    let in_use = Vec::from_iter(in_use.filter_map(|(name, _)| app.connector(Some(name)).ok()));
    let has_key_of_another_server = |unused: &Connector| {
        let has_it = |used: &Connector| used.key.expose() == unused.key.expose() && !is_at_vendor(used);
        is_at_vendor(unused) && in_use.iter().any(|used| has_it(used))
    };
    let mut tried = stream::iter(&wanted)
        .map(async |(name, usage)| match app.connector(Some(name)) {
            // Such as the file that `init` writes, in an app that has chosen another provider.
            Ok(connector) if !usage.chats && !usage.embeds && lacks_vendors_key(&connector) => {
                let text = "not tried: nothing names it, and its key is not set".into();
                (name.clone(), vec![Finding { verdict: Verdict::Noted, text }])
            }
            Ok(connector) if !usage.chats && !usage.embeds && has_key_of_another_server(&connector) => {
                let text = "not tried: nothing names it, and its key is in use for another server".into();
                (name.clone(), vec![Finding { verdict: Verdict::Noted, text }])
            }
            Ok(connector) => {
                let heading = if name.ends_with(&connector.model) {
                    name.clone()
                } else {
                    format!("{name} ({})", connector.model)
                };
                (heading, probe::run(&client, &connector, app.connectors.contains_key(name), usage).await)
            }
            Err(error) => (name.clone(), vec![Finding { verdict: Verdict::Failed, text: error.message }]),
        })
        .buffered(AT_ONCE);
    let (mut worked, mut failed) = (0, 0);
    while let Some((heading, findings)) = tried.next().await {
        let has = |verdict| findings.iter().any(|finding| finding.verdict == verdict);
        failed += usize::from(has(Verdict::Failed));
        worked += usize::from(!has(Verdict::Failed) && (has(Verdict::Worked) || has(Verdict::Mended)));
        print(&heading, &findings)?;
    }
    writeln!(stdout(), "\n{}: {worked} worked, {failed} failed", count(wanted.len(), "connector"))?;
    Ok(failed == 0)
}

/// Those that have files, and those that agent.yml, an assistant or a list of fallbacks names.
fn connectors(app: &App) -> BTreeMap<String, Usage> {
    let mut all: BTreeMap<String, Usage> = app.connectors.keys().map(|id| (id.clone(), Usage::default())).collect();
    for fallback in app.connectors.values().flat_map(|connector| &connector.fallbacks) {
        all.entry(fallback.id.clone()).or_default().chats = true;
    }
    for (role, name) in app.settings.roles() {
        let Ok(name) = app.connector_name(Some(name)) else { continue };
        let usage = all.entry(name.into()).or_default();
        *(if role == "embedding" { &mut usage.embeds } else { &mut usage.chats }) = true;
    }
    for assistant in app.assistants.values().filter(|assistant| !assistant.built_in) {
        // One that names none, in an app with no default, may well need no model.
        let Ok(name) = app.connector_name(assistant.connector.as_deref()) else { continue };
        let usage = all.entry(name.into()).or_default();
        // The options that models refuse, and not those that would change what the answer is.
        let Sampling { temperature, top_p, max_tokens, max_completion_tokens, .. } = assistant.sampling;
        let options = Sampling { temperature, top_p, max_tokens, max_completion_tokens, ..Sampling::default() };
        *usage = Usage { chats: true, embeds: usage.embeds, sampling: options.or(&usage.sampling) };
    }
    all
}

fn lacks_vendors_key(connector: &Connector) -> bool {
    connector.key.expose().is_empty() && is_at_vendor(connector)
}

fn is_at_vendor(connector: &Connector) -> bool {
    connector.base_url == Connector::new("", connector.protocol, "").base_url
}

fn print(heading: &str, findings: &[Finding]) -> Result<()> {
    let mut out = stdout().lock();
    writeln!(out, "{}", paint(Colour::Bold, &OneLine(heading).to_string()))?;
    for Finding { verdict, text } in findings {
        let (colour, word) = match verdict {
            Verdict::Worked => (Colour::Green, "ok"),
            Verdict::Mended => (Colour::Yellow, "mended"),
            Verdict::Noted => (Colour::Yellow, "note"),
            Verdict::Failed => (Colour::Red, "failed"),
            Verdict::Detail => (Colour::Plain, ""),
        };
        writeln!(out, "  {} {}", paint(colour, &format!("{word:6}")), OneLine(text))?;
    }
    Ok(())
}
