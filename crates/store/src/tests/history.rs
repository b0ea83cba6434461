use std::time::Duration;

use futures::future::join_all;
use serde_json::json;
use yao_types::{ErrorKind, Reference};

use super::{Place, awkward_text, chat_commit, object, on_both, window};
use crate::{ChatCommit, ChatOrder, ChatQuery, ChatUpdate, MemoryOp, MessageQuery, RunRecord, Scope};

on_both!(
    the_window_is_the_newest_replayed_rows,
    concurrent_turns_never_interleave,
    a_chat_is_closed_to_others,
    any_text_is_an_id,
    deleting_or_expiring_a_chat_leaves_nothing,
    only_the_newest_runs_are_kept,
);

async fn the_window_is_the_newest_replayed_rows(place: &Place) {
    let store = place.open().await;
    assert!(window(&store, "ann", "chat", 3).await.is_empty());
    let mut second = chat_commit("ann", "chat", &["c", "aside", "d"]);
    second.rows[1].replayed = false;
    store.commit(chat_commit("ann", "chat", &["a", "b"])).await.unwrap();
    store.commit(second).await.unwrap();

    let reopened = place.open().await;
    assert_eq!(window(&reopened, "ann", "chat", 3).await, ["b", "c", "d"]);
    assert_eq!(window(&reopened, "ann", "chat", usize::MAX).await, ["a", "b", "c", "d"]);
    assert!(window(&reopened, "ann", "chat", 0).await.is_empty());
}

async fn concurrent_turns_never_interleave(place: &Place) {
    let servers = join_all([place.open(), place.open()]).await;
    let rows: Vec<_> = (0..40).map(|row| row.to_string()).collect();
    let rows: Vec<_> = rows.iter().map(String::as_str).collect();
    let commits = servers.iter().cycle().take(30).map(|store| store.commit(chat_commit("ann", "chat", &rows)));
    join_all(commits).await.into_iter().for_each(Result::unwrap);
    assert_eq!(window(&servers[0], "ann", "chat", 10_000).await, rows.repeat(30));
}

async fn a_chat_is_closed_to_others(place: &Place) {
    let store = place.open().await;
    let cited = cited_commit("ann", "chat");
    store.commit(cited.clone()).await.unwrap();

    // Committed together, so the refusal must not take its neighbours with it.
    let commits = [
        chat_commit("ann", "chat", &["b"]),
        chat_commit("bob", "chat", &["intrusion"]),
        chat_commit("bob", "own", &["c"]),
    ];
    let outcomes = join_all(commits.map(|commit| store.commit(commit))).await;
    assert_eq!(outcomes.iter().map(Result::is_ok).collect::<Vec<_>>(), [true, false, true]);
    let refusals = [
        store.window("bob", "chat", 9).await.err(),
        store.chat("bob", "chat").await.err(),
        store.messages("bob", "chat", MessageQuery::default()).await.err(),
        store.update_chat("bob", "chat", ChatUpdate::default()).await.err(),
        store.references("bob", &cited.request_id).await.err(),
        store.delete_chat("bob", "chat").await.err(),
    ];
    assert_eq!(refusals.map(|error| error.map(|error| error.kind)), [Some(ErrorKind::NotFound); 6]);
    assert_eq!(window(&store, "ann", "chat", 9).await, ["a", "b"]);
    assert_eq!(store.references("ann", &cited.request_id).await.unwrap(), cited.references);
}

async fn any_text_is_an_id(place: &Place) {
    let store = place.open().await;
    let (owner, long) = (awkward_text(), awkward_text());
    let ids = ["a\0b", "a\0c", "a\u{1}0b", &long];
    for id in ids {
        store.commit(chat_commit(&owner, id, &[id])).await.unwrap();
        let title = ChatUpdate { title: Some(id.into()), ..ChatUpdate::default() };
        store.update_chat(&owner, id, title).await.unwrap();
    }
    for id in ids {
        assert_eq!(window(&store, &owner, id, 9).await, [id]);
        assert_eq!(store.chat(&owner, id).await.unwrap().title.as_deref(), Some(id));
    }
    let (chat_id_prefix, order_by) = (Some("a\0".into()), ChatOrder::ChatId);
    let page =
        store.chats(&owner, ChatQuery { chat_id_prefix, order_by, limit: 9, ..Default::default() }).await.unwrap();
    assert_eq!(page.chats.iter().map(|chat| &chat.chat_id).collect::<Vec<_>>(), ["a\0c", "a\0b"]);
}

async fn deleting_or_expiring_a_chat_leaves_nothing(place: &Place) {
    let store = place.open().await;
    for expire in [false, true] {
        let (chat_id, cited) = ("a\0chat", cited_commit("ann", "a\0chat"));
        let scope = Scope::Chat { owner: "ann".into(), chat_id: chat_id.into() };
        store.commit(cited.clone()).await.unwrap();
        store.memory(&scope, MemoryOp::Set { key: "k".into(), value: json!(1), ttl: Some(-1.0) }).await.unwrap();
        store.save_run(run("r", chat_id), 9).await.unwrap();
        for kept_for in [None, Some(Duration::from_secs(3600)), Some(Duration::MAX)] {
            store.expire(kept_for).await.unwrap();
            assert_eq!(window(&store, "ann", chat_id, 9).await, ["a"]);
        }

        if expire {
            let more = (0..120).map(|number| store.commit(chat_commit("ann", &number.to_string(), &["x"])));
            join_all(more).await.into_iter().for_each(Result::unwrap);
            tokio::time::sleep(Duration::from_millis(5)).await;
            store.expire(Some(Duration::ZERO)).await.unwrap();
        } else {
            store.delete_chat("ann", chat_id).await.unwrap();
        }
        for table in ["chats", "messages", "citations", "memory", "runs"] {
            let count = format!("SELECT count(*) FROM {table}");
            assert_eq!(
                store.read(|sql| Box::pin(async move { sql.integer(&count, &[]).await })).await,
                Ok(0),
                "{table}"
            );
        }
    }
}

async fn only_the_newest_runs_are_kept(place: &Place) {
    let store = place.open().await;
    let saved = [run("1", "x"), run("2", "y"), run("3", "x")];
    for run in &saved {
        store.save_run(run.clone(), 2).await.unwrap();
    }
    let ids = async |chat_id: Option<&str>| {
        let query = crate::RunQuery { chat_id: chat_id.map(String::from), limit: 9, ..Default::default() };
        store.runs("ann", query).await.unwrap().runs.into_iter().map(|run| run.id).collect::<Vec<_>>()
    };
    assert_eq!(ids(None).await, ["3", "2"]);
    assert_eq!(ids(Some("y")).await, ["2"]);
    assert_eq!(store.run(None, "2").await.unwrap(), saved[1]);
    assert_eq!(store.run(Some("bob"), "2").await.unwrap_err().kind, ErrorKind::NotFound);
}

fn cited_commit(owner: &str, chat_id: &str) -> ChatCommit {
    let reference: Reference = serde_json::from_value(json!({ "index": 1, "type": "web", "title": "Tea" })).unwrap();
    ChatCommit {
        references: vec![reference],
        metadata: object(json!({ "a": 1 })),
        ..chat_commit(owner, chat_id, &["a"])
    }
}

fn run(id: &str, chat_id: &str) -> RunRecord {
    let (id, owner, chat_id, body) = (id.into(), "ann".into(), chat_id.into(), "{}".into());
    RunRecord { id, owner, chat_id, body, created_at: yao_types::now_ms(), ..RunRecord::default() }
}
