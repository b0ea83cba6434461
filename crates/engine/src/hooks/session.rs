//! A session is one call into a script: a function hook, or a whole run of a class agent.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock, Weak};
use std::time::Duration;

use parking_lot::Mutex;
use serde_json::Value;
use tokio::sync::OnceCell;
use yao_app::Library;
use yao_compile::Script;
use yao_journal::CallSite;
use yao_script::{Admission, Call, Host, Lease, PackageSet, Pool};
use yao_types::{Activity, Diagnostic, Error, ErrorKind, Limit, Message, Result};

use super::task::Task;
use crate::classes::class_run::ClassRun;
use crate::run::{Owner, Run};

/// What the host knows of a session.
pub struct Session {
    pub run: Run,
    /// Whether it has its isolate to itself.
    pub blocks: bool,
    /// The scripts that `Process` reaches: those of the same version as the session's own.
    pub library: Arc<Library>,
    pub class: Option<Arc<ClassRun>>,
    /// Whether the script has sent text of its own.
    pub sent_text: AtomicBool,
    /// The hook's name, if it is one whose output nobody hears.
    pub muted_hook: Option<&'static str>,
    /// What an `onText` that has thrown made of the sentences before.
    pub passed_text: OnceLock<Vec<String>>,
    /// What the script has been warned of, if it is being inspected at load.
    pub load_warnings: Option<Mutex<Vec<Diagnostic>>>,
}

impl Session {
    /// For a function that is called at `site`. `label` is its place in a recording.
    pub fn new(run: &Run, site: &CallSite, label: &str) -> Self {
        Self {
            run: Run { scripts_above: run.scripts_above + 1, ..run.at(site.forked(label)) },
            blocks: true,
            library: run.library().clone(),
            class: None,
            sent_text: AtomicBool::new(false),
            muted_hook: None,
            passed_text: OnceLock::new(),
            load_warnings: None,
        }
    }

    /// A package keeps what it has read, so only scripts that are granted the same may share one.
    pub fn packages(&self, script: &Script) -> Option<PackageSet> {
        let own = script.packages();
        let digests = [own.digest, own.calls_processes.then(|| self.library.packages()).flatten()];
        digests.iter().any(Option::is_some).then(|| {
            let mut hasher = DefaultHasher::new();
            (digests, self.run.permissions()).hash(&mut hasher);
            self.run.granted_variables().for_each(|variable| variable.hash(&mut hasher));
            PackageSet(hasher.finish())
        })
    }

    /// What packages do as they load is for every later run, so it is on no run's tape.
    fn for_loading(&self) -> Self {
        let run = self.run.at(CallSite::default());
        Self {
            blocks: self.blocks,
            library: self.library.clone(),
            run: run.clone(),
            ..Self::new(&run, &run.site, "load")
        }
    }

    pub fn has_sent_text(&self) -> bool {
        self.sent_text.load(Ordering::Relaxed)
    }
}

/// A script can start runs, which start scripts. This is the way back up.
pub trait MakeHost: Send + Sync {
    fn host(self: Arc<Self>, session: Arc<Session>) -> Arc<dyn Host>;
}

pub struct Scripts {
    pub pool: Pool,
    hosts: Weak<dyn MakeHost>,
    /// Each is set once an isolate has had its chance to load those packages.
    prepared: Mutex<HashMap<PackageSet, Arc<OnceCell<()>>>>,
}

impl Scripts {
    pub fn new(pool: Pool, hosts: Weak<dyn MakeHost>) -> Self {
        Self { pool, hosts, prepared: Mutex::default() }
    }

    /// Lets go of every other set of packages.
    pub fn keep_only(&self, sets: &[PackageSet]) {
        self.prepared.lock().retain(|set, _| sets.contains(set));
        self.pool.keep_only(sets);
    }

