//! Gives the tool loop what it needs for one run, or for one step of a class agent, and drives it.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use async_trait::async_trait;
use yao_agent_loop::{
    ClassState, Flow, HookChain, LoopHost, LoopResult, LoopState, NextPayload, Plan, Returned, Services, Turns, step,
};
use yao_app::McpSettings;
use yao_types::{Body, Connector, Message, NextResult, Omission, Refuser, Result, RunEvent, Sampling};

use crate::classes::step::{ClassStep, Part, StepRequest};
use crate::content::convert::convert_content;
use crate::content::vision::Vision;
use crate::hooks::session::Scripts;
use crate::hooks::{create_next, turn};
use crate::mcp::servers::McpServers;
use crate::run::{Purpose, Run};
use crate::{connectors, toolbox};

pub struct ToolLoop {
    pub scripts: Arc<Scripts>,
    pub mcp: Arc<McpServers>,
    pub vision: Vision,
}

impl ToolLoop {
    pub async fn run(&self, run: &Run, plan: Arc<Plan>, class: Option<&ClassStep>) -> Result<LoopResult> {
        let asked = class.map(|class| &class.request);
        let connector = match asked {
            Some(asked) => asked.provider.connector(run, connectors::chosen(run, &plan))?,
            None => connectors::find(run, connectors::chosen(run, &plan))?,
        };
        let sampling = sampling(run, &plan, asked);
        let toolbox = toolbox::gather(&self.mcp, run, &plan, class, offers_client_tools(run, asked)).await?;
        let hooks = turn::hooks_of(&self.scripts, run, class.map(|class| &*class.script));
        let services = Services {
            site: &run.site,
            writer: &run.writer,
            log: run.log(),
            models: &run.request.models,
            connector: &connector,
            sampling: &sampling,
            toolbox: &toolbox,
            hooks: HookChain(&hooks),
            host: &Host { tool_loop: self, run, connector: &connector },
            class: class.map(|class| class as &dyn ClassState),
            appended: (run.purpose == Purpose::Answer).then_some(&run.request.appended),
            is_stored_chat: run.purpose == Purpose::Answer && run.request.chat.is_stored(),
            tool_result_kb: run.assistant.limits.tool_result_kb,
            turns: turns(run, asked),
        };

        let mut state = LoopState::new(plan);
        while step(&mut state, &services).await? == Flow::Continue {}
        Ok(state.into_result())
    }
}

fn may_answer_client(run: &Run, step: Option<&StepRequest>) -> bool {
    run.purpose == Purpose::Answer && step.is_none_or(|step| step.may_answer)
}

fn offers_client_tools(run: &Run, step: Option<&StepRequest>) -> bool {
    may_answer_client(run, step) && step.is_none_or(|step| step.part == Part::Whole)
}

/// Create's, then the request's, the class's and package.yao's.
fn sampling(run: &Run, plan: &Plan, step: Option<&StepRequest>) -> Sampling {
    let mut sampling = plan.sampling.clone();
    if may_answer_client(run, step) {
        sampling = sampling.or(&run.request.sampling);
    }
    if !offers_client_tools(run, step) {
        // The request's choice is among its own tools.
        sampling.tool_choice.clone_from(&plan.sampling.tool_choice);
    }
    if let Some(step) = step {
        sampling = sampling.or(&Sampling::from(&step.sampling));
    }
    sampling.or(&run.assistant.sampling)
}

fn turns(run: &Run, step: Option<&StepRequest>) -> Turns {
    let usual = McpSettings::default();
    let &McpSettings { max_turn, tool_loop, .. } = run.assistant.mcp.as_ref().unwrap_or(&usual);
    match step.map_or(Part::Whole, |step| step.part) {
        Part::Whole => Turns::UntilAnswered { max_turn, tool_loop },
        part => Turns::One { is_last: part == Part::Last },
    }
}

struct Host<'a> {
    tool_loop: &'a ToolLoop,
    run: &'a Run,
    connector: &'a Connector,
}

#[async_trait]
impl LoopHost for Host<'_> {
    async fn convert_content(&self, messages: &mut [Message], plan: &Plan) -> Result<()> {
        convert_content(&self.tool_loop.vision, self.run, messages, self.connector, plan).await
    }

    fn note_acting(&self) {
        self.run.request.acted.store(true, Ordering::Relaxed);
    }

    fn note_refusal(&self, refuser: Refuser) {
        self.run.note_refusal(refuser);
    }

    fn note_omission(&self, omission: Omission) {
        self.run.request.journal.append(RunEvent::for_history(Body::Omitted(omission)));
    }

    async fn next(&self, plan: &Plan, payload: NextPayload<'_>) -> Result<Returned<NextResult>> {
        create_next::next(&self.tool_loop.scripts, self.run, &plan.given, plan.connector.as_deref(), payload).await
    }
}
