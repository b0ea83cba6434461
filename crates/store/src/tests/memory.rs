use std::time::Duration;

use futures::future::join_all;
use serde_json::{Value, json};
use yao_types::Result;

use super::{Place, awkward_text, on_both};
use crate::{LocalMemory, MemoryOp, Scope};

on_both!(every_scope_follows_the_rules, scopes_are_apart, changes_are_atomic_across_servers);

/// Operations in order, each with its answer or with a part of its error.
fn script() -> Value {
    let long = awkward_text();
    json!([
        [{ "op": "Get", "key": "a" }, null],
        [{ "op": "Set", "key": "a", "value": { "x": [1, "\0"] } }, null],
        [{ "op": "Get", "key": "a" }, { "x": [1, "\0"] }],
        [{ "op": "Push", "key": "a", "values": [1] }, { "error": "`a` holds a value that is not a list" }],
        [{ "op": "GetDel", "key": "a" }, { "x": [1, "\0"] }],
        [{ "op": "Has", "key": "a" }, false],
        [{ "op": "Set", "key": "a", "value": null }, null],
        [{ "op": "Has", "key": "a" }, true],

        [{ "op": "Set", "key": "n", "value": "5" }, null],
        [{ "op": "Incr", "key": "n", "by": 5_000_000_000_i64 }, 5_000_000_000_i64],
        [{ "op": "Set", "key": "n", "value": 2.9 }, null],
        [{ "op": "Incr", "key": "n", "by": -3 }, -1],

        [{ "op": "Pop", "key": "l", "position": -1 }, null],
        [{ "op": "ArrayAll", "key": "l" }, []],
        [{ "op": "Has", "key": "l" }, false],
        [{ "op": "Push", "key": "l", "values": [1, 2, 2, { "a": 1, "b": 2 }] }, 4],
        [{ "op": "AddToSet", "key": "l", "values": [{ "b": 2, "a": 1 }, 3, 3, 4, 5] }, 7],
        [{ "op": "Pull", "key": "l", "value": 2 }, 5],
        [{ "op": "ArraySet", "key": "l", "index": 1, "value": 2 }, null],
        [{ "op": "ArraySet", "key": "l", "index": 5, "value": 2 }, { "error": "no index 5" }],
        [{ "op": "ArrayGet", "key": "l", "index": 1 }, 2],
        [{ "op": "ArrayGet", "key": "l", "index": -1 }, null],
        [{ "op": "ArraySlice", "key": "l", "skip": 1, "limit": 2 }, [2, 3]],
        [{ "op": "ArrayPage", "key": "l", "page": 3, "page_size": 2 }, [5]],
        [{ "op": "ArrayPage", "key": "l", "page": i64::MAX, "page_size": 2 }, []],
        [{ "op": "Pop", "key": "l", "position": 1 }, 5],
        [{ "op": "Pop", "key": "l", "position": -1 }, 1],
        [{ "op": "PullAll", "key": "l", "values": [2, 4] }, 1],
        [{ "op": "ArrayLen", "key": "l" }, 1],
        [{ "op": "Len" }, 3],
        [{ "op": "Clear" }, null],

        [{ "op": "Set", "key": "cart:1:x", "value": 1 }, null],
        [{ "op": "Set", "key": "cart:x", "value": 1 }, null],
        [{ "op": "Set", "key": long, "value": 1 }, null],
        [{ "op": "Del", "key": "c_rt*" }, null],
        [{ "op": "Del", "key": "cart:*:x" }, null],
        [{ "op": "Len" }, 2],
        [{ "op": "Del", "key": "*r*:*" }, null],
        [{ "op": "Keys" }, [long]],
        [{ "op": "Del", "key": "*" }, null],

        [{ "op": "Set", "key": "kept", "value": 1, "ttl": 1e300 }, null],
        [{ "op": "Set", "key": "brief", "value": 1, "ttl": 300 }, null],
        [{ "op": "Incr", "key": "brief", "by": 0 }, { "ignored": true }],
        [{ "op": "Set", "key": "gone", "value": 1, "ttl": 1 }, null],
    ])
}

async fn check(apply: impl AsyncFn(MemoryOp) -> Result<Value>) {
    for (op, expected) in serde_json::from_value::<Vec<(MemoryOp, Value)>>(script()).unwrap() {
        let answer = apply(op.clone()).await;
        match expected["error"].as_str() {
            Some(part) => assert!(answer.unwrap_err().message.contains(part), "{op:?}"),
            None if expected["ignored"] == true => assert!(answer.is_ok()),
            None => assert_eq!(answer.unwrap(), expected, "{op:?}"),
        }
    }
    tokio::time::sleep(Duration::from_millis(310)).await;
    assert_eq!(apply(MemoryOp::Get { key: "gone".into() }).await.unwrap(), Value::Null);
    // On a slow machine `brief` may have expired before its Incr, which then made it anew, as 0.
    assert_ne!(apply(MemoryOp::GetDel { key: "brief".into() }).await.unwrap(), 1);
    assert_eq!(apply(MemoryOp::Keys).await.unwrap(), json!(["kept"]));
}

fn scopes() -> [Scope; 4] {
    let chat = |owner: &str| Scope::Chat { owner: owner.into(), chat_id: "x".into() };
    [Scope::User("x".into()), Scope::Team("x".into()), chat("x"), chat("y")]
}

#[tokio::test]
async fn local_memory_follows_the_rules() {
    let memory = LocalMemory::default();
    check(async |op| memory.apply(op)).await;
}

async fn every_scope_follows_the_rules(place: &Place) {
    let store = &place.open().await;
    join_all(scopes().iter().map(|scope| check(async |op| store.memory(scope, op).await))).await;
}

async fn scopes_are_apart(place: &Place) {
    let store = place.open().await;
    let incr = || MemoryOp::Incr { key: "n".into(), by: 1 };
    for scope in scopes() {
        assert_eq!(store.memory(&scope, incr()).await.unwrap(), 1);
    }
    for scope in scopes() {
        assert_eq!(store.memory(&scope, incr()).await.unwrap(), 2);
        store.memory(&scope, MemoryOp::Clear).await.unwrap();
    }
}

async fn changes_are_atomic_across_servers(place: &Place) {
    let (servers, scope) = ([place.open().await, place.open().await], Scope::Team("sales".into()));
    let counted = servers.iter().cycle().take(80).map(async |store| {
        store.memory(&scope, MemoryOp::Push { key: "l".into(), values: vec![json!(0)] }).await.unwrap();
        store.memory(&scope, MemoryOp::Incr { key: "n".into(), by: 1 }).await.unwrap().as_i64().unwrap()
    });
    let mut counts = join_all(counted).await;
    counts.sort_unstable();
    assert_eq!(counts, (1..=80).collect::<Vec<_>>());
    assert_eq!(servers[0].memory(&scope, MemoryOp::ArrayLen { key: "l".into() }).await.unwrap(), 80);
}
