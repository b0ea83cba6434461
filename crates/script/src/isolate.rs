//! One deno_core runtime, and the few functions of `runtime-js/src/main.ts` through which it is entered.

use deno_core::{JsRuntime, RuntimeOptions, v8};
use yao_budget::SMALL;
use yao_types::{Error, Result};

use crate::active_script::ActiveScript;
use crate::backend::{Backend, OwnHeap, StopHandle, heap_size};
use crate::handle::{SessionId, Ticket};
use crate::session::{Lease, Session};
use crate::{builtins, compression_ops, crypto_ops, heap, intl_ops, module_ops, ops, stack, text_ops, values};

/// Unhandled rejections that are kept for one session.
const REJECTIONS_KEPT: usize = 32;

pub enum Entry<'a> {
    Start,
    Deliver {
        ticket: Ticket,
        json: &'a str,
    },
    /// The session has been ended from outside. Its script gets this one slice to clean up.
    Cancel,
}

struct EntryPoints {
    start: v8::Global<v8::Function>,
    deliver: v8::Global<v8::Function>,
    cancel: v8::Global<v8::Function>,
    end_slice: v8::Global<v8::Function>,
    recover: v8::Global<v8::Function>,
    describe: v8::Global<v8::Function>,
}

pub struct Isolate {
    entry_points: EntryPoints,
    backend: Backend,
    heap_limit: usize,
    runtime: JsRuntime,
    // Dropped last.
    _heap: OwnHeap,
}

impl Isolate {
    pub fn new() -> Result<Self> {
        let failed = |cause: String| Error::internal(format!("cannot start an isolate: {cause}"));
        let mut own_heap = OwnHeap::new().ok_or_else(|| failed("there is no memory for its heap".into()))?;
        let extensions = vec![
            own_heap.extension(),
            ops::host::init(),
            module_ops::modules::init(),
            text_ops::text::init(),
            compression_ops::compression::init(),
            crypto_ops::crypto::init(),
            intl_ops::intl::init(),
        ];
        let options = RuntimeOptions { extensions, ..Default::default() };
        let mut runtime =
            own_heap.own_templates_of(|| JsRuntime::try_new(options)).map_err(|error| failed(error.to_string()))?;
        runtime.v8_isolate().set_promise_reject_callback(track_rejection);
        runtime.v8_isolate().set_prepare_stack_trace_callback(stack::prepare);
        let (backend, entry_points) = {
            deno_core::scope!(scope, &mut runtime);
            (Backend::new(scope), boot(scope).map_err(failed)?)
        };
        heap::settle(heap_size());
        Ok(Self { entry_points, backend, heap_limit: 0, runtime, _heap: own_heap })
    }

    pub fn stop_handle(&self) -> StopHandle {
        self.backend.stop_handle()
    }

    /// Runs the script until it has nothing left to do. An error means that our own runtime threw.
    pub fn enter(&mut self, session: &Session, entry: &Entry) -> Result<()> {
        let call = &session.call;
        let heap_limit = usize::try_from(call.memory_mb.saturating_mul(1 << 20)).unwrap_or(usize::MAX);
        let is_new_limit = std::mem::replace(&mut self.heap_limit, heap_limit) != heap_limit;
        if is_new_limit && self.backend.collects_too_late(heap_limit) {
            self.backend.collect_garbage();
        }
        heap::set_limit(call.memory_mb);
        deno_core::scope!(scope, &mut self.runtime);
        let id = number(scope, session.id);
        let entered = match entry {
            Entry::Start => {
                heap::begin_session(heap_size());
                let arguments = [
                    id,
                    v8::Boolean::new(scope, call.lease == Lease::Exclusive).into(),
                    v8::Boolean::new(scope, call.taped).into(),
                    number(scope, call.script.graph.id()),
                    number(scope, call.script.entry.0.into()),
                    values::string(scope, &call.task),
                ];
                invoke(scope, &self.entry_points.start, &arguments)
            }
            Entry::Deliver { ticket, json } => {
                let arguments = [id, number(scope, (*ticket).into()), values::string(scope, json)];
                invoke(scope, &self.entry_points.deliver, &arguments)
            }
            Entry::Cancel => invoke(scope, &self.entry_points.cancel, &[id]),
        };
        self.backend.drain(scope);
        entered.map(drop).map_err(Error::hook)
    }

    /// Ends a slice. Returns whether the globals are as every session must find them.
    pub fn end_slice(&mut self, session_has_ended: bool) -> bool {
        deno_core::scope!(scope, &mut self.runtime);
        let ended = v8::Boolean::new(scope, session_has_ended).into();
        invoke(scope, &self.entry_points.end_slice, &[ended]).is_ok_and(|clean| clean.is_true())
    }

