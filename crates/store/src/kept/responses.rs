//! Stored responses: the later ones of a run, and deleting runs with the chats that were made for them.

use futures::FutureExt;
use yao_types::Result;

use crate::sql::{Connection, Key, params};
use crate::{Store, chats};

impl Store {
    /// One that is stored already stays as it is. The store does not read `body`.
    pub async fn save_later_response(&self, id: &str, run_id: &str, body: String) -> Result<()> {
        let (id, run_id) = (id.to_owned(), run_id.to_owned());
        let insert =
            "INSERT INTO later_responses SELECT ?1, id, ?3 FROM kept_runs WHERE id = ?2 ON CONFLICT DO NOTHING";
        self.write(move |sql| async move { sql.execute(insert, &params![&id, &run_id, &body]).await }.boxed()).await
    }

    pub async fn later_response(&self, id: &str) -> Result<Option<String>> {
        let (id, select) = (id.to_owned(), "SELECT body FROM later_responses WHERE id = ?1");
        let found = self.read(move |sql| async move { sql.first(select, &params![Key(&id)]).await }.boxed()).await?;
        found.map(|mut record| record.take()).transpose()
    }

    pub async fn delete_later_response(&self, id: &str) -> Result<()> {
        let (id, delete) = (id.to_owned(), "DELETE FROM later_responses WHERE id = ?1");
        self.write(move |sql| async move { sql.execute(delete, &params![Key(&id)]).await }.boxed()).await
    }

    /// Deletes a run that has ended, and its recording.
    pub async fn delete_run(&self, id: &str) -> Result<()> {
        let id = id.to_owned();
        self.write(|sql| {
            Box::pin(async move {
                sql.lock(&["expiry"]).await?;
                delete_run(sql, &id).await?;
                sql.execute("DELETE FROM runs WHERE id = ?1", &params![&id]).await
            })
        })
        .await
    }
}

/// An implied chat goes with its last run.
pub(crate) async fn delete_run(sql: &mut Connection, id: &str) -> Result<()> {
    let orphan = "SELECT chats.id FROM kept_runs AS run JOIN chats ON key = run.chat_key AND chats.owner = run.owner
        WHERE run.id = ?1 AND implied = 1 AND NOT EXISTS (
            SELECT 1 FROM kept_runs AS other
            WHERE other.owner = run.owner AND other.chat_key = run.chat_key AND other.id <> ?1)";
    match sql.first(orphan, &params![id]).await? {
        Some(mut chat) => chats::delete(sql, chat.take()?, i64::MAX).await,
        None => sql.execute("DELETE FROM kept_runs WHERE id = ?1", &params![id]).await,
    }
}
