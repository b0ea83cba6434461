//! One pass of one assistant: who it is, what it may see, and where its output and its trace go.

use std::ops::Deref;
use std::sync::Arc;

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use yao_agent_loop::{Saved, ToolDispatcher};
use yao_app::{Assistant, Library};
use yao_journal::{CallSite, Logger, SpanRef};
use yao_output::OutputWriter;
use yao_redact::{HIDDEN_KEY, Redaction};
use yao_store::LocalMemory;
use yao_types::{Limits, Object, Permissions, Refuser, RunOptions, Skip};

use crate::kept::keeper::Keeper;
use crate::request_state::RequestState;

/// A clone is the same run, which a hook call or a step then gives a writer or a site of its own.
#[derive(Clone)]
pub struct Run {
    pub state: Arc<RunState>,
    pub writer: OutputWriter,
    pub site: CallSite,
    /// How many scripts are waiting for this, each holding an isolate.
    pub scripts_above: u32,
    /// Whether it is the work of a tool call that a checkpoint would hold as started, and so never repeat.
    pub is_in_saved_call: bool,
    /// Whose code is at work.
    pub owner: Owner,
    /// The innermost of the hooks that wait for this and must not be called again.
    pub under: Option<Arc<ActiveHook>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    Assistant,
    /// agent/src/index.ts.
    App,
}

pub struct ActiveHook {
    pub name: &'static str,
    /// `None` for the app's.
    pub assistant_id: Option<String>,
    pub outer: Option<Arc<ActiveHook>>,
}

pub struct RunState {
    pub request: Arc<RequestState>,
    pub assistant: Arc<Assistant>,
    pub parent: Option<Arc<RunState>>,
    pub purpose: Purpose,
    pub options: RunOptions,
    pub skip: Skip,
    /// The app's rules, and those of this assistant and of all above it.
    pub redaction: Redaction,
    /// Shared with delegates. A call gets a copy, so that its changes end with it.
    pub context: Arc<Mutex<ContextFields>>,
    /// `ctx.memory.context`.
    pub memory: Arc<LocalMemory>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// The root run and its delegates. They have the chat's history, and the request's sampling and tools.
    Answer,
    /// `ctx.agent`.
    Call,
    /// Vision, search and their like, on the host's own behalf.
    Helper,
}

/// The part of `ctx` that Create can change.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct ContextFields {
    pub locale: String,
    pub theme: String,
    pub route: String,
    pub referer: String,
    pub metadata: Object,
}

impl ContextFields {
    pub fn adopt(&mut self, options: &RunOptions) {
        replace_unless_empty(&mut self.locale, &options.locale);
        self.metadata.extend(options.metadata.clone().unwrap_or_default());
    }
}

pub fn replace_unless_empty(value: &mut String, replacement: &Option<String>) {
    if let Some(replacement) = replacement.as_ref().filter(|text| !text.is_empty()) {
        value.clone_from(replacement);
    }
}

impl Deref for Run {
    type Target = RunState;

    fn deref(&self) -> &RunState {
        &self.state
    }
}

impl Run {
    pub fn root(
        request: Arc<RequestState>,
        site: CallSite,
        mut context: ContextFields,
        options: RunOptions,
        redaction: Redaction,
    ) -> Self {
        let (assistant, skip) = (request.root.clone(), options.skip.unwrap_or_default());
        let (journal, cancellation) = (request.journal.clone(), request.cancellation.clone());
        let writer = OutputWriter::new(journal, cancellation, assistant.limits.output_mb, &assistant.id);
        let writer = writer.skipping(skip).redacting(redaction.output.clone()).hiding_tools(assistant.hides_tools);
        request.recorder.iter().for_each(|recorder| recorder.add_rules(&redaction.tools));
        context.adopt(&options);
        let (context, memory) = (Arc::new(Mutex::new(context)), Arc::default());
        let state = RunState {
            request,
            assistant,
            parent: None,
            purpose: Purpose::Answer,
            options,
            skip,
            redaction,
            context,
            memory,
        };
        Self {
            state: Arc::new(state),
            writer: writer.at(&site.path),
            site,
            scripts_above: 0,
            is_in_saved_call: false,
            owner: Owner::Assistant,
            under: None,
        }
    }

