//! Lists that are long enough to be stored as rows.

use std::time::Duration;

use fastrand::Rng;
use futures::FutureExt;
use futures::future::{join, join_all};
use serde_json::{Value, json};

use super::{Place, awkward_text, chat_commit, on_both};
use crate::{LocalMemory, MemoryOp, Scope, Store};

on_both!(
    random_operations_answer_as_local_memory_does,
    items_are_equal_as_values_are,
    an_index_is_found_across_gaps,
    a_list_goes_with_its_key,
    long_lists_are_atomic_across_servers,
    the_lists_of_an_earlier_release_are_kept,
);

fn op(written: Value) -> MemoryOp {
    serde_json::from_value(written).unwrap()
}

fn user() -> Scope {
    Scope::User("ann".into())
}

fn numbers(count: usize) -> Vec<Value> {
    (0..count).map(Value::from).collect()
}

async fn apply(store: &Store, written: Value) -> Value {
    store.memory(&user(), op(written)).await.unwrap()
}

async fn count(store: &Store, table: &str) -> i64 {
    let select = format!("SELECT count(*) FROM {table}");
    store.read(|sql| async move { sql.integer(&select, &[]).await }.boxed()).await.unwrap()
}

async fn run(store: &Store, script: String) {
    store.write(|sql| async move { sql.script(&script).await }.boxed()).await.unwrap();
}

/// Many are nearly equal, or are equal and written differently.
fn similar_values() -> Vec<Value> {
    let written = r#"[null, true, false, 0, 0.0, -0.0, 1, 1.0, -1, -1.0, "1", "", "\u0000", "\u00010", 1e300,
        9007199254740992, 9007199254740993, 9007199254740992.0, 18446744073709551615, -9223372036854775808,
        [], {}, [[]], [null], [1, 2], [2, 1], [[1], 2], [[1, 2]], ["a", "b"], ["ab"], [0.0], [-0.0], {"a": "b"},
        {"a": 1, "b": {"c": 1, "d": 2}}, {"b": {"d": 2, "c": 1}, "a": 1}, {"a": 1, "b": {"c": 1.0, "d": 2}}]"#;
    serde_json::from_str(written).unwrap()
}

fn random_op(random: &mut Rng, key: &str, similar: &[Value]) -> MemoryOp {
    let value = |random: &mut Rng| match random.u8(..20) {
        0 => json!("long ".repeat(500)),
        1..10 => json!(random.u8(..)),
        _ => random.choice(similar).unwrap().clone(),
    };
    let values = |random: &mut Rng| {
        let most = if random.u8(..6) == 0 { 400 } else { 4 };
        Vec::from_iter((0..random.usize(..most)).map(|_| value(random)))
    };
    let number = |random: &mut Rng| {
        let numbers = [random.i64(-2..6), random.i64(0..40), random.i64(0..600), i64::MAX, i64::MIN];
        numbers[random.usize(..14) % numbers.len()]
    };
    op(match random.u8(..100) {
        0..15 => json!({ "op": "Push", "key": key, "values": values(random) }),
        15..25 => json!({ "op": "AddToSet", "key": key, "values": values(random) }),
        25..37 => json!({ "op": "Pop", "key": key, "position": random.i64(-1..=1) }),
        37..45 => json!({ "op": "Pull", "key": key, "value": value(random) }),
        45..50 => json!({ "op": "PullAll", "key": key, "values": values(random) }),
        50..58 => json!({ "op": "ArraySet", "key": key, "index": number(random), "value": value(random) }),
        58..66 => json!({ "op": "ArrayGet", "key": key, "index": number(random) }),
        66..73 => json!({ "op": "ArraySlice", "key": key, "skip": number(random), "limit": number(random) }),
        73..79 => json!({ "op": "ArrayPage", "key": key, "page": number(random), "page_size": number(random) }),
        79..91 => json!({ "op": random.choice(["Get", "Has", "ArrayLen", "ArrayAll", "Keys", "Len"]), "key": key }),
        91..95 => json!({ "op": "Set", "key": key, "value": values(random) }),
        95 => json!({ "op": "Set", "key": key, "value": value(random) }),
        96 => json!({ "op": "Incr", "key": key, "by": 2 }),
        97..99 => json!({ "op": random.choice(["Del", "GetDel"]), "key": key }),
        _ => json!({ "op": random.choice(["Del", "Clear"]), "key": "b*" }),
    })
}

