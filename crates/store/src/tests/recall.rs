use futures::future::join_all;
use serde_json::json;

use super::{Place, awkward_text, object, on_both};
use crate::{Entry, Forget, Recall, Space, Store};

on_both!(
    any_word_of_the_query_finds_an_entry,
    rare_words_and_more_words_rank_higher,
    datasets_filters_and_spaces_narrow_the_search,
    an_id_is_replaced_and_selectors_forget,
    vectors_rank_by_cosine,
);

fn space() -> Space {
    Space { assistant_id: "a".into(), owner: Some("ann".into()) }
}

fn entry(id: &str, text: &str) -> Entry {
    Entry { id: id.into(), text: text.into(), dataset: "default".into(), ..Entry::default() }
}

fn asking(text: &str) -> Recall {
    Recall { text: text.into(), limit: 5, ..Recall::default() }
}

async fn ids(store: &Store, query: Recall) -> Vec<String> {
    store.recall(&space(), query).await.unwrap().into_iter().map(|found| found.id).collect()
}

async fn any_word_of_the_query_finds_an_entry(place: &Place) {
    let store = place.open().await;
    let texts = [
        "The spare key is under a pot",
        "Crème brûlée, Straße",
        "备用钥匙在花盆下面",
        "我的猫住在南京",
        "ПАРОЛЬ\0сейфа",
        "열쇠는 화분",
    ];
    store.remember(&space(), texts.iter().map(|text| entry(text, text)).collect()).await.unwrap();
    let found = [
        ("Where's my KEY?", 0),
        ("creme", 1),
        ("STRASSE", 1),
        ("钥匙放哪里了", 2),
        ("猫", 3),
        ("пароль", 4),
        ("열쇠", 5),
    ];
    for (query, index) in found {
        assert_eq!(ids(&store, asking(query)).await, [texts[index]], "{query}");
    }
    for query in ["", "北京", "\"* OR NEAR( & | ! :*", "ke"] {
        assert!(ids(&store, asking(query)).await.is_empty(), "{query}");
    }
}

async fn rare_words_and_more_words_rank_higher(place: &Place) {
    let store = place.open().await;
    let wanted = vec![entry("both", "the red door"), entry("rare", "the odd gate")];
    store.remember(&space(), wanted).await.unwrap();
    // Enough to fill several blocks, from several writers at once.
    let batches = (0..6).map(async |batch| {
        let text = if batch % 2 == 0 { "the red wall" } else { "the blue door" };
        store.remember(&space(), (0..100).map(|n| entry(&format!("{batch}-{n}"), text)).collect()).await.unwrap();
    });
    join_all(batches).await;

    assert_eq!(ids(&store, asking("the red gate door")).await[..2], ["rare", "both"]);
    assert_eq!(ids(&store, Recall { limit: usize::MAX, ..asking("the") }).await.len(), 602);
    assert_eq!(ids(&store, Recall { score_threshold: Some(0.6), ..asking("red door") }).await, ["both"]);
    assert!(ids(&store, Recall { limit: 0, ..asking("the") }).await.is_empty());
}

async fn datasets_filters_and_spaces_narrow_the_search(place: &Place) {
    let store = place.open().await;
    let payload = object(json!({ "n": 1, "at": { "x": 1, "y": 2 } }));
    let entries = vec![entry("plain", "tea"), Entry { dataset: "notes".into(), payload, ..entry("noted", "tea") }];
    store.remember(&space(), entries).await.unwrap();

    assert_eq!(ids(&store, asking("tea")).await, ["noted", "plain"]);
    assert_eq!(ids(&store, Recall { dataset: Some("default".into()), ..asking("tea") }).await, ["plain"]);
    let filtered = |filter| Recall { filter: object(filter), ..asking("tea") };
    assert!(ids(&store, filtered(json!({ "n": "1" }))).await.is_empty());
    assert!(ids(&store, filtered(json!({ "n": 1, "other": 1 }))).await.is_empty());
    let found = store.recall(&space(), filtered(json!({ "n": 1, "at": { "y": 2, "x": 1 } }))).await.unwrap();
    let payload = json!({ "n": 1, "at": { "x": 1, "y": 2 }, "text": "tea", "dataset": "notes" });
    let expected =
        json!([{ "id": "noted", "score": found[0].score, "text": "tea", "dataset": "notes", "payload": payload }]);
    assert_eq!(json!(found), expected);

    for other in [Space { owner: None, ..space() }, Space { assistant_id: "b".into(), ..space() }] {
        assert!(store.recall(&other, asking("tea")).await.unwrap().is_empty());
        store.forget(&other, Forget::default()).await.unwrap();
    }
    assert_eq!(ids(&store, asking("tea")).await.len(), 2);
}

