//! Carries an `append`, a demand that it be kept, or the deletion of its chat to the server that holds a run.
//!
//! Runs are registered nowhere, so they cost nothing until someone interrupts one. The sender leaves the append in a
//! table (a notification holds only 8 KB) and notifies every server. Each tries to deliver it, and answers.

use std::convert::Infallible;
use std::time::Duration;

use futures::{FutureExt, StreamExt, TryStreamExt};
use serde::{Deserialize, Serialize};
use tokio::sync::{broadcast, mpsc, watch};
use tokio::time::timeout;
use tokio_postgres::{AsyncMessage, Notification};
use yao_types::{Message, Result, now_ms};

use super::Postgres;
use super::client::{explain, in_time};
use crate::fault::fault;
use crate::sql::{Connection, Json, params};

/// The shared lock is how listeners are counted: Postgres drops it with the connection. Its number means nothing.
const LISTEN: &str =
    "LISTEN yao_append; LISTEN yao_taken; LISTEN yao_declined; SELECT pg_advisory_lock_shared(5099, 1)";
const COUNT_LISTENERS: &str = "SELECT count(*) FROM pg_locks JOIN pg_database ON pg_database.oid = database
    WHERE datname = current_database() AND locktype = 'advisory' AND (classid, objid, objsubid) = (5099, 1, 2)";

const ANSWER_TIMEOUT: Duration = Duration::from_secs(5);
const RECONNECT_PAUSE: Duration = Duration::from_millis(250);

/// A client's interruption of a run.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Append {
    pub owner: String,
    pub request_id: String,
    pub force: bool,
    pub messages: Vec<Message>,
}

/// Asks that a run which is only in a server's memory be written to the store.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct KeepDemand {
    pub owner: String,
    pub of: Sought,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sought {
    Run(String),
    /// Every run of that chat.
    Chat(String),
}

/// Asks that every request of a chat be stopped, since the chat is about to be deleted.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ChatDeletion {
    pub owner: String,
    pub chat_id: String,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Relayed {
    Append(Append),
    Keep(KeepDemand),
    Delete(ChatDeletion),
}

pub(super) struct Relay {
    listening: watch::Sender<bool>,
    answers: broadcast::Sender<Answer>,
}

#[derive(Clone)]
struct Answer {
    append: String,
    taken: bool,
}

impl Default for Relay {
    fn default() -> Self {
        Self { listening: watch::Sender::new(false), answers: broadcast::Sender::new(1024) }
    }
}

impl Postgres {
    pub async fn relay(&self, append: Relayed) -> Result<bool> {
        if timeout(ANSWER_TIMEOUT, self.relay.listening.subscribe().wait_for(|on| *on)).await.is_err() {
            return Err(fault("the store cannot reach the other servers: its Postgres connection is lost"));
        }
        let id = uuid::Uuid::new_v4().to_string();
        let answers = self.relay.answers.subscribe();
        let (offered, withdrawn) = (id.clone(), id.clone());
        let servers = self.write(|sql| offer(sql, offered, append).boxed()).await?;
        let taken = timeout(ANSWER_TIMEOUT, is_taken(answers, &id, servers)).await;
        // A failure leaves a row for the next sweep, and must not hide that the append was delivered.
        self.write(|sql| withdraw(sql, withdrawn).boxed()).await.ok();
        taken.map_err(|_| fault("a server that shares this store did not say whether it holds the run"))
    }

    pub async fn serve_relayed(&self, deliver: impl Fn(Relayed) -> bool + Sync) {
        loop {
            let Err(error) = self.listen(&deliver).await;
            if self.relay.listening.send_replace(false) {
                tracing::warn!("appends cannot pass between servers until Postgres is back: {error}");
            }
            tokio::time::sleep(RECONNECT_PAUSE).await;
        }
    }

    /// Listens on a connection of its own, until that fails.
    async fn listen(&self, deliver: &(impl Fn(Relayed) -> bool + Sync)) -> Result<Infallible> {
        let (client, mut connection) = in_time(self.address.config.connect(self.address.tls.clone())).await?;
        let (inbox, mut notifications) = mpsc::unbounded_channel();
        let drive = async {
            let mut messages = futures::stream::poll_fn(|context| connection.poll_message(context)).boxed();
            while let Some(message) = messages.try_next().await.map_err(explain)? {
                if let AsyncMessage::Notification(notification) = message {
                    inbox.send(notification).ok();
                }
            }
            Err(fault("Postgres closed the connection"))
        };
        let handle = async {
            in_time(client.batch_execute(LISTEN)).await?;
            self.relay.listening.send_replace(true);
            while let Some(notification) = notifications.recv().await {
                self.handle(&client, &notification, deliver).await?;
            }
            std::future::pending().await
        };
        tokio::select! { failure = drive => failure, failure = handle => failure }
    }

    async fn handle(
        &self,
        client: &tokio_postgres::Client,
        notification: &Notification,
        deliver: &(impl Fn(Relayed) -> bool + Sync),
    ) -> Result<()> {
        let id = notification.payload();
        if notification.channel() != "yao_append" {
            let answer = Answer { append: id.to_owned(), taken: notification.channel() == "yao_taken" };
            self.relay.answers.send(answer).ok();
            return Ok(());
        }
        let row = in_time(client.query_opt("SELECT body FROM appends WHERE id = $1", &[&id])).await?;
        let append = row.and_then(|row| serde_json::from_str(row.try_get(0).ok()?).ok());
        let channel = if append.is_some_and(deliver) { "yao_taken" } else { "yao_declined" };
        in_time(client.execute("SELECT pg_notify($1, $2)", &[&channel, &id])).await.map(drop)
    }
}

/// Gives the number of servers that will answer.
async fn offer(sql: &mut Connection, id: String, append: Relayed) -> Result<i64> {
    sql.execute("INSERT INTO appends VALUES (?1, ?2, ?3)", &params![&id, now_ms(), Json(&append)]).await?;
    sql.execute("SELECT 1 FROM pg_notify('yao_append', ?1)", &params![&id]).await?;
    sql.integer(COUNT_LISTENERS, &[]).await
}

async fn withdraw(sql: &mut Connection, id: String) -> Result<()> {
    sql.execute("DELETE FROM appends WHERE id = ?1", &params![&id]).await
}

async fn is_taken(mut answers: broadcast::Receiver<Answer>, id: &str, mut silent: i64) -> bool {
    while silent > 0 {
        match answers.recv().await {
            Ok(answer) if answer.append == id && answer.taken => return true,
            Ok(answer) if answer.append == id => silent -= 1,
            Ok(_) | Err(_) => {}
        }
    }
    false
}
