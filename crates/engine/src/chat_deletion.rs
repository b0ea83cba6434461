//! Deletes a chat. Its requests are first stopped on every server, so that what they store as they end goes with it.

use std::sync::Arc;
use std::time::Duration;

use yao_store::{ChatDeletion, Relayed};
use yao_types::{Error, ErrorKind, Result};

use crate::engine::Engine;

const POLL_INTERVAL: Duration = Duration::from_millis(10);
/// After this the chat is deleted all the same. A request that ends later finds that it cannot store its turn.
const LONGEST_WAIT: Duration = Duration::from_secs(10);

impl Engine {
    /// A chat whose first turn is under way counts as one, though it is not stored yet.
    pub async fn delete_chat(self: &Arc<Self>, owner: &str, chat_id: &str) -> Result<()> {
        // Somebody else's chat is not found, even while a request of the caller's is asking for it.
        self.store().window(owner, chat_id, 0).await?;
        let deletion = ChatDeletion { owner: owner.into(), chat_id: chat_id.into() };
        // On a task of its own, or a caller that left would leave the requests stopped and the chat in place.
        let deleted = self.tasks.spawn(self.clone().stop_and_delete(deletion)).await;
        deleted.map_err(|error| Error::internal(format!("the deletion's task was lost: {error}")))?
    }

    /// Stops the chat's requests on this server. Gives whether any has yet to end.
    pub fn take_deletion(&self, ChatDeletion { owner, chat_id }: &ChatDeletion) -> bool {
        let Some(chat) = self.open_chats.find(owner, chat_id) else { return false };
        chat.mark_deleted();
        let has_writers = chat.has_writers();
        for run in self.running_in_chat(owner, chat_id) {
            run.request.cancellation.fail(Error::new(ErrorKind::Cancelled, "the chat was deleted"));
        }
        has_writers
    }

    async fn stop_and_delete(self: Arc<Self>, deletion: ChatDeletion) -> Result<()> {
        let (store, mut was_in_use) = (self.store(), false);
        let all_ended = async {
            while self.take_deletion(&deletion) || store.relay(Relayed::Delete(deletion.clone())).await? {
                was_in_use = true;
                tokio::time::sleep(POLL_INTERVAL).await;
            }
            Ok::<_, Error>(())
        };
        if let Ok(Err(error)) = tokio::time::timeout(LONGEST_WAIT, all_ended).await {
            tracing::warn!("a chat is deleted while another server may have a request of it: {error}");
        }
        let ChatDeletion { owner, chat_id } = &deletion;
        match store.delete_chat(owner, chat_id).await {
            Err(error) if error.kind == ErrorKind::NotFound && was_in_use => {
                store.delete_remains_of_chat(owner, chat_id).await.map(drop)
            }
            deleted => deleted,
        }
    }
}
