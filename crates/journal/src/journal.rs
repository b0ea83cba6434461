//! Numbers a request's events and feeds its readers.

use std::sync::Arc;

use parking_lot::{Mutex, MutexGuard};
use yao_types::{Audience, Body, Reader, Room, RunEvent};

/// It keeps no event itself, so a request copies only what one of its readers wants.
pub struct Journal(Mutex<State>);

struct State {
    next_seq: u64,
    client: Option<Box<dyn Reader>>,
    readers: Vec<Box<dyn Reader>>,
}

impl Journal {
    pub fn new(client: Box<dyn Reader>) -> Self {
        Self(Mutex::new(State { next_seq: 0, client: Some(client), readers: Vec::new() }))
    }

    /// Adds a reader of the events from now on.
    pub fn attach<R: Reader + 'static>(&self, reader: R) -> Attached<R> {
        let reader = Arc::new(Mutex::new(reader));
        self.add_reader(Box::new(Attached(reader.clone())));
        Attached(reader)
    }

    pub fn add_reader(&self, reader: Box<dyn Reader>) {
        self.0.lock().readers.push(reader);
    }

    /// The client reads no more from the journal, and whoever takes it owes it a `StreamEnd`.
    pub fn take_client(&self) -> Option<Box<dyn Reader>> {
        self.0.lock().client.take()
    }

    /// Lends the event to every reader, and gives its number. After the run's end there are no readers.
    pub fn append(&self, mut event: RunEvent<'_>) -> u64 {
        let mut state = self.0.lock();
        event.seq = state.next_seq;
        state.next_seq += 1;
        let State { client, readers, .. } = &mut *state;
        for reader in client.iter_mut().chain(readers.iter_mut()) {
            reader.read(&event);
        }
        if matches!(&event.body, Body::StreamEnd(end) if !end.is_pause()) {
            *client = None;
            readers.clear();
        }
        event.seq
    }

    /// Appends an event that is for no client and no history.
    pub fn note(&self, body: Body<'_>) -> u64 {
        self.append(RunEvent::new(Audience::Nobody, body))
    }

    /// `None` while every reader keeps up.
    pub fn room(&self) -> Option<Room> {
        let state = self.0.lock();
        state.client.iter().chain(&state.readers).find_map(|reader| reader.room())
    }
}

/// A reader that a journal feeds, for whoever wants to know what it has made of the events.
pub struct Attached<R>(Arc<Mutex<R>>);

impl<R> Attached<R> {
    /// Nothing may be appended by the thread that holds this.
    pub fn lock(&self) -> MutexGuard<'_, R> {
        self.0.lock()
    }
}

impl<R: Reader> Reader for Attached<R> {
    fn read(&mut self, event: &RunEvent<'_>) {
        self.lock().read(event);
    }

    fn room(&self) -> Option<Room> {
        self.lock().room()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Default)]
    struct Numbers(Vec<u64>);

    impl Reader for Numbers {
        fn read(&mut self, event: &RunEvent<'_>) {
            self.0.push(event.seq);
        }
    }

    #[test]
    fn every_reader_gets_every_event_in_order_up_to_the_end() {
        let journal = Journal::new(Box::new(()));
        let readers = [journal.attach(Numbers::default()), journal.attach(Numbers::default())];
        std::thread::scope(|threads| {
            for _ in 0..4 {
                threads.spawn(|| (0..100).map(|_| journal.note(Body::BranchEnd)).last());
            }
        });
        journal.note(Body::StreamEnd(Box::default()));
        journal.note(Body::BranchEnd);
        for reader in readers {
            assert_eq!(reader.lock().0, Vec::from_iter(0..=400));
        }
    }
}
