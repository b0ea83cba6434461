//! Web search, through whoever `uses.web` names: Tavily or Serper, an MCP tool, or an assistant.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use yao_tools::{SearchKind, SearchProvider, WebSearch};
use yao_types::{Error, Message, Result, SearchItem, SearchQuery, Secret, SpanKind, Uses, unknown_name};

use crate::helpers::Helpers;
use crate::knowledge::Indexes;
use crate::run::Run;
use yao_journal::EffectKey;

/// The user is waiting for a search, so it gets less time than the server's own `timeout` may allow.
const MCP_TIMEOUT: Duration = Duration::from_secs(30);

/// Who asked for a search.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    Auto,
    Hook,
}

pub struct Search {
    pub web: WebSearch,
    pub knowledge: Arc<Indexes>,
    pub helpers: Helpers,
}

impl Search {
    pub async fn find(&self, run: &Run, uses: &Uses, query: &SearchQuery, source: Source) -> Result<Vec<SearchItem>> {
        let (site, span) = run.site.within(SpanKind::Search, &query.query, || json!(query));
        let run = run.at(site);
        let result = match uses.web.as_deref() {
            None | Some("builtin") => {
                let live = async {
                    let mut items = self.web.search(&provider(&run)?, query).await?;
                    for SearchItem { title, content, url, .. } in &mut items {
                        for text in [title.as_mut(), Some(content), url.as_mut()].into_iter().flatten() {
                            run.redaction.tools.string(text);
                        }
                    }
                    Ok(items)
                };
                run.site.path.effect(|| EffectKey::arguments("a web search", json!(query)), live).await
            }
            Some("disabled") => Err(Error::config("uses.web is disabled")),
            Some(helper) => {
                let mut args = json!(query);
                if !helper.starts_with("mcp:") {
                    (args["type"], args["source"]) = (json!("web"), json!(source));
                }
                self.consult(&run, helper, &args, None).await.and_then(|answer| items_in(helper, &answer))
            }
        };
        span.finish(&result, |items| json!(items));
        let mut items = result?;
        items.truncate(query.limit.unwrap_or(usize::MAX));
        Ok(items)
    }

    /// Gives `args` to an assistant, or to the tool that `mcp:<server>.<tool>` names, and takes the data it answers.
    pub async fn consult(&self, run: &Run, helper: &str, args: &Value, connector: Option<&str>) -> Result<Value> {
        let nothing = || Error::tool(format!("{helper} answered with no data"));
        let Some(address) = helper.strip_prefix("mcp:") else {
            return self
                .helpers
                .ask(run, helper, Message::user(args.to_string()), connector)
                .await?
                .data()
                .ok_or_else(nothing);
        };
        // Both names may hold dots, so the server is the longest known prefix.
        let app = &run.request.app;
        let mut splits = address.rmatch_indices('.').map(|(at, _)| (&address[..at], &address[at + 1..]));
        let last =
            splits.clone().next().ok_or_else(|| Error::config(format!("{helper} should read mcp:<server>.<tool>")))?;
        let (server, tool) = splits.find(|(server, _)| app.mcp_server(server).is_ok()).unwrap_or(last);
        let output = tokio::select! {
            biased;
            output = self.helpers.call_tool(run, server, tool, args) => output?,
            () = run.site.path.sleep(MCP_TIMEOUT) => return Err(Error::tool(format!("{helper} timed out after {MCP_TIMEOUT:?}"))),
        };
        match output.value {
            _ if output.is_error => Err(Error::tool(output.text).within(helper)),
            Value::Array(items) => items.into_iter().find(Value::is_object).ok_or_else(nothing),
            other => Ok(other),
        }
    }
}

/// The one that `search.web.provider` names, or else the first whose key is set.
pub fn provider(run: &Run) -> Result<SearchProvider> {
    let (settings, env) = (&run.assistant.search, &run.request.app.env);
    let kind = match settings.provider.as_deref() {
        Some(name) => {
            SearchKind::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
                Error::config(unknown_name("search provider", name, SearchKind::ALL.map(SearchKind::name)))
            })?
        }
        None => SearchKind::ALL
            .into_iter()
            .find(|kind| env.filled(kind.key_variable()).is_some())
            .unwrap_or(SearchKind::Tavily),
    };
    let variable = settings.api_key_env.as_deref().unwrap_or(kind.key_variable());
    let missing = || Error::config(format!("web search needs {variable} to be set, or uses.web in package.yao"));
    let base_url = settings.base_url.as_deref().or(env.filled(kind.base_url_variable())).map(str::to_owned);
    Ok(SearchProvider { kind, key: Secret::new(env.filled(variable).ok_or_else(missing)?), base_url })
}

fn items_in(helper: &str, answer: &Value) -> Result<Vec<SearchItem>> {
    #[derive(Deserialize)]
    struct Found {
        #[serde(deserialize_with = "yao_types::json::null_as_default")]
        items: Vec<SearchItem>,
    }

    let found: Result<Found, _> = yao_types::json::convert(answer);
    found
        .map(|found| found.items)
        .map_err(|cause| Error::tool(format!("{helper} should answer with {{ items }}: {cause}")))
}
