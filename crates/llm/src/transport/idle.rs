//! The direct connections that wait for another request.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::mem::MaybeUninit;
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use http::uri::Authority;
use parking_lot::Mutex;
use socket2::SockRef;
use tokio::net::TcpStream;

const KEPT_FOR: Duration = Duration::from_secs(90);
const SWEEP: Duration = Duration::from_secs(2);

/// An origin is listed for as long as a task sweeps its connections.
#[derive(Default)]
pub struct Idle(Mutex<HashMap<Authority, Vec<Connection>>>);

struct Connection {
    stream: TcpStream,
    since: Instant,
}

impl Connection {
    /// With no request under way, anything to read is the server's goodbye. This asks the system, since a busy runtime
    /// may not have heard of it yet.
    fn is_usable(&self) -> bool {
        let is_silent = SockRef::from(&self.stream)
            .peek(&mut [MaybeUninit::uninit()])
            .is_err_and(|error| error.kind() == ErrorKind::WouldBlock);
        is_silent && self.since.elapsed() < KEPT_FOR
    }
}

impl Idle {
    /// The newest, so that those left over from a burst grow old and are closed.
    pub fn take(&self, origin: &Authority) -> Option<TcpStream> {
        let newest = || self.0.lock().get_mut(origin)?.pop();
        std::iter::from_fn(newest).find(Connection::is_usable).map(|connection| connection.stream)
    }

    pub fn keep(self: &Arc<Self>, origin: Authority, stream: TcpStream) {
        let mut origins = self.0.lock();
        let connections = origins.entry(origin).or_insert_with_key(|origin| {
            tokio::spawn(sweep(Arc::downgrade(self), origin.clone()));
            Vec::new()
        });
        connections.push(Connection { stream, since: Instant::now() });
    }
}

async fn sweep(idle: Weak<Idle>, origin: Authority) {
    loop {
        tokio::time::sleep(SWEEP).await;
        let Some(idle) = idle.upgrade() else { return };
        let mut origins = idle.0.lock();
        let Some(connections) = origins.get_mut(&origin) else { return };
        connections.retain(Connection::is_usable);
        if connections.is_empty() {
            origins.remove(&origin);
            return;
        }
    }
}