async fn an_id_is_replaced_and_selectors_forget(place: &Place) {
    let (store, long) = (place.open().await, awkward_text());
    let tagged = |id| Entry { payload: object(json!({ "tag": true })), ..entry(id, "tea") };
    store.remember(&space(), vec![entry(&long, "old"), entry("b", "tea"), tagged("c"), tagged("d")]).await.unwrap();
    let moved = Entry { dataset: "notes".into(), ..entry(&long, "tea") };
    store.remember(&space(), vec![entry(&long, "older"), moved]).await.unwrap();
    assert!(ids(&store, asking("old older")).await.is_empty());

    let (named, tag) =
        (|ids: &[&str]| Some(ids.iter().map(|id| id.to_string()).collect()), object(json!({ "tag": true })));
    let steps = [
        (Forget { ids: named(&[]), ..Forget::default() }, vec![long.as_str(), "d", "c", "b"]),
        (Forget { dataset: Some("notes".into()), ..Forget::default() }, vec!["d", "c", "b"]),
        (Forget { ids: named(&["b", "c"]), filter: tag.clone(), dataset: None }, vec!["d", "b"]),
        (Forget { filter: tag, ..Forget::default() }, vec!["b"]),
        (Forget::default(), vec![]),
    ];
    for (selector, left) in steps {
        store.forget(&space(), selector).await.unwrap();
        assert_eq!(ids(&store, asking("tea")).await, left);
    }
}

async fn vectors_rank_by_cosine(place: &Place) {
    let store = place.open().await;
    let near = |vector: &[f32]| Recall { vector: Some(vector.into()), ..asking("unread") };
    let pointing = |id, vector: &[f32]| Entry {
        vector: Some(vector.into()),
        payload: object(json!({ "id": id })),
        ..entry(id, "")
    };
    assert!(ids(&store, near(&[1.0, 0.0])).await.is_empty());
    let vectors = [("east", [9.0, 0.0]), ("between", [1.0, 1.0]), ("west", [-1.0, 0.0]), ("nowhere", [0.0, 0.0])];
    store.remember(&space(), vectors.iter().map(|(id, vector)| pointing(*id, vector)).collect()).await.unwrap();

    assert_eq!(ids(&store, near(&[1.0, 0.0])).await, ["east", "between", "nowhere", "west"]);
    assert_eq!(ids(&store, Recall { score_threshold: Some(0.8), ..near(&[1.0, 0.0]) }).await, ["east"]);
    assert_eq!(
        ids(&store, Recall { filter: object(json!({ "id": "west" })), limit: 1, ..near(&[1.0, 0.0]) }).await,
        ["west"]
    );

    let refusal = store.remember(&space(), vec![pointing("east", &[1.0; 3])]).await.unwrap_err();
    assert!(refusal.message.contains("2 dimensions"), "{refusal}");
    assert!(store.recall(&space(), near(&[1.0; 3])).await.is_err());
    assert_eq!(ids(&store, near(&[1.0, 0.0])).await[0], "east");

    store.forget(&space(), Forget::default()).await.unwrap();
    store.remember(&space(), vec![pointing("up", &[1.0; 3])]).await.unwrap();
    assert_eq!(ids(&store, near(&[1.0; 3])).await, ["up"]);
}
