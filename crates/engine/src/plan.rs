//! Makes a run's plan from what Create returned, the request and package.yao.

use std::sync::Arc;

use chrono::{DateTime, Local};
use serde_json::Value;
use yao_agent_loop::Plan;
use yao_app::{Prompt, Variables};
use yao_types::{CreateResult, McpSelection, Message, Result, Sampling, Uses};

use crate::hooks::create_next::{Created, connector_of};
use crate::run::{Purpose, Run};
use crate::search::automatic;
use crate::search::web::Search;

pub async fn make(search: &Search, run: &Run, given: &Arc<[Message]>, created: &Created) -> Result<Arc<Plan>> {
    let unset = CreateResult::default();
    let create = created.result.as_deref().unwrap_or(&unset);
    let (global_prompts, own_prompts) = prompts(run, create)?;
    let replaced = create.messages.as_deref().filter(|messages| !messages.is_empty());
    let connector = connector_of(created).or(run.options.connector.as_deref()).filter(|name| !name.is_empty());
    let past = run.request.continuation.get().filter(|_| run.purpose == Purpose::Answer);
    let mut plan = Plan {
        given: given.clone(),
        new_input: past.and_then(|_| run.request.new_input.get()).unwrap_or(given).clone(),
        follows_refusal: past.is_some_and(|found| found.history.follows_refusal),
        thoughts: past.map(|found| found.history.thoughts.clone()).unwrap_or_default(),
        conversation: replaced.map_or_else(|| given.clone(), Arc::from),
        connector: connector.map(str::to_owned),
        sampling: Sampling {
            temperature: create.temperature,
            max_tokens: create.max_tokens,
            max_completion_tokens: create.max_completion_tokens,
            audio: create.audio.clone(),
            ..Sampling::default()
        },
        global_prompts,
        own_prompts,
        servers: servers(run, create),
        uses: create.uses.as_deref().unwrap_or(&Uses::default()).or(&run.assistant.uses),
        force_uses: create.force_uses.unwrap_or(false),
        references: None,
    };
    if let Some(trigger) = automatic::trigger(run, create.search.as_ref(), &plan.uses) {
        plan.references = Box::pin(automatic::references(search, run, &plan, trigger)).await?;
    }
    Ok(Arc::new(plan))
}

fn prompts(run: &Run, create: &CreateResult) -> Result<(Vec<Message>, Vec<Message>)> {
    let (asked_preset, asked_no_globals) = {
        let metadata = &run.context.lock().metadata;
        let preset = metadata.get("__prompt_preset").and_then(Value::as_str).map(str::to_owned);
        (preset, metadata.get("__disable_global_prompts").and_then(Value::as_bool))
    };
    let no_globals = create.disable_global_prompts.or(run.options.disable_global_prompts).or(asked_no_globals);
    let global: &[Prompt] =
        if no_globals.unwrap_or(run.assistant.disable_global_prompts) { &[] } else { &run.request.app.global_prompts };
    let own = match [&create.prompt_preset, &asked_preset].into_iter().flatten().find(|name| !name.is_empty()) {
        Some(name) => run.assistant.preset(name)?,
        None => run.assistant.prompts.as_deref().unwrap_or_default(),
    };
    let render = |prompts: &[Prompt]| prompts.iter().map(|prompt| prompt.render(&PromptVariables(run))).collect();
    Ok((render(global), render(own)))
}

fn servers(run: &Run, create: &CreateResult) -> Vec<McpSelection> {
    let declared = run.assistant.mcp.iter().flat_map(|mcp| &mcp.servers);
    match create.mcp_servers.as_deref() {
        None => declared.cloned().collect(),
        Some([]) => Vec::new(),
        Some(added) => {
            let kept = declared.filter(|server| added.iter().all(|other| other.server_id != server.server_id));
            kept.chain(added).cloned().collect()
        }
    }
}

struct PromptVariables<'a>(&'a Run);

impl Variables for PromptVariables<'_> {
    fn now(&self) -> DateTime<Local> {
        self.0.request.recorder.as_ref().map_or_else(Local::now, |recorder| recorder.began().into())
    }

    /// The host's own names come first, so that a client's metadata cannot forge them.
    fn context(&self, name: &str) -> Option<String> {
        let run = self.0;
        let (request, context) = (&run.request, run.context.lock());
        let card = || run.assistant.card(&context.locale);
        match name {
            "ASSISTANT_ID" => Some(run.assistant.id.clone()),
            "ASSISTANT_NAME" => Some(card().name),
            "ASSISTANT_DESCRIPTION" => card().description,
            "ASSISTANT_TYPE" => Some(card().kind),
            "CHAT_ID" => Some(request.chat_id.clone()),
            "LOCALE" => Some(context.locale.clone()),
            "THEME" => Some(context.theme.clone()),
            "ROUTE" => Some(context.route.clone()),
            "REFERER" => Some(context.referer.clone()),
            "CLIENT_TYPE" => Some(request.client.kind.clone()),
            "USER_ID" => Some(request.identity.user_id.clone()),
            "TEAM_ID" => request.identity.team_id.clone(),
            "TENANT_ID" => request.identity.tenant_id.clone(),
            _ => match context.metadata.get(if name == "WORKSPACE_ID" { "workspace_id" } else { name })? {
                Value::String(text) => Some(text.clone()),
                scalar @ (Value::Number(_) | Value::Bool(_)) => Some(scalar.to_string()),
                Value::Null | Value::Array(_) | Value::Object(_) => None,
            },
        }
    }
}
