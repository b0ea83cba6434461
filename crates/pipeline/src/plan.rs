//! What the model will be asked with, once Create, the request and package.yao have each had their say.

use std::sync::Arc;

use chrono::{DateTime, Local};
use serde_json::Value;
use yao_app::{Prompt, Variables};
use yao_types::{CreateResult, McpSelection, Message, Result, Sampling, Uses};

use crate::hooks::Created;
use crate::run::Run;

pub struct Plan {
    /// What Create was given, and Next is.
    pub given: Arc<[Message]>,
    /// What the model is given: Create's `messages`, or else the same.
    pub conversation: Arc<[Message]>,
    /// Create's or the request's choice, which beats the assistant's own.
    pub connector: Option<String>,
    /// Create's.
    pub sampling: Sampling,
    pub global_prompts: Vec<Message>,
    pub own_prompts: Vec<Message>,
    pub servers: Vec<McpSelection>,
    pub uses: Uses,
    pub force_uses: bool,
    /// The results of the automatic search, as a system message.
    pub references: Option<Message>,
}

impl Plan {
    pub async fn new(run: &Run, given: &Arc<[Message]>, created: &Created) -> Result<Self> {
        let unset = CreateResult::default();
        let create = created.result.as_deref().unwrap_or(&unset);
        let (global_prompts, own_prompts) = prompts(run, create)?;
        let replaced = create.messages.as_deref().filter(|messages| !messages.is_empty());
        let mut plan = Self {
            given: given.clone(),
            conversation: replaced.map_or_else(|| given.clone(), Arc::from),
            connector: created
                .connector()
                .or(run.options.connector.as_deref())
                .filter(|name| !name.is_empty())
                .map(str::to_owned),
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
        if let Some(trigger) = run.search_trigger(create.search.as_ref(), &plan.uses) {
            plan.references = Box::pin(run.search_automatically(&plan, trigger)).await?;
        }
        Ok(plan)
    }

    /// The name of the connector that the run uses, or `None` for the app's default.
    pub fn connector_name<'a>(&'a self, run: &'a Run) -> Option<&'a str> {
        self.connector.as_deref().or(run.assistant.connector.as_deref())
    }
}

fn prompts(run: &Run, create: &CreateResult) -> Result<(Vec<Message>, Vec<Message>)> {
    let (asked_preset, asked_no_globals) = {
        let metadata = &run.setting.lock().metadata;
        let preset = metadata.get("__prompt_preset").and_then(Value::as_str).map(str::to_owned);
        (preset, metadata.get("__disable_global_prompts").and_then(Value::as_bool))
    };
    let no_globals = create.disable_global_prompts.or(run.options.disable_global_prompts).or(asked_no_globals);
    let global: &[Prompt] =
        if no_globals.unwrap_or(run.assistant.disable_global_prompts) { &[] } else { &run.exchange.app.global_prompts };
    let own = match [&create.prompt_preset, &asked_preset].into_iter().flatten().find(|name| !name.is_empty()) {
        Some(name) => run.assistant.preset(name)?,
        None => run.assistant.prompts.as_deref().unwrap_or_default(),
    };
    let render = |prompts: &[Prompt]| prompts.iter().map(|prompt| prompt.render(run)).collect();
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

impl Variables for Run {
    fn now(&self) -> DateTime<Local> {
        self.exchange.deck.as_deref().map_or_else(Local::now, |deck| deck.began().into())
    }

    /// The host's own names come first, so that a client's metadata cannot forge them.
    fn context(&self, name: &str) -> Option<String> {
        let (exchange, setting) = (&self.exchange, self.setting.lock());
        let card = || self.assistant.card(&setting.locale);
        match name {
            "ASSISTANT_ID" => Some(self.assistant.id.clone()),
            "ASSISTANT_NAME" => Some(card().name),
            "ASSISTANT_DESCRIPTION" => card().description,
            "ASSISTANT_TYPE" => Some(card().kind),
            "CHAT_ID" => Some(exchange.chat_id.clone()),
            "LOCALE" => Some(setting.locale.clone()),
            "THEME" => Some(setting.theme.clone()),
            "ROUTE" => Some(setting.route.clone()),
            "REFERER" => Some(setting.referer.clone()),
            "CLIENT_TYPE" => Some(exchange.client.kind.clone()),
            "USER_ID" => Some(exchange.identity.user_id.clone()),
            "TEAM_ID" => exchange.identity.team_id.clone(),
            "TENANT_ID" => exchange.identity.tenant_id.clone(),
            _ => match setting.metadata.get(if name == "WORKSPACE_ID" { "workspace_id" } else { name })? {
                Value::String(text) => Some(text.clone()),
                scalar @ (Value::Number(_) | Value::Bool(_)) => Some(scalar.to_string()),
                Value::Null | Value::Array(_) | Value::Object(_) => None,
            },
        }
    }
}