    pub fn report_rejections(&mut self, active: &ActiveScript) {
        for (_, reason) in active.rejections.take() {
            deno_core::scope!(scope, &mut self.runtime);
            let reason = v8::Local::new(scope, reason);
            if let Ok(json) = invoke(scope, &self.entry_points.describe, &[reason]) {
                active.session.call.host.unhandled(ops::thrown(&json.to_rust_string_lossy(scope)));
            }
            // Describing a value can run its getters, whose microtasks must not be left for another session.
            self.backend.drain(scope);
        }
    }

    pub fn is_stopped(&mut self) -> bool {
        self.runtime.v8_isolate().is_execution_terminating()
    }

    /// Clears away what a stopped session left. Returns whether the isolate is fit for the next.
    pub fn recover(&mut self, session: SessionId) -> bool {
        // Cleaning up allocates, and the heap may be full.
        heap::lift_limits();
        let recovered = {
            deno_core::scope!(scope, &mut self.runtime);
            let id = number(scope, session);
            self.backend.release(scope)
                && invoke(scope, &self.entry_points.recover, &[id]).is_ok_and(|clean| clean.is_true())
        };
        self.backend.collect_garbage();
        heap::settle(heap_size());
        recovered
    }

    /// After a session. The engine collects only as it allocates, so an idle isolate would keep a large one's garbage.
    pub fn tidy(&self) {
        if heap::growth(heap_size()) > SMALL || self.backend.collects_too_late(self.heap_limit) {
            self.backend.collect_garbage();
        }
        heap::settle(heap_size());
    }
}

fn boot(scope: &mut v8::PinScope) -> Result<EntryPoints, String> {
    let factory = builtins::compile(scope, "boot")?;
    let factory = v8::Global::new(scope, factory);
    let exports = v8::Object::new(scope);
    invoke(scope, &factory, &[exports.into()])?;
    let start = function(scope, exports, "boot")?;
    let main = invoke(scope, &start, &[])?.try_cast::<v8::Object>().map_err(|error| error.to_string())?;
    Ok(EntryPoints {
        start: function(scope, main, "start")?,
        deliver: function(scope, main, "deliver")?,
        cancel: function(scope, main, "cancel")?,
        end_slice: function(scope, main, "endSlice")?,
        recover: function(scope, main, "recover")?,
        describe: function(scope, main, "describe")?,
    })
}

fn function(
    scope: &mut v8::PinScope,
    of: v8::Local<v8::Object>,
    name: &str,
) -> Result<v8::Global<v8::Function>, String> {
    let key = values::string(scope, name);
    let function = of.get(scope, key).and_then(|value| value.try_cast::<v8::Function>().ok());
    Ok(v8::Global::new(scope, function.ok_or_else(|| format!("the runtime does not export {name}"))?))
}

/// Not deno_core's own call, whose conversion of an error can panic when the heap is full.
fn invoke<'s>(
    scope: &mut v8::PinScope<'s, '_>,
    function: &v8::Global<v8::Function>,
    arguments: &[v8::Local<v8::Value>],
) -> Result<v8::Local<'s, v8::Value>, String> {
    v8::tc_scope!(let scope, scope);
    let (function, this) = (v8::Local::new(scope, function), v8::undefined(scope));
    function.call(scope, this.into(), arguments).ok_or_else(|| match scope.exception() {
        Some(exception) if !scope.is_execution_terminating() => exception.to_rust_string_lossy(scope),
        _ => "the script was stopped".into(),
    })
}

fn number<'s>(scope: &mut v8::PinScope<'s, '_>, value: u64) -> v8::Local<'s, v8::Value> {
    v8::Number::new(scope, value as f64).into()
}

/// Replaces deno_core's callback, which queues rejections for an event loop that we do not run.
#[allow(unsafe_code)]
extern "C" fn track_rejection(message: v8::PromiseRejectMessage) {
    let Some(active) = ActiveScript::running() else { return };
    let Ok(mut rejections) = active.rejections.try_borrow_mut() else { return };
    // SAFETY: the engine calls this on the isolate's thread, inside the slice's scope.
    v8::callback_scope!(unsafe scope, &message);
    let promise = message.get_promise();
    match (message.get_event(), message.get_value()) {
        (v8::PromiseRejectEvent::PromiseRejectWithNoHandler, Some(reason)) if rejections.len() < REJECTIONS_KEPT => {
            rejections.push((v8::Global::new(scope, promise), v8::Global::new(scope, reason)));
        }
        (v8::PromiseRejectEvent::PromiseHandlerAddedAfterReject, _) => {
            rejections.retain(|(kept, _)| !v8::Local::new(scope, kept).strict_equals(promise.into()));
        }
        _ => {}
    }
}
