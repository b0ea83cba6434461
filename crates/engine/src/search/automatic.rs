//! The search before a model call: whether to search, for what, and how the hits reach the model.

use serde_json::{Value, json};
use yao_types::{Error, Message, Result, Role, SearchChoice, SearchItem, SearchQuery, Uses};

use super::citations::cite;
use super::web::{Search, Source, provider};
use crate::connectors;
use crate::run::Run;
use yao_agent_loop::Plan;
use yao_journal::EffectKey;
use yao_output::Loading;

const DIGEST_MESSAGES: usize = 5;

#[derive(PartialEq, Eq)]
pub enum Trigger {
    Asked,
    /// The classifier decides.
    IfNeeded,
}

pub fn trigger(run: &Run, by_create: Option<&SearchChoice>, uses: &Uses) -> Option<Trigger> {
    let mut choices = by_create.into_iter().chain(&run.options.search).peekable();
    let trigger = match choices.peek() {
        Some(_) => choices.all(SearchChoice::wants_web).then_some(Trigger::Asked),
        None => (run.assistant.search.declared && can_search(run, uses)).then_some(Trigger::IfNeeded),
    };
    trigger.filter(|_| {
        let switched_off = run.context.lock().metadata.get("__disable_search").is_some_and(is_on);
        !(run.skip.search || switched_off || uses.search.as_deref() == Some("disabled"))
    })
}

/// The system message of references, if any were found. A failed search never fails the run.
pub async fn references(search: &Search, run: &Run, plan: &Plan, trigger: Trigger) -> Result<Option<Message>> {
    match find(search, run, plan, trigger).await {
        Ok(items) if items.is_empty() => Ok(None),
        Ok(items) => Ok(Some(Message::system(cite(run, "web", items)))),
        Err(error) => run.log().survive(error.within("the search failed")).map(|_| None),
    }
}

fn can_search(run: &Run, uses: &Uses) -> bool {
    match uses.web.as_deref() {
        None | Some("builtin") => run.site.path.fact(|| EffectKey::fact("can search"), || provider(run).is_ok()),
        Some(helper) => helper != "disabled",
    }
}

async fn find(search: &Search, run: &Run, plan: &Plan, trigger: Trigger) -> Result<Vec<SearchItem>> {
    let Some(question) =
        plan.conversation.iter().rfind(|message| message.role == Role::User && !message.text().is_empty())
    else {
        return Ok(Vec::new());
    };
    let (question, default) = (question.text(), connectors::usable(run, None).ok());
    let connector = default.as_ref().map(|default| default.id.as_str()).or(connectors::chosen(run, plan));
    let digest = digest(&plan.conversation, &question);
    if trigger == Trigger::IfNeeded && !needs_search(search, run, &digest, connector).await? {
        return Ok(Vec::new());
    }
    let keywords = match keywords(search, run, &plan.uses, &digest, connector).await {
        Ok(keywords) => keywords,
        Err(error) => run.log().survive(error.within("no keywords were extracted")).map(|_| String::new())?,
    };
    // Without keywords only the question is sent: a search engine should not get the whole transcript.
    let query = if keywords.is_empty() { question.into_owned() } else { keywords };
    let query = SearchQuery { query, limit: Some(run.assistant.search.max_results), ..SearchQuery::default() };
    let _loading = Loading::show(&run.writer, "Searching the web…")?;
    search.find(run, &plan.uses, &query, Source::Auto).await
}

async fn needs_search(search: &Search, run: &Run, digest: &str, connector: Option<&str>) -> Result<bool> {
    let _loading = Loading::show(&run.writer, "Deciding whether to search…")?;
    let answer = search.helpers.ask(run, "__yao.needsearch", Message::user(digest), connector).await?.data_or_answer();
    let intent = yao_types::json::convert(&answer.unwrap_or_default())
        .map_err(|cause| Error::tool(cause).within("__yao.needsearch"))?;
    Ok(SearchChoice::Intent(intent).wants_web())
}

/// Heaviest first, or nothing if no extractor is set.
async fn keywords(search: &Search, run: &Run, uses: &Uses, digest: &str, connector: Option<&str>) -> Result<String> {
    let helper = match uses.keyword.as_deref().filter(|_| !run.skip.keyword) {
        None | Some("disabled") => return Ok(String::new()),
        Some("builtin") => "__yao.keyword",
        Some(helper) => helper,
    };
    let _loading = Loading::show(&run.writer, "Choosing keywords…")?;
    let settings = &run.assistant.search;
    let args = json!({ "content": digest, "max_keywords": settings.max_keywords, "language": settings.language });
    let answer = search.consult(run, helper, &args, connector).await?;
    let listed = answer["keywords"].as_array().into_iter().flatten();
    let mut weighed: Vec<_> = listed
        .filter_map(|entry| Some((entry.as_str().or(entry["k"].as_str())?, entry["w"].as_f64().unwrap_or(0.5))))
        .collect();
    weighed.sort_by(|a, b| b.1.total_cmp(&a.1));
    Ok(weighed.iter().take(settings.max_keywords).map(|(keyword, _)| *keyword).collect::<Vec<_>>().join(" "))
}

fn is_on(switch: &Value) -> bool {
    match switch {
        Value::Bool(on) => *on,
        Value::Number(number) => number.as_f64() != Some(0.0),
        Value::String(text) => matches!(text.to_lowercase().as_str(), "true" | "1" | "yes" | "on" | "enabled"),
        Value::Null | Value::Array(_) | Value::Object(_) => false,
    }
}

/// The question, with the few messages before it that it may refer to.
fn digest(conversation: &[Message], question: &str) -> String {
    let spoken = conversation.iter().filter(|message| matches!(message.role, Role::User | Role::Assistant));
    let recent: Vec<_> = spoken.rev().take(DIGEST_MESSAGES).filter(|message| !message.text().is_empty()).collect();
    if recent.len() <= 1 {
        return question.to_owned();
    }
    let line = |message: &&Message| {
        format!("[{}]: {}\n", if message.role == Role::User { "User" } else { "Assistant" }, message.text())
    };
    format!("{}\n{question}", recent.iter().rev().map(line).collect::<String>())
}
