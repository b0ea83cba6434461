//! Bursts of requests against the scheduler, with simulated isolates that act in a random order.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use yao_compile::{Compiler, Script};
use yao_types::{Error, ErrorKind, Limit, Result};

use super::{CLOSINGS_FOR_EACH_KEPT, LONGEST_IDLE, Order, Scheduler};
use crate::handle::SessionId;
use crate::host::{Callback, Host, Reply};
use crate::session::{Admission, Call, Lease, PackageSet, Session};
use crate::worker::Worker;

/// What one session does: each batch of nested calls at once, and the batches one after another.
#[derive(Debug, Clone)]
struct Tree {
    lease: Lease,
    memory_mb: u64,
    packages: Option<PackageSet>,
    batches: Vec<Vec<Tree>>,
}

impl Tree {
    fn hook(batches: Vec<Vec<Self>>) -> Self {
        Self { lease: Lease::Exclusive, memory_mb: 1, packages: None, batches }
    }

    /// `levels` of function hooks, each of which calls `width` more at once.
    fn uniform(levels: usize, width: usize) -> Self {
        Self::hook(if levels > 1 { vec![vec![Self::uniform(levels - 1, width); width]] } else { Vec::new() })
    }

    fn levels(&self) -> usize {
        1 + self.batches.iter().flatten().map(Self::levels).max().unwrap_or(0)
    }
}

struct NoHost;

impl Host for NoHost {
    fn call(self: Arc<Self>, _: &str, _: &str, _: Callback) -> Result<Reply> {
        unreachable!("no script runs here")
    }

    fn unhandled(&self, _: Error) {}
}

static SCRIPT: LazyLock<Script> = LazyLock::new(|| {
    let mut compiler = Compiler::new(Path::new(env!("CARGO_MANIFEST_DIR")), &mut Vec::new());
    let entry = compiler.add_source("empty.ts".into(), String::new());
    Script { graph: compiler.finish(), entry }
});

struct Run {
    session: Arc<Session>,
    caller: Option<SessionId>,
    worker: Option<Arc<Worker>>,
    batches: Vec<Vec<Tree>>,
    awaited: usize,
}

enum Step {
    Arrive(usize, Tree),
    Ready(Arc<Worker>),
    Proceed(SessionId),
}

#[derive(Default)]
struct Simulation {
    scheduler: Scheduler,
    runs: HashMap<SessionId, Run>,
    possible: Vec<Step>,
    /// What each isolate has loaded.
    packages: HashMap<usize, PackageSet>,
    /// For each session that was failed, the isolates that it and its callers need.
    failed: Vec<usize>,
    /// Whose request each is, by its number. Those that are not listed are all one user's.
    users: Vec<u8>,
}

impl Simulation {
    fn new(capacity: usize, cores: usize, users: Vec<u8>) -> Self {
        Self { scheduler: Scheduler { cores, ..Scheduler::new(capacity) }, users, ..Self::default() }
    }

    fn run(mut self, requests: Vec<Tree>, seed: u64) -> Self {
        self.possible.extend(requests.into_iter().enumerate().map(|(request, tree)| Step::Arrive(request, tree)));
        self.run_while(seed, |_, _| true);
        assert_eq!(self.runs.len(), 0, "sessions wait for ever");
        self
    }

    /// A session that may not go on sleeps for good when it would end.
    fn run_while(&mut self, seed: u64, may_end: impl Fn(&Self, SessionId) -> bool) {
        let mut random = fastrand::Rng::with_seed(seed);
        while !self.possible.is_empty() {
            match self.possible.swap_remove(random.usize(..self.possible.len())) {
                Step::Arrive(request, tree) => self.submit(request.to_string(), None, tree),
                Step::Ready(worker) => self.scheduler.ready(&worker),
                Step::Proceed(id) if self.runs[&id].batches.is_empty() && !may_end(self, id) => {
                    self.scheduler.set_blocked(self.runs[&id].worker.as_ref().unwrap());
                }
                Step::Proceed(id) => self.proceed(id, &mut random),
            }
            self.dispatch();
        }
    }

