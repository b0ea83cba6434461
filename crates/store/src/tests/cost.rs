//! What an operation costs must not grow with what is stored. The cost is counted, and never timed.

use futures::FutureExt;
use serde_json::{Value, json};
use yao_types::{Attachment, EarlierRows, Error, Identity, Unfinished};

use super::{Place, chat_commit, on_both};
use crate::sql::{Connection, Dialect};
use crate::sqlite::meter::WORK;
use crate::{ChatCommit, Scope, Store};

on_both!(
    a_list_costs_what_is_touched,
    the_end_of_a_chat_costs_nothing_for_its_start,
    open_work_costs_nothing_for_the_rest
);

/// A store with one connection, whose work [`work_so_far`] counts.
async fn metered(place: &Place) -> Store {
    if !place.location.contains("://") {
        return Store::open(":memory:").await.unwrap();
    }
    let store = place.open().await;
    let no_vacuum = "DO $$ DECLARE name text; BEGIN FOR name IN SELECT relname FROM pg_stat_user_tables LOOP
        EXECUTE format('ALTER TABLE %I SET (autovacuum_enabled = false)', name); END LOOP; END $$";
    store.write(move |sql| sql.script(no_vacuum).boxed()).await.unwrap();
    store
}

/// On Postgres, the pages and the rows that were read.
async fn work_so_far(sql: &mut Connection) -> yao_types::Result<i64> {
    if sql.dialect() == Dialect::Sqlite {
        return Ok(WORK.get());
    }
    sql.script("SELECT pg_stat_force_next_flush()").await?;
    let sum = "SELECT CAST(sum(heap_blks_read + heap_blks_hit + coalesce(idx_blks_read + idx_blks_hit, 0)
            + coalesce(toast_blks_read + toast_blks_hit, 0))
            + (SELECT sum(idx_tup_read) FROM pg_stat_user_indexes) AS BIGINT)
        FROM pg_statio_user_tables";
    sql.integer(sum, &[]).await
}

async fn cost(store: &Store, work: impl Future) -> i64 {
    let so_far = async || store.read(|sql| work_so_far(sql).boxed()).await.unwrap();
    let before = so_far().await;
    work.await;
    so_far().await - before
}

#[track_caller]
fn assert_level(what: &str, small: i64, large: i64) {
    assert!(small > 0 && large <= small * 2, "{what} cost {small}, and then {large}");
}

async fn a_list_costs_what_is_touched(place: &Place) {
    let (store, scope) = (metered(place).await, Scope::User("ann".into()));
    let apply = async |mut op: Value| {
        op["key"] = "list".into();
        store.memory(&scope, serde_json::from_value(op).unwrap()).await.unwrap()
    };
    let costs = async |length: usize| {
        let items =
            (0..length).map(|number| if number % 2 == 0 { json!("often") } else { json!({ "number": number }) });
        apply(json!({ "op": "Set", "value": Vec::from_iter(items) })).await;
        assert_eq!(apply(json!({ "op": "ArrayLen" })).await, length);
        // The second time round, Pull has left a gap.
        let ops = [1, 2].into_iter().flat_map(|round| {
            let late = length - 100;
            [
                json!({ "op": "Has" }),
                json!({ "op": "ArrayLen" }),
                json!({ "op": "ArrayGet", "index": late }),
                json!({ "op": "ArraySet", "index": late, "value": "other" }),
                json!({ "op": "ArraySlice", "skip": late, "limit": 5 }),
                json!({ "op": "ArrayPage", "page": late / 4, "page_size": 4 }),
                json!({ "op": "Push", "values": [1, 2] }),
                json!({ "op": "Pop", "position": 1 }),
                json!({ "op": "Pop", "position": -1 }),
                json!({ "op": "AddToSet", "values": ["often", round] }),
                json!({ "op": "Pull", "value": { "number": length / 2 + round * 2 + 1 } }),
                json!({ "op": "PullAll", "values": [{ "number": 101 + round * 2 }, "absent"] }),
            ]
        });
        let mut costs = Vec::new();
        for op in ops {
            costs.push((op.to_string(), cost(&store, apply(op)).await));
        }
        costs
    };
    for ((_, small), (op, large)) in costs(1024).await.into_iter().zip(costs(20 * 1024).await) {
        assert_level(&op, small, large);
    }
}