async fn random_operations_answer_as_local_memory_does(place: &Place) {
    let (store, local, similar) = (place.open().await, LocalMemory::default(), similar_values());
    // The long key sorts first both as it is and as its digest.
    let (keys, mut random, mut steps_with_rows) = ([format!("\0{}", awkward_text()), "b".into()], Rng::with_seed(8), 0);
    for step in 0..3000 {
        let key = random.choice(&keys).unwrap();
        let op = random_op(&mut random, key, &similar);
        // As text, in which the order of keys and the sign of a zero count.
        let written = |answer: yao_types::Result<Value>| answer.map(|value| value.to_string());
        let (stored, expected) = (written(store.memory(&user(), op.clone()).await), written(local.apply(op.clone())));
        assert_eq!(stored, expected, "step {step}: {op:?}");
        steps_with_rows += count(&store, "lists").await.min(1);
    }
    assert!((1000..2900).contains(&steps_with_rows), "{steps_with_rows}");
}

async fn items_are_equal_as_values_are(place: &Place) {
    let (store, similar) = (place.open().await, similar_values());
    apply(&store, json!({ "op": "Push", "key": "other", "values": [awkward_text(), 1] })).await;
    apply(&store, json!({ "op": "Push", "key": "set", "values": [awkward_text()] })).await;
    apply(&store, json!({ "op": "Pop", "key": "set", "position": 1 })).await;
    for value in &similar {
        let (distinct, equal) = (similar.iter().enumerate(), similar.iter().filter(|other| *other == value).count());
        let distinct = distinct.filter(|(at, value)| !similar[..*at].contains(value)).count();
        assert_eq!(apply(&store, json!({ "op": "AddToSet", "key": "set", "values": similar })).await, distinct);
        apply(&store, json!({ "op": "Push", "key": "set", "values": similar })).await;
        let left = apply(&store, json!({ "op": "Pull", "key": "set", "value": value })).await;
        assert_eq!(left, distinct - 1 + similar.len() - equal, "{value}");
        assert_eq!(apply(&store, json!({ "op": "PullAll", "key": "set", "values": similar })).await, 0);
    }
    assert_eq!(apply(&store, json!({ "op": "Get", "key": "set" })).await, json!([]));
    assert_eq!(apply(&store, json!({ "op": "ArrayGet", "key": "other", "index": 1 })).await, 1);
    assert_eq!((count(&store, "lists").await, count(&store, "list_counts").await), (2, 2));
}

async fn an_index_is_found_across_gaps(place: &Place) {
    let (store, items) = (place.open().await, numbers(1800));
    for part in items.chunks(600) {
        apply(&store, json!({ "op": "Push", "key": "l", "values": part })).await;
        // As if that many had been pushed and pulled, which takes the next part across the end of the widest range.
        run(&store, "UPDATE lists SET high = high + 64700".into()).await;
    }
    let (pulled, left): (Vec<_>, Vec<_>) = items.iter().partition(|item| item.as_i64().unwrap() % 700 < 300);
    apply(&store, json!({ "op": "PullAll", "key": "l", "values": pulled })).await;
    for (index, item) in left.into_iter().enumerate() {
        assert_eq!(apply(&store, json!({ "op": "ArrayGet", "key": "l", "index": index })).await, *item);
    }
}

async fn a_list_goes_with_its_key(place: &Place) {
    let (store, chat) = (place.open().await, Scope::Chat { owner: "ann".into(), chat_id: "chat".into() });
    let in_chat = async |written| store.memory(&chat, op(written)).await.unwrap();
    let fill = async || {
        assert_eq!(in_chat(json!({ "op": "Push", "key": "l", "values": numbers(600) })).await, 600);
        assert_eq!(count(&store, "list_items").await, 600);
    };
    let assert_no_rows = async || {
        for table in ["lists", "list_items", "list_counts"] {
            assert_eq!(count(&store, table).await, 0, "{table}");
        }
    };
    let outlive = async || run(&store, "UPDATE memory SET expires_at = expires_at - 86400000".into()).await;

    for (name, key) in [("Del", "l"), ("Del", "*"), ("GetDel", "l"), ("Clear", ""), ("Set", "l"), ("Incr", "l")] {
        fill().await;
        in_chat(json!({ "op": name, "key": key, "by": 1 })).await;
        assert_no_rows().await;
        in_chat(json!({ "op": "Clear" })).await;
    }

    fill().await;
    outlive().await;
    for (name, answer) in [("Has", json!(false)), ("Get", json!(null)), ("ArrayLen", json!(0)), ("Len", json!(0))] {
        assert_eq!(in_chat(json!({ "op": name, "key": "l" })).await, answer);
    }
    fill().await;
    store.expire(None).await.unwrap();
    assert_eq!(in_chat(json!({ "op": "ArrayLen", "key": "l" })).await, 600);
    outlive().await;
    store.expire(None).await.unwrap();
    assert_no_rows().await;

    fill().await;
    store.commit(chat_commit("ann", "chat", &["a"])).await.unwrap();
    store.delete_chat("ann", "chat").await.unwrap();
    assert_no_rows().await;
}