    fn submit(&mut self, request: String, caller: Option<SessionId>, tree: Tree) {
        let (session, _) = Session::new(Call {
            script: SCRIPT.clone(),
            task: String::new(),
            messages: Arc::default(),
            host: Arc::new(NoHost),
            lease: tree.lease,
            packages: tree.packages,
            user: self.users.get(request.parse::<usize>().unwrap()).unwrap_or(&0).to_string().into(),
            request,
            admission: caller.map_or(Admission::New, |id| Admission::Nested(self.runs[&id].session.depth() + 1)),
            taped: false,
            activity: None,
            cpu: Duration::MAX,
            memory_mb: tree.memory_mb,
        });
        let run = Run { session: session.clone(), caller, worker: None, batches: tree.batches, awaited: 0 };
        self.runs.insert(session.id, run);
        self.scheduler.submit(session);
    }

    /// The session runs long, sleeps, makes its next calls, or ends.
    fn proceed(&mut self, id: SessionId, random: &mut fastrand::Rng) {
        let run = self.runs.get_mut(&id).unwrap();
        let (session, worker) = (run.session.clone(), run.worker.clone().unwrap());
        let batch = match random.u8(..6) {
            0 => {
                self.scheduler.note_long_slice(&worker);
                return self.possible.push(Step::Proceed(id));
            }
            1 => Some(Vec::new()),
            _ => run.batches.pop(),
        };
        let Some(batch) = batch else {
            self.scheduler.set_slow(&worker, false);
            self.scheduler.release(&worker, id);
            return self.end(id);
        };
        run.awaited = batch.len();
        if batch.is_empty() {
            self.possible.push(Step::Proceed(id));
        }
        for callee in batch {
            self.submit(session.call.request.clone(), Some(id), callee);
            self.dispatch();
        }
        match session.call.lease {
            Lease::Exclusive => self.scheduler.set_blocked(&worker),
            Lease::Shared => self.scheduler.set_slow(&worker, false),
        }
    }

    fn end(&mut self, id: SessionId) {
        let Some(caller) = self.runs.remove(&id).unwrap().caller else { return };
        let run = self.runs.get_mut(&caller).unwrap();
        run.awaited -= 1;
        if run.awaited == 0 {
            self.possible.push(Step::Proceed(caller));
        }
    }

    fn dispatch(&mut self) {
        for order in self.scheduler.dispatch() {
            match order {
                Order::Spawn(worker, _) => self.possible.push(Step::Ready(worker)),
                Order::Close(worker) => unreachable!("isolate {} was closed, though none was idle for long", worker.id),
                Order::Start(worker, session) => {
                    let loaded = self.packages.get(&worker.id).copied();
                    assert!(loaded.is_none() || loaded == session.call.packages, "it would see another's packages");
                    self.packages.extend(session.call.packages.map(|set| (worker.id, set)));
                    self.runs.get_mut(&session.id).unwrap().worker = Some(worker);
                    self.possible.push(Step::Proceed(session.id));
                }
                Order::Fail(session, error) => {
                    assert_eq!(error.kind, ErrorKind::Limit(Limit::Isolates));
                    self.failed.push(self.isolates_of_chain(session.id));
                    self.end(session.id);
                }
            }
        }
    }

    fn isolates_of_chain(&self, id: SessionId) -> usize {
        let chain = std::iter::successors(self.runs.get(&id), |run| self.runs.get(&run.caller?));
        let (shared, exclusive): (Vec<_>, Vec<_>) = chain.partition(|run| run.session.call.lease == Lease::Shared);
        exclusive.len() + shared.len().min(1)
    }

    fn isolates_with(&self, packages: Option<PackageSet>) -> usize {
        self.scheduler.workers.iter().filter(|slot| slot.packages == packages).count()
    }
}

fn tree() -> impl Strategy<Value = Tree> {
    let leaf = || {
        let lease = prop_oneof![3 => Just(Lease::Exclusive), 1 => Just(Lease::Shared)];
        let packages = prop::option::of((0..3u64).prop_map(PackageSet));
        (lease, 1..3u64, packages).prop_map(|(lease, memory_mb, packages)| Tree {
            lease,
            memory_mb,
            packages,
            batches: Vec::new(),
        })
    };
    leaf().prop_recursive(7, 60, 2, move |callee| {
        let batches = prop::collection::vec(prop::collection::vec(callee, 1..4), 1..3);
        (leaf(), batches).prop_map(|(caller, batches)| Tree { batches, ..caller })
    })
}