async fn the_end_of_a_chat_costs_nothing_for_its_start(place: &Place) {
    let store = metered(place).await;
    let commit = async |commit| store.commit(commit).await.unwrap();
    let costs = async |chat_id: &str, length: usize| {
        commit(chat_commit("ann", chat_id, &vec!["old"; length])).await;
        let fork = store.window("ann", chat_id, 1).await.unwrap().end;
        let (paused, mut edit) = (chat_commit("ann", chat_id, &["a", "b"]), chat_commit("ann", chat_id, &["c"]));
        commit(paused.clone()).await;
        let left = store.window("ann", chat_id, 1).await.unwrap().end;

        let earlier = Some(EarlierRows { count: 2, changed: vec![(1, paused.rows[0].clone())] });
        let unfinished = Some(Unfinished::failed(&Error::cancelled()));
        edit.change.attachment = Attachment::After(fork);
        [
            ("a change after a pause", cost(&store, commit(ChatCommit { earlier, ..paused })).await),
            ("a failure", cost(&store, commit(ChatCommit { unfinished, ..chat_commit("ann", chat_id, &[]) })).await),
            ("an edit", cost(&store, commit(edit)).await),
            ("a branch", cost(&store, async { store.branch_to("ann", chat_id, left, 20, true).await.unwrap() }).await),
        ]
    };
    for ((what, small), (_, large)) in costs("short", 400).await.into_iter().zip(costs("long", 8000).await) {
        assert_level(what, small, large);
    }
}

async fn open_work_costs_nothing_for_the_rest(place: &Place) {
    let store = metered(place).await;
    let decider = Identity { user_id: "bob".into(), scope: Some("refunds".into()), ..Identity::default() };
    let body = json!({ "id": "", "run_id": "", "user_id": "", "tool": "", "arguments": {}, "expires_at": 0 });
    let costs = async |from: usize, to: usize| {
        let numbers =
            format!("WITH RECURSIVE numbers (n) AS (SELECT {from} UNION ALL SELECT n + 1 FROM numbers WHERE n < {to})");
        let fill = format!(
            "{numbers} INSERT INTO kept_runs (id, owner, chat_key, status, due_at, head)
                SELECT 'r' || n, 'ann', 'chat', CASE n WHEN 1 THEN 'waiting' ELSE 'completed' END, 0, '' FROM numbers;
            {numbers} INSERT INTO approvals (id, run, owner, chat_key, root_id, assistant_id, scope, scope_key, status,
                    in_memory, expires_at, created_at, body)
                SELECT 'a' || n, 'r' || n, 'u' || n, '', '', '', scope, scope, 'waiting', 0, 9000000000000, 0, '{body}'
                FROM (SELECT n, CASE n % 3 WHEN 0 THEN 'refunds' WHEN 1 THEN 'other' ELSE '' END AS scope
                    FROM numbers) AS made"
        );
        store.write(|sql| async move { sql.script(&fill).await }.boxed()).await.unwrap();
        let runs = async { assert_eq!(store.unended_runs_of_chat("ann", "chat").await.unwrap(), ["r1"]) };
        let page = async { assert_eq!(store.open_approvals(&decider, Some("a50"), 5).await.unwrap().len(), 5) };
        [("a chat's unended runs", cost(&store, runs).await), ("a page of approvals", cost(&store, page).await)]
    };
    for ((what, small), (_, large)) in costs(1, 400).await.into_iter().zip(costs(401, 8000).await) {
        assert_level(what, small, large);
    }
}