    /// The same run at another site.
    pub fn at(&self, site: CallSite) -> Self {
        Self {
            state: self.state.clone(),
            writer: self.writer.clone().at(&site.path),
            site,
            under: self.under.clone(),
            ..*self
        }
    }

    /// The same run on a path of its own, for work that goes on beside other work.
    pub fn forked(&self, label: &str) -> Self {
        self.at(self.site.forked(label))
    }

    /// This run, the one that started it or delegated to it, and so on up to the root.
    pub fn ancestry(&self) -> impl Iterator<Item = &RunState> {
        std::iter::successors(Some(&*self.state), |state| state.parent.as_deref())
    }

    pub fn active_hooks(&self) -> impl Iterator<Item = &ActiveHook> {
        std::iter::successors(self.under.as_deref(), |hook| hook.outer.as_deref())
    }

    /// The grants of the code that is at work.
    pub fn permissions(&self) -> &Permissions {
        match self.owner {
            Owner::Assistant => &self.assistant.permissions,
            Owner::App => &self.request.app.settings.permissions,
        }
    }

    /// A replay may have the placeholder in place of a key, even one that is not set.
    pub fn variable(&self, name: &str) -> Option<&str> {
        let is_hidden = self.request.recorder.as_ref().is_some_and(|recorder| recorder.placeholders().contains(name));
        if is_hidden { Some(HIDDEN_KEY) } else { self.request.app.env.get(name) }
    }

    pub fn granted_variables(&self) -> impl Iterator<Item = (&str, &str)> {
        let RequestState { app, recorder, .. } = &*self.request;
        let unset =
            recorder.iter().flat_map(|recorder| recorder.placeholders()).filter(|name| app.env.get(name).is_none());
        let names = app.env.iter().map(|(name, _)| name).chain(unset.map(String::as_str));
        names.filter(|name| self.permissions().env.allows(name)).filter_map(|name| Some((name, self.variable(name)?)))
    }

    /// Its `cpu_ms` and `memory_mb`.
    pub fn script_limits(&self) -> &Limits {
        match self.owner {
            Owner::Assistant => &self.assistant.limits,
            Owner::App => &self.request.app.settings.limits,
        }
    }

    /// The scripts that its `Process` reaches.
    pub fn library(&self) -> &Arc<Library> {
        let of_app = self.request.app.hooks.as_ref().filter(|_| self.owner == Owner::App);
        of_app.map_or(&self.assistant.library, |hooks| &hooks.library)
    }

    pub fn dispatcher(&self) -> ToolDispatcher<'_> {
        ToolDispatcher::new(&self.site, self.log(), &self.redaction.tools)
    }

    pub fn root_options(&self) -> &RunOptions {
        &self.ancestry().last().unwrap_or(&self.state).options
    }

    /// Whether a checkpoint can hold all that waits for it. None can hold a script, or the work around a helper.
    pub fn can_be_saved(&self) -> bool {
        self.purpose == Purpose::Answer && self.scripts_above == 0
    }

    /// The request's keeper, if this run is to write checkpoints.
    pub fn saved_by(&self) -> Option<&Keeper> {
        self.request.kept().filter(|_| self.can_be_saved())
    }

    /// What a script has to wait for before it acts on the outside, if anything.
    pub fn before_acting(&self) -> Option<Saved> {
        self.request.keeper.as_ref()?.before_acting(!self.is_in_saved_call)
    }

    /// What a call or a helper is refused says nothing against the chat's input.
    pub fn note_refusal(&self, refuser: Refuser) {
        if self.purpose == Purpose::Answer {
            self.request.input.refuse(refuser);
        }
    }

    /// A class's script is one session for all its hooks and tools, so it names the span of the one that is at work.
    pub fn span_or_own(&self, span: Option<usize>) -> SpanRef {
        span.map_or_else(|| self.site.span.clone(), |span| self.site.span.at(span))
    }

    pub fn log(&self) -> Logger<'_> {
        let RequestState { id, cancellation, .. } = &*self.request;
        Logger { request_id: id, assistant_id: &self.assistant.id, span: &self.site.span, cancellation }
    }
}
