//! Gathers the tools that a model is offered: a class's, the script's, package.yao's, MCP servers' and the client's.

use std::sync::Arc;

use futures::future::try_join_all;
use serde_json::json;
use yao_agent_loop::{Plan, Runner, Toolbox};
use yao_types::{Error, McpSelection, McpServer, McpTransport, Message, Result, ToolSpec, unknown_name};

use crate::classes::step::{ClassStep, Part};
use crate::knowledge::{self, Indexes};
use crate::mcp::servers::{Caller, McpServers};
use crate::run::Run;
use crate::{ignored, script_tools};

/// As in Yao. More than this, and models choose badly.
const MCP_TOOLS_OFFERED: usize = 20;
const SAMPLES_SHOWN: usize = 3;

pub async fn gather(
    mcp: &Arc<McpServers>,
    indexes: &Arc<Indexes>,
    run: &Run,
    plan: &Plan,
    class: Option<&ClassStep>,
    with_client_tools: bool,
) -> Result<Toolbox> {
    let hosted = || script_tools::runner(&mcp.scripts, run);
    let mut toolbox = class.map(|class| class.script.toolbox(&class.request.tools, hosted)).unwrap_or_default();
    script_tools::offer(&mut toolbox, &mcp.scripts, run);
    let client_tools = if with_client_tools { run.request.client_tools.as_slice() } else { &[] };
    // Next can act on a call to one of these.
    for spec in run.assistant.tools.iter().filter(|spec| client_tools.iter().all(|other| other.name != spec.name)) {
        toolbox.add_plain(spec, Runner::Nobody(format!("{} is only declared, and nothing here can run it", spec.name)));
    }
    if !plan.servers.is_empty() {
        Box::pin(add_servers(&mut toolbox, mcp, run, &plan.servers)).await?;
    }
    knowledge::offer_tool(&mut toolbox, indexes, run);
    for spec in client_tools {
        toolbox.add_plain(spec, Runner::Client);
    }
    // A workflow's other steps may have what this one lacks.
    let has_all = class.is_none_or(|class| class.request.part == Part::Whole);
    for name in require_approvals(&mut toolbox, run).into_iter().filter(|_| has_all) {
        run.log().warn(format!("`approval.tools`: {}", unknown_name("tool", name, toolbox.names())));
    }
    Ok(toolbox)
}

/// Applies package.yao's `approval`, and gives the names in it that are none of these tools'.
pub fn require_approvals<'a>(toolbox: &mut Toolbox, run: &'a Run) -> Vec<&'a str> {
    let approval = &run.assistant.approval;
    approval.tools.iter().map(String::as_str).filter(|name| !toolbox.require_approval(name, &approval.need)).collect()
}

async fn add_servers(
    toolbox: &mut Toolbox,
    mcp: &Arc<McpServers>,
    run: &Run,
    selections: &[McpSelection],
) -> Result<()> {
    let mut tools = try_join_all(selections.iter().map(|selection| selected(mcp, run, selection))).await?.concat();
    if tools.len() > MCP_TOOLS_OFFERED {
        let dropped: Vec<_> = tools.drain(MCP_TOOLS_OFFERED..).map(|(_, spec)| spec.name).collect();
        let dropped = dropped.join(", ");
        run.log().warn(format!(
            "only {MCP_TOOLS_OFFERED} MCP tools are offered, so choose them in mcp.servers; left out: {dropped}"
        ));
    }
    let names: Vec<_> = tools.iter().map(|(server, spec)| (server.id.as_str(), spec.name.as_str())).collect();
    let mut samples = String::new();
    let run = &Run { is_in_saved_call: run.is_in_saved_call || run.can_be_saved(), ..run.clone() };
    for (offered, (server, spec)) in yao_tools::offered_names(&names).into_iter().zip(&tools) {
        if toolbox.offers(&offered) {
            ignored::warn(run, &format!("the MCP tool {offered} is not offered, as another has its name: rename that"));
        }
        samples += &samples_of(server, &spec.name, &offered);
        toolbox.add(ToolSpec { name: offered, ..spec.clone() }, mcp.tool(run, server, &spec.name, Caller::Assistant));
    }
    toolbox.samples = (!samples.is_empty()).then(|| Message::system(format!("# Examples of tool calls\n{samples}")));
    Ok(())
}

/// A server that is unknown or down offers nothing, and the run goes on without it.
async fn selected(mcp: &McpServers, run: &Run, selection: &McpSelection) -> Result<Vec<(Arc<McpServer>, ToolSpec)>> {
    let listed = async {
        let server = run.request.app.mcp_server(&selection.server_id)?;
        Ok::<_, Error>((server, mcp.specs(run, server).await?))
    };
    let (server, tools) = match listed.await {
        Ok(listed) => listed,
        Err(error) => {
            let error = error.within(format_args!("the tools of {} are not offered", selection.server_id));
            return run.log().survive(error).map(|_| Vec::new());
        }
    };
    let names = || tools.iter().map(|tool| tool.name.as_str());
    for name in selection.tools.iter().filter(|name| names().all(|other| other != *name)) {
        run.log().warn(format!("{}: {}", server.id, unknown_name("tool", name, names())));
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
