//! What an operation costs must not grow with what is stored. The cost is counted, and never timed.

use futures::FutureExt;
use serde_json::{Value, json};

use super::{Place, on_both};
use crate::sql::{Connection, Dialect};
use crate::sqlite::meter::WORK;
use crate::{Scope, Store};

on_both!(a_list_costs_what_is_touched);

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
            + coalesce(toast_blks_read + toast_blks_hit, 0)) + (SELECT sum(idx_tup_read) FROM pg_stat_user_indexes) AS BIGINT)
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
