//! The chats that this server's requests may still write to, so that deleting one can put an end to that.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Weak};

use parking_lot::Mutex;

/// The owner, and the chat's id.
type ChatKey = (String, String);

#[derive(Clone, Default)]
pub struct OpenChats(Arc<Mutex<HashMap<ChatKey, Weak<OpenChat>>>>);

/// All the requests of one chat share it, and so do their `onFinish` hooks.
pub struct OpenChat {
    all: OpenChats,
    key: ChatKey,
    is_deleted: AtomicBool,
    writers: AtomicUsize,
}

/// The chat's deletion waits until this is dropped.
pub struct Writing(Arc<OpenChat>);

impl OpenChats {
    /// The id of a chat that has been deleted starts afresh, once the deletion has nothing left to wait for.
    pub fn open(&self, owner: &str, chat_id: &str) -> Arc<OpenChat> {
        let key = (owner.to_owned(), chat_id.to_owned());
        // Dropped after the lock, which the drop of an `OpenChat` takes.
        let found;
        let mut chats = self.0.lock();
        found = chats.get(&key).and_then(Weak::upgrade);
        if let Some(chat) = found.as_ref().filter(|chat| !chat.is_deleted() || chat.has_writers()) {
            return chat.clone();
        }
        let (is_deleted, writers) = Default::default();
        let chat = Arc::new(OpenChat { all: self.clone(), key: key.clone(), is_deleted, writers });
        chats.insert(key, Arc::downgrade(&chat));
        chat
    }

    pub fn find(&self, owner: &str, chat_id: &str) -> Option<Arc<OpenChat>> {
        self.0.lock().get(&(owner.to_owned(), chat_id.to_owned())).and_then(Weak::upgrade)
    }
}

impl OpenChat {
    /// Ask `is_deleted` after this: then either that is true, or the deletion sees the writer.
    pub fn begin_writing(self: &Arc<Self>) -> Writing {
        self.writers.fetch_add(1, Ordering::SeqCst);
        Writing(self.clone())
    }

    pub fn has_writers(&self) -> bool {
        self.writers.load(Ordering::SeqCst) > 0
    }

    pub fn mark_deleted(&self) {
        self.is_deleted.store(true, Ordering::SeqCst);
    }

    pub fn is_deleted(&self) -> bool {
        self.is_deleted.load(Ordering::SeqCst)
    }
}

impl Drop for OpenChat {
    fn drop(&mut self) {
        let mut chats = self.all.0.lock();
        if chats.get(&self.key).is_some_and(|chat| chat.strong_count() == 0) {
            chats.remove(&self.key);
        }
    }
}

impl Drop for Writing {
    fn drop(&mut self) {
        self.0.writers.fetch_sub(1, Ordering::SeqCst);
    }
}