proptest! {
    #![proptest_config(Config { cases: 128, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_burst_ends_and_only_chains_that_do_not_fit_alone_fail(
        capacity in prop_oneof![1..6usize, 6..40usize],
        cores in 1..9usize,
        requests in prop::collection::vec(tree(), 1..40),
        users in prop_oneof![Just(Vec::new()), prop::collection::vec(0..12u8, 40)],
        seed: u64,
    ) {
        let is_one_user = users.is_empty();
        let nested_levels = requests.iter().map(Tree::levels).max().unwrap() - 1;
        let ended = Simulation::new(capacity, cores, users).run(requests, seed);
        prop_assert!(ended.failed.iter().all(|needed| *needed > capacity), "{:?}", ended.failed);
        let most = capacity.max(if is_one_user { ended.scheduler.shares.common() } else { capacity } + nested_levels);
        for set in [None, Some(0), Some(1), Some(2)] {
            prop_assert!(ended.isolates_with(set.map(PackageSet)) <= most);
        }
    }

    #[test]
    fn a_chain_of_hooks_fails_exactly_when_it_is_longer_than_the_pool(
        capacity in 1..12usize,
        levels in 1..14usize,
        seed: u64,
    ) {
        let ended = Simulation::new(capacity, 2, Vec::new()).run(vec![Tree::uniform(levels, 1); 20], seed);
        prop_assert_eq!(ended.failed.len(), if levels > capacity { 20 } else { 0 });
    }

    #[test]
    fn a_user_whose_hooks_never_wake_keeps_nobody_else_waiting(
        capacity in 16..80usize,
        (sleepers_levels, levels) in (1..3usize, 1..3usize),
        seed: u64,
    ) {
        let burst = 4 * capacity;
        let mut pool = Simulation::new(capacity, 2, [vec![0; burst], vec![1; 5]].concat());
        let is_of_second = |pool: &Simulation, id| pool.runs[&id].session.call.user == "1";
        pool.possible.extend((0..burst.min(128)).map(|request| Step::Arrive(request, Tree::uniform(sleepers_levels, 1))));
        pool.run_while(seed, is_of_second);
        prop_assert!(pool.scheduler.workers.in_use() >= capacity - capacity.div_ceil(4));

        pool.possible.extend((burst..burst + 5).map(|request| Step::Arrive(request, Tree::uniform(levels, 1))));
        pool.run_while(seed, is_of_second);
        prop_assert!(!pool.runs.keys().any(|id| is_of_second(&pool, *id)));
        prop_assert!(pool.scheduler.workers.count() <= capacity);
    }
}

#[test]
fn one_request_may_fan_out_far_wider_than_the_pool() {
    let ended = Simulation::new(4, 2, Vec::new()).run(vec![Tree::uniform(4, 8)], 7);
    assert_eq!(ended.failed, [0; 0]);
}

#[test]
fn a_lone_user_gets_seven_eighths_of_the_pool() {
    let mut pool = Simulation::new(512, 2, Vec::new());
    pool.possible.extend((0..600).map(|request| Step::Arrive(request, Tree::uniform(1, 1))));
    pool.run_while(7, |_, _| false);
    assert_eq!(pool.scheduler.workers.in_use(), 448);
}

#[test]
fn a_load_that_comes_and_goes_closes_no_isolates_in_the_end() {
    const PEAK: usize = 5;
    let mut scheduler = Scheduler::new(40);
    let mut closed_in_a_wave = || {
        for _ in scheduler.workers.count()..PEAK {
            scheduler.spawn();
        }
        for order in scheduler.dispatch() {
            let Order::Spawn(worker, _) = order else { unreachable!("there is no session") };
            scheduler.ready(&worker);
        }
        let now = Instant::now();
        scheduler.close_idle(now);
        scheduler.close_idle(now + LONGEST_IDLE);
        let orders = scheduler.dispatch();
        for order in &orders {
            let Order::Close(worker) = order else { unreachable!("there is no session") };
            scheduler.retire(worker, &Error::cancelled());
        }
        assert!(scheduler.park_watchdog());
        orders.len()
    };
    assert_eq!(closed_in_a_wave(), PEAK - 1);
    let later: usize = (0..1000).map(|_| closed_in_a_wave()).sum();
    assert!(later < PEAK * CLOSINGS_FOR_EACH_KEPT, "{later} were closed");
    assert_eq!(closed_in_a_wave(), 0);
}
