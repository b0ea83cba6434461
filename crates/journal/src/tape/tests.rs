use std::sync::Arc;

use proptest::prelude::*;
use serde_json::{Value, json};
use yao_types::{Error, ErrorKind, Result};

use super::{CallPath, EffectKey, Ids, Playback, Recorder, ReplayMode, Tape};
use crate::{History, Journal, seeded};

fn recorder(tape: Option<Value>) -> (Arc<Recorder>, CallPath) {
    let playback = tape.map(|tape| Playback::new(serde_json::from_value(tape).unwrap(), ReplayMode::Offline));
    let recorder = Arc::new(Recorder::new(
        Arc::new(Journal::new(Box::new(()))),
        Arc::default(),
        Arc::default(),
        |_| None,
        playback,
        None,
    ));
    (recorder.clone(), CallPath::root(recorder))
}

fn saved(recorder: &Recorder) -> Value {
    json!(recorder.finish(Ids::default(), History::default(), Value::default, Value::Null, None).0)
}

fn fetch() -> EffectKey {
    EffectKey::arguments("fetch", json!("/a"))
}

async fn ask(path: &CallPath, key: EffectKey, live: &str) -> Result<String> {
    path.effect(|| key, async { Ok(live.to_owned()) }).await
}

#[tokio::test]
async fn a_call_that_has_moved_keeps_its_answer_but_a_model_call_that_has_changed_too_does_not() {
    let (recording, root) = recorder(None);
    let (here, model) = (root.child("Create"), root.child("model"));
    ask(&here, fetch(), "page").await.unwrap();
    ask(&model, EffectKey::model_call(model.as_str(), Value::Null), "reply").await.unwrap();

    let (replay, root) = recorder(Some(saved(&recording)));
    let there = root.child("Next");
    assert_eq!(replay.drive(1000, Error::cancelled, ask(&there, fetch(), "live")).await.unwrap(), "page");
    for key in [fetch(), EffectKey::model_call(there.as_str(), json!("another request"))] {
        assert_eq!(ask(&there, key, "live").await.unwrap_err().kind, ErrorKind::NotRecorded);
    }
}

#[tokio::test]
async fn a_tape_of_version_1_plays_and_does_what_it_could_not_hold() {
    let (_, root) = recorder(Some(json!({ "answers": {
        format!("fetch {}", fetch().digest()): [{ "ok": "first" }, { "ok": "second" }],
        "my step#1/model#1": [{ "ok": "reply" }],
        "has appended": [{ "ok": true }],
    }})));
    let model = root.child("my step").child("model");
    assert_eq!(ask(&model, EffectKey::model_call(model.as_str(), Value::Null), "live").await.unwrap(), "reply");
    assert_eq!(ask(&model, fetch().recorded_since(2), "live").await.unwrap(), "live");
    assert_eq!(ask(&model, fetch(), "live").await.unwrap(), "first");
    assert_eq!(ask(&root, fetch(), "live").await.unwrap(), "second");
    assert!(model.fact(|| EffectKey::fact("has appended"), || false));
}

#[test]
fn a_tape_from_a_later_release_is_refused() {
    let error = serde_json::from_value::<Tape>(json!({ "version": 4 })).unwrap_err();
    assert!(error.to_string().contains("upgrade yao-agent"), "{error}");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn equal_calls_get_their_own_answers_in_any_order(
        recorded in Just(Vec::from_iter(0..8_usize)).prop_shuffle(),
        replayed in Just(Vec::from_iter(0..8_usize)).prop_shuffle(),
    ) {
        let paths = |root: CallPath| Vec::from_iter((0..8).map(|_| root.child("tool")));
        let (recording, root) = recorder(None);
        let first = paths(root);
        for call in recorded {
            first[call].fact(fetch, || call);
        }
        let second = paths(recorder(Some(saved(&recording))).1);
        for call in replayed {
            prop_assert_eq!(second[call].fact(fetch, || usize::MAX), call);
        }
    }
}