    /// Runs one session, and gives the JSON of its result.
    pub async fn perform(
        &self,
        session: &Arc<Session>,
        script: &Script,
        task: &Task<'_>,
        messages: Arc<[Message]>,
    ) -> Result<String> {
        let (run, acted) = (&session.run, &session.run.request.acted);
        run.site.path.in_turn("(start)").await;
        run.site.path.begin_work();
        // One that has called a model can no longer be told to try again.
        let is_first = !acted.swap(true, Ordering::Relaxed) && run.request.models.calls() == 0;
        let call = self.call(session, script, task, messages, is_first)?;
        // A nested call must not wait for one that may be queued behind its own callers.
        if call.packages.is_some() && !matches!(call.admission, Admission::Nested(_)) {
            // The isolate that it waits for may be working for another request.
            let _busy = call.activity.as_ref().map(Activity::busy);
            Box::pin(self.prepare(session, script, call.packages)).await;
        }
        let result = self.pool.run(call).await;
        run.site.path.stay_if_dropped().await;
        match result.as_ref().map_err(|error| error.kind) {
            Err(ErrorKind::Limit(Limit::CpuMs | Limit::MemoryMb | Limit::TotalMemoryMb) | ErrorKind::Overloaded) => {
                run.site.path.drop_work()
            }
            _ => run.site.path.end_work(),
        }
        if is_first && result.as_ref().is_err_and(|error| error.kind == ErrorKind::Overloaded) {
            acted.store(false, Ordering::Relaxed);
        }
        result.map_err(|error| run.redaction.output.error(error))
    }

    /// Has an isolate load what the script imports. The calls that come meanwhile wait for it, or each would parse
    /// the same packages on an isolate of its own.
    pub async fn prepare(&self, session: &Session, script: &Script, packages: Option<PackageSet>) {
        let once = packages.map(|set| self.prepared.lock().entry(set).or_default().clone());
        let load = async || {
            let call =
                self.call(&Arc::new(session.for_loading()), script, &Task::prepare(script), Arc::default(), false);
            if let Err(error) = async { self.pool.run(call?).await }.await {
                tracing::warn!("what {} imports did not load: {error}", script.module().name);
            }
        };
        once.unwrap_or_default().get_or_init(load).await;
    }

    fn call(
        &self,
        session: &Arc<Session>,
        script: &Script,
        task: &Task<'_>,
        messages: Arc<[Message]>,
        is_first: bool,
    ) -> Result<Call> {
        let run = &session.run;
        Ok(Call {
            script: script.clone(),
            task: serde_json::to_string(task).map_err(|error| Error::internal(error.to_string()))?,
            messages,
            host: self.hosts.upgrade().ok_or_else(Error::cancelled)?.host(session.clone()),
            lease: if session.blocks { Lease::Exclusive } else { Lease::Shared },
            packages: session.packages(script),
            request: run.request.id.clone(),
            user: run.request.identity.user_id.as_str().into(),
            admission: match run.scripts_above - 1 {
                0 if is_first => Admission::New,
                0 => Admission::Admitted,
                others => Admission::Nested(others),
            },
            taped: run.site.path.is_recorded(),
            activity: run.request.recorder.as_ref().and_then(|recorder| recorder.activity().cloned()),
            cpu: Duration::from_millis(run.script_limits().cpu_ms),
            memory_mb: run.script_limits().memory_mb,
        })
    }
}

/// Says whose code failed.
pub fn blame(run: &Run, code: &str, error: Error) -> Error {
    let owner = if run.owner == Owner::App { "the app" } else { &run.assistant.id };
    match error.kind {
        ErrorKind::Hook | ErrorKind::Limit(_) => error.within(format_args!("{code} of {owner}")),
        _ => error,
    }
}

pub fn wrong_value(cause: String) -> Error {
    Error::hook(format!("it returned a wrong value: {cause}"))
}

/// A session's result, as the trace shows it.
pub fn as_value(json: &impl AsRef<str>) -> Value {
    serde_json::from_str(json.as_ref()).unwrap_or_default()
}
