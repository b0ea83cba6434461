//! The tools that one agent offers to its model.

use std::sync::Arc;

use futures::future::try_join_all;
use serde_json::json;
use yao_types::{McpSelection, McpServer, McpTransport, Message, Result, ToolCall, ToolSpec, unknown_name};

use crate::hooks::StepRequest;
use crate::plan::Plan;
use crate::run::Run;

/// As in Yao. More than this, and models choose badly.
const MCP_TOOLS_OFFERED: usize = 20;
const SAMPLES_SHOWN: usize = 3;

/// Who runs a tool.
pub enum Owner {
    Server {
        server: Arc<McpServer>,
        name: String,
    },
    Class {
        checks_itself: bool,
    },
    Client,
    /// Only declared, in package.yao's `options.tools`. Next can act on the call.
    Nobody,
}

#[derive(Default)]
pub struct Toolbox {
    specs: Vec<ToolSpec>,
    owners: Vec<Owner>,
    /// A system message of the tools' sample calls.
    pub samples: Option<Message>,
}

impl Toolbox {
    pub async fn gather(run: &Run, plan: &Plan, step: Option<&StepRequest>, with_client_tools: bool) -> Result<Self> {
        let mut toolbox = Self::default();
        for (step, spec) in step.iter().flat_map(|step| step.tools.iter().map(move |spec| (step, spec))) {
            toolbox.add(spec.clone(), Owner::Class { checks_itself: step.checks_itself.contains(&spec.name) });
        }
        let client_tools = if with_client_tools { run.exchange.client_tools.as_slice() } else { &[] };
        for spec in run.assistant.tools.iter().filter(|spec| client_tools.iter().all(|other| other.name != spec.name)) {
            toolbox.add(spec.clone(), Owner::Nobody);
        }
        if !plan.servers.is_empty() {
            Box::pin(toolbox.add_servers(run, &plan.servers)).await?;
        }
        for spec in client_tools {
            toolbox.add(spec.clone(), Owner::Client);
        }
        Ok(toolbox)
    }

    pub fn specs(&self) -> &[ToolSpec] {
        &self.specs
    }

    pub fn find(&self, name: &str) -> Option<(&ToolSpec, &Owner)> {
        self.specs.iter().zip(&self.owners).find(|(spec, _)| spec.name == name)
    }

    pub fn is_clients(&self, call: &ToolCall) -> bool {
        matches!(self.find(&call.function.name), Some((_, Owner::Client)))
    }

    /// Of two tools with one name, the first is kept.
    fn add(&mut self, spec: ToolSpec, owner: Owner) {
        if self.find(&spec.name).is_none() {
            self.specs.push(spec);
            self.owners.push(owner);
        }
    }

    async fn add_servers(&mut self, run: &Run, selections: &[McpSelection]) -> Result<()> {
        let mut tools = try_join_all(selections.iter().map(|selection| selected(run, selection))).await?.concat();
        if tools.len() > MCP_TOOLS_OFFERED {
            let dropped: Vec<_> = tools.drain(MCP_TOOLS_OFFERED..).map(|(_, spec)| spec.name).collect();
            let dropped = dropped.join(", ");
            run.warn(format!(
                "only {MCP_TOOLS_OFFERED} MCP tools are offered, so choose them in mcp.servers; left out: {dropped}"
            ));
        }
        let names: Vec<_> = tools.iter().map(|(server, spec)| (server.id.as_str(), spec.name.as_str())).collect();
        let mut samples = String::new();
        for (offered, (server, spec)) in yao_tools::offered_names(&names).into_iter().zip(&tools) {
            samples += &samples_of(server, &spec.name, &offered);
            self.add(
                ToolSpec { name: offered, ..spec.clone() },
                Owner::Server { server: server.clone(), name: spec.name.clone() },
            );
        }
        self.samples = (!samples.is_empty()).then(|| Message::system(format!("# Examples of tool calls\n{samples}")));
        Ok(())
    }
}

/// A server that is unknown or down offers nothing, and the run goes on without it.
async fn selected(run: &Run, selection: &McpSelection) -> Result<Vec<(Arc<McpServer>, ToolSpec)>> {
    let listed = async {
        let server = run.exchange.app.mcp_server(&selection.server_id)?;
        Ok((server, run.mcp_tools(server).await?))
    };
    let (server, tools) = match listed.await {
        Ok(listed) => listed,
        Err(error) => {
            let error =
                yao_types::Error::within(error, format_args!("the tools of {} are not offered", selection.server_id));
            return run.survive(error).map(|_| Vec::new());
        }
    };
    for name in selection.tools.iter().filter(|name| tools.iter().all(|tool| tool.name != **name)) {
        run.warn(format!("{}: {}", server.id, unknown_name("tool", name, tools.iter().map(|tool| tool.name.as_str()))));
    }
    let chosen = tools.iter().filter(|tool| selection.tools.is_empty() || selection.tools.contains(&tool.name));
    Ok(chosen.map(|tool| (server.clone(), tool.clone())).collect())
}

fn samples_of(server: &McpServer, tool: &str, offered_as: &str) -> String {
    let McpTransport::Process(process) = &server.transport else { return String::new() };
    let samples = process.tools.iter().filter(|other| other.name == tool).flat_map(|tool| &tool.samples);
    let show = |sample: &yao_types::Object| {
        let title =
            sample.get("name").and_then(|name| name.as_str()).map(|name| format!(": {name}")).unwrap_or_default();
        format!(
            "\n## {offered_as}{title}\nInput: {}\nOutput: {}\n",
            json!(sample.get("input")),
            json!(sample.get("output"))
        )
    };
    samples.take(SAMPLES_SHOWN).map(show).collect()
}