async fn long_lists_are_atomic_across_servers(place: &Place) {
    let servers = [place.open().await, place.open().await];
    apply(&servers[0], json!({ "op": "Set", "key": "l", "value": numbers(600) })).await;
    let popped = servers.iter().cycle().take(80).map(async |store| {
        // The list is consecutive numbers up to 599 at any one time.
        let all = apply(store, json!({ "op": "ArraySlice", "key": "l", "skip": 1, "limit": 600 })).await;
        assert!(numbers(600).ends_with(all.as_array().unwrap()) && all[500].is_number());
        apply(store, json!({ "op": "Pop", "key": "l", "position": -1 })).await.as_i64().unwrap()
    });
    let mut popped = join_all(popped).await;
    popped.sort_unstable();
    assert_eq!(popped, Vec::from_iter(0..80));

    // Neither a write nor a read may meet half of a deletion, which does not wait for the scope.
    let chat = Scope::Chat { owner: "ann".into(), chat_id: "chat".into() };
    let in_chat = async |written| servers[0].memory(&chat, op(written)).await.unwrap();
    for round in 0..20 {
        in_chat(json!({ "op": "Push", "key": "l", "values": [awkward_text()] })).await;
        let using = join(
            in_chat(json!({ "op": "Push", "key": "l", "values": [1] })),
            in_chat(json!({ "op": "Get", "key": "l" })),
        );
        let deleting = async {
            tokio::time::sleep(Duration::from_micros(round * 100)).await;
            servers[1].delete_remains_of_chat("ann", "chat").await.unwrap()
        };
        let ((_, list), _) = join(using, deleting).await;
        assert_ne!(list, json!([]));
    }
}

async fn the_lists_of_an_earlier_release_are_kept(place: &Place) {
    let (long, later) = (json!([numbers(600), vec![json!({ "b": "\0", "a": 1.0 })]].concat()), 4_951_879_424_626_i64);
    let rows = format!(
        "INSERT INTO memory VALUES ('user', 'ann', '', 'long', 'long', {later}, '{long}'),
            ('user', 'ann', '', 'short', 'short', NULL, '[1]'), ('user', 'ann', '', 'empty', 'empty', NULL, '[]'),
            ('user', 'ann', '', 'expired', 'expired', 1, '{long}')"
    );
    place.write_as_first_release(&rows).await;

    let store = place.open().await;
    assert_eq!(apply(&store, json!({ "op": "Keys" })).await, json!(["empty", "long", "short"]));
    assert_eq!(apply(&store, json!({ "op": "ArrayLen", "key": "expired" })).await, 0);
    assert_eq!(apply(&store, json!({ "op": "Push", "key": "short", "values": [2] })).await, 2);
    assert_eq!(apply(&store, json!({ "op": "Get", "key": "long" })).await, long);
    assert_eq!(count(&store, "list_items").await, 0);

    assert_eq!(apply(&store, json!({ "op": "ArrayGet", "key": "long", "index": 599 })).await, 599);
    assert_eq!(count(&store, "list_items").await, 601);
    assert_eq!(apply(&store, json!({ "op": "Get", "key": "long" })).await.to_string(), long.to_string());
    let known = json!({ "op": "AddToSet", "key": "long", "values": [{ "a": 1.0, "b": "\0" }, 600] });
    assert_eq!(apply(&store, known).await, 602);
    assert_eq!(count(&store, &format!("memory WHERE key = 'long' AND expires_at = {later}")).await, 1);
}
