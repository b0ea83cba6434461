//! Runs an app's scripts in a pool of isolates, within limits that are enforced from outside them.
//!
//! One [`Call`] is one session: a hook call, or a whole run of a class agent. The thread rules:
//!
//! - An isolate never leaves the thread that made it (`event_loop`), and no such thread is tokio's.
//! - A worker runs one *slice* at a time: it delivers one event to one session and drains the microtasks. So CPU
//!   time, memory faults and stops all belong to exactly one session.
//! - Other threads reach a worker only through its inbox and its `watch`.
//! - The scheduler's lock may be held while a watch is locked, never the other way round.

mod active_script;
#[cfg_attr(not(feature = "quickjs"), path = "backend/v8.rs")]
#[cfg_attr(feature = "quickjs", path = "backend/quickjs.rs")]
mod backend;
mod builtins;
mod compression_ops;
mod cpu;
mod crypto_ops;
mod dispatcher;
mod event_loop;
mod given;
mod handle;
#[cfg_attr(not(feature = "quickjs"), allow(dead_code))]
mod heap;
mod host;
mod inbox;
mod intl_ops;
mod isolate;
mod module_ops;
mod nesting;
mod ops;
mod pool;
mod queue;
mod reporter;
mod scheduler;
mod session;
mod shares;
mod stack;
mod stats;
mod text_ops;
mod values;
mod watch;
mod watchdog;
mod worker;
mod workers;

pub use backend::prepare_process;
pub use host::{Callback, Host, Reply};
pub use pool::Pool;
pub use session::{Admission, Call, Lease, PackageSet};
pub use stats::Stats;
