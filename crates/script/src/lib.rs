//! Runs an app's scripts in a pool of isolates, within limits that are enforced from outside them.
//!
//! One [`Call`] is one session: a hook call, or a whole run of a class agent. The thread rules:
//!
//! - An isolate never leaves the thread that made it (`worker`), and no such thread is tokio's.
//! - A worker runs one *slice* at a time: it delivers one event to one session and drains the microtasks. So CPU
//!   time, memory faults and stops all belong to exactly one session.
//! - Other threads reach a worker only through its inbox and its `watch`.
//! - The scheduler's lock may be held while a watch is locked, never the other way round.

mod builtins;
mod cpu;
mod desk;
#[cfg_attr(not(feature = "quickjs"), path = "engine/v8.rs")]
#[cfg_attr(feature = "quickjs", path = "engine/quickjs.rs")]
mod engine;
mod host;
mod isolate;
mod live;
mod nesting;
mod ops;
mod pool;
mod scheduler;
mod seats;
mod session;
mod stack;
mod text_ops;
mod watch;
mod watchdog;
mod worker;

pub use engine::prepare_process;
pub use host::{Callback, Host, Reply};
pub use pool::{Pool, Stats};
pub use session::{Call, Lease, Standing};
