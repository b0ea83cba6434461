//! Tells when a request has nothing left to compute, on any thread, and only waits.

use std::future::poll_fn;
use std::pin::pin;
use std::sync::Arc;
use std::task::{Context, Poll, Wake, Waker};

use parking_lot::Mutex;

/// Counts the work that is running or ready to run. Work that wakes other work keeps its [`Busy`] until it has.
#[derive(Default)]
pub struct Activity(Mutex<State>);

#[derive(Default)]
struct State {
    busy: usize,
    watcher: Option<Waker>,
}

pub struct Busy(Arc<Activity>);

impl Activity {
    pub fn busy(self: &Arc<Self>) -> Busy {
        self.0.lock().busy += 1;
        Busy(self.clone())
    }

    /// Ends when nothing is busy. One task at a time may wait for this.
    pub fn idle(&self) -> impl Future<Output = ()> {
        poll_fn(|context| {
            let mut state = self.0.lock();
            state.watcher = (state.busy > 0).then(|| context.waker().clone());
            if state.busy == 0 { Poll::Ready(()) } else { Poll::Pending }
        })
    }

    /// `work` is busy from now until it first waits, and then from each wake until it waits again.
    pub fn track<F: Future>(self: &Arc<Self>, work: F) -> impl Future<Output = F::Output> + use<F> {
        let state = Mutex::new(TaskState { woken: Some(self.busy()), waker: None });
        let task = Ending(Arc::new(Task { activity: self.clone(), state }));
        async move {
            let (mut work, waker) = (pin!(work), Waker::from(task.0.clone()));
            poll_fn(|context| {
                let _busy = task.0.begin_poll(context.waker());
                work.as_mut().poll(&mut Context::from_waker(&waker))
            })
            .await
        }
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        let watcher = {
            let mut state = self.0.0.lock();
            state.busy -= 1;
            if state.busy == 0 { state.watcher.take() } else { None }
        };
        watcher.into_iter().for_each(Waker::wake);
    }
}

struct Task {
    activity: Arc<Activity>,
    state: Mutex<TaskState>,
}

#[derive(Default)]
struct TaskState {
    woken: Option<Busy>,
    /// `None` before the first poll, and after the end.
    waker: Option<Waker>,
}

impl Task {
    fn begin_poll(&self, waker: &Waker) -> Busy {
        let mut state = self.state.lock();
        state.waker = Some(waker.clone());
        state.woken.take().unwrap_or_else(|| self.activity.busy())
    }
}

impl Wake for Task {
    fn wake(self: Arc<Self>) {
        let mut state = self.state.lock();
        let Some(waker) = state.waker.clone() else { return };
        state.woken.get_or_insert_with(|| self.activity.busy());
        drop(state);
        waker.wake();
    }
}

/// A waker can outlive its future, which nothing would then poll.
struct Ending(Arc<Task>);

impl Drop for Ending {
    fn drop(&mut self) {
        let state = std::mem::take(&mut *self.0.state.lock());
        drop(state);
    }
}
