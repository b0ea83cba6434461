//! Gives the tool loop what it needs for one run, or for one step of a class agent, and drives it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use async_trait::async_trait;
use serde_json::Value;
use yao_agent_loop::{
    Ask, ClassState, Flow, Guarded, HookChain, LoopHost, LoopResult, LoopState, ModelCalls, NextPayload, Origin, Plan,
    Returned, Saved, Services, Turns, step,
};
use yao_app::McpSettings;
use yao_types::{Body, Connector, Message, NextResult, Omission, Refuser, Result, RunEvent, Sampling};

use crate::approvals::waiter::Waiter;
use crate::classes::step::{ClassStep, Part, StepRequest};
use crate::content::convert::convert_content;
use crate::content::vision::Vision;
use crate::hooks::session::Scripts;
use crate::hooks::{create_next, turn};
use crate::kept::checkpoint;
use crate::knowledge::Indexes;
use crate::mcp::servers::McpServers;
use crate::rules::model_hooks::ModelHooks;
use crate::run::{Purpose, Run};
use crate::{connectors, toolbox};

pub struct ToolLoop {
    pub scripts: Arc<Scripts>,
    pub mcp: Arc<McpServers>,
    pub knowledge: Arc<Indexes>,
    pub vision: Vision,
}

impl ToolLoop {
    pub async fn run(&self, run: &Run, mut state: Box<LoopState>, class: Option<&ClassStep>) -> Result<LoopResult> {
        let (plan, asked) = (state.plan.clone(), class.map(|class| &class.request));
        let connector = match asked {
            Some(asked) => asked.provider.connector(run, connectors::chosen(run, &plan))?,
            None => connectors::find(run, connectors::chosen(run, &plan))?,
        };
        let sampling = sampling(run, &plan, asked);
        let toolbox =
            toolbox::gather(&self.mcp, &self.knowledge, run, &plan, class, offers_client_tools(run, asked)).await?;
        let hooks = turn::hooks_of(&self.scripts, run, class.map(|class| &*class.script));
        let host = Host { tool_loop: self, run, connector: &connector, has_saved: AtomicBool::new(false) };
        let model_hooks = ModelHooks { scripts: &self.scripts, run, is_turn: true };
        let services = Services {
            site: &run.site,
            writer: &run.writer,
            log: run.log(),
            models: &run.request.models,
            rules: model_hooks.rules(),
            connector: &connector,
            sampling: &sampling,
            toolbox: &toolbox,
            hooks: HookChain(&hooks),
            host: &host,
            class: class.map(|class| class as &dyn ClassState),
            appended: (run.purpose == Purpose::Answer).then_some(&run.request.appended),
            is_stored_chat: run.purpose == Purpose::Answer && run.request.chat.is_stored(),
            tool_result_kb: run.assistant.limits.tool_result_kb,
            turns: turns(run, asked),
        };

        loop {
            let flow = match step(&mut state, &services).await? {
                Flow::Waiting => Box::pin(meet_approvals(run, &mut state, &services)).await?,
                flow => flow,
            };
            if let Some(keeper) = run.saved_by().filter(|_| flow != Flow::Done && state.is_worth_saving()) {
                host.checkpoint(&state, true).await?;
                if flow == Flow::Continue {
                    checkpoint::leave_if_stopping(run, keeper)?;
                }
            }
            if flow != Flow::Continue {
                return Ok(state.into_result());
            }
        }
    }

    /// Passes edited arguments through the guard of a call that has paused its run.
    pub async fn guard_edit(&self, run: &Run, plan: &Plan, ask: &Ask, edited: &Value) -> Result<Guarded> {
        let toolbox = toolbox::gather(&self.mcp, &self.knowledge, run, plan, None, false).await?;
        let hooks = turn::hooks_of(&self.scripts, run, None);
        let of = ModelCalls { origin: Origin::Loop, toolbox: &toolbox, hooks: HookChain(&hooks) };
        run.dispatcher().guard_edit(of, ask, edited).await
    }
}

/// Runs each waiting call as soon as it is ruled on. `Flow::Waiting` says that the run has to pause.
async fn meet_approvals(run: &Run, state: &mut LoopState, with: &Services<'_>) -> Result<Flow> {
    let (mut waiter, mut rulings) = (Waiter::new(run), Vec::new());
    loop {
        if rulings.is_empty() {
            rulings = waiter.rulings(with.model_calls(), state.waiting_calls().collect()).await?;
        }
        if rulings.is_empty() {
            with.appended.inspect(|queue| queue.close());
            return Ok(Flow::Waiting);
        }
        rulings.into_iter().for_each(|(id, ruling)| state.rule(&id, ruling));
        let (still_waiting, flow) = (Vec::from_iter(state.waiting_calls().map(|ask| ask.clone())), step(state, with));
        let (flow, decided) = waiter.during(with.model_calls(), &still_waiting, flow).await?;
        rulings = decided;
        if flow == Flow::Continue {
            return waiter.finish().await.map(|()| Flow::Continue);
        }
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
    has_saved: AtomicBool,
}

impl Host<'_> {
    fn checkpoint(&self, state: &LoopState, covers_hooks: bool) -> Saved {
        let Some(keeper) = self.run.saved_by() else { return Box::pin(async { Ok(()) }) };
        checkpoint::in_loop(self.run, keeper, state, !self.has_saved.swap(true, Ordering::Relaxed), covers_hooks)
    }
}

#[async_trait]
impl LoopHost for Host<'_> {
    async fn convert_content(&self, messages: &mut [Message], plan: &Plan) -> Result<()> {
        convert_content(&self.tool_loop.vision, self.run, messages, self.connector, plan).await
    }

    fn note_acting(&self) {
        self.run.request.acted.store(true, Ordering::Relaxed);
    }

    fn save(&self, state: &LoopState) -> Saved {
        self.checkpoint(state, !state.has_new_calls())
    }

    fn save_before_tool(&self, state: &LoopState) -> Saved {
        let in_script = if self.run.can_be_saved() { None } else { self.run.before_acting() };
        in_script.unwrap_or_else(|| self.save(state))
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
