//! `search_knowledge`, the tool through which a model searches.

use std::sync::Arc;

use async_trait::async_trait;
use serde_json::json;
use yao_agent_loop::{Dispatched, Runner, ToolSource, Toolbox};
use yao_app::Knowledge;
use yao_types::{Error, Result, ToolOutput, ToolSpec};

use super::indexes::Indexes;
use super::search::search;
use crate::run::Run;
use crate::search::citations::cite;

const DESCRIPTION: &str = "Searches this assistant's own documents, and gives the passages that match best. \
Use it before answering anything that they may cover. If it finds nothing useful, try other words.";
const NOTHING_FOUND: &str = "No passage matches this query.";

/// Unless the assistant has no knowledge, or keeps it from its model.
pub fn offer_tool(toolbox: &mut Toolbox, indexes: &Arc<Indexes>, run: &Run) {
    if !run.assistant.offers_knowledge() {
        return;
    }
    let query = json!({ "type": "string", "description": "A question or keywords, in the language of the documents" });
    let spec = ToolSpec {
        name: Knowledge::TOOL.into(),
        description: Some(DESCRIPTION.into()),
        parameters: Some(json!({ "type": "object", "properties": { "query": query }, "required": ["query"] })),
        strict: None,
    };
    toolbox.add_plain(&spec, Runner::Source(Arc::new(KnowledgeSource { indexes: indexes.clone(), run: run.clone() })));
}

struct KnowledgeSource {
    indexes: Arc<Indexes>,
    run: Run,
}

#[async_trait]
impl ToolSource for KnowledgeSource {
    async fn run(&self, Dispatched { site, call, .. }: Dispatched<'_>) -> Result<ToolOutput> {
        let run = self.run.at(site.clone());
        let found = search(&self.indexes, &run, call.args["query"].as_str().unwrap_or_default(), None).await?;
        let value = json!({ "items": found });
        let items: Vec<_> = found.into_iter().map(|found| found.item).collect();
        let text = if items.is_empty() { NOTHING_FOUND.into() } else { cite(&run, "kb", items) };
        Ok(ToolOutput { text, value, ..ToolOutput::default() })
    }

    fn recover(&self, error: Error) -> Result<ToolOutput> {
        if error.kind.is_fatal() {
            return Err(error);
        }
        self.run.log().survive(error).map(|error| ToolOutput::failure(error.message))
    }
}
