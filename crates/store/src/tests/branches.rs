use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use yao_types::{Attachment, ChatChange};

use super::{Place, chat_commit, on_both, window};
use crate::{ChatCommit, Store};

on_both!(the_current_branch_is_the_one_last_attached_to, refused_rows_take_no_room, a_commit_of_nothing_moves_nothing);

async fn commit(store: &Store, chat_id: &str, texts: &[&str], change: ChatChange) {
    store.commit(ChatCommit { change, ..chat_commit("ann", chat_id, texts) }).await.unwrap();
}

fn at(attachment: Attachment) -> ChatChange {
    ChatChange { attachment, ..ChatChange::default() }
}

/// The store is held against a list of each row's whole branch.
async fn the_current_branch_is_the_one_last_attached_to(place: &Place) {
    let store = place.open().await;
    let steps = prop::collection::vec((0..3_u8, any::<prop::sample::Index>(), 1..3_usize), 60);
    let mut branches: Vec<(i64, Vec<String>)> = vec![(0, Vec::new())];
    let mut current = Vec::new();
    for (turn, (kind, row, count)) in
        steps.new_tree(&mut TestRunner::deterministic()).unwrap().current().into_iter().enumerate()
    {
        let (parent, before) = row.get(&branches).clone();
        let (attachment, mut branch) = match kind {
            0 => (Attachment::AtEnd, current.clone()),
            1 => (Attachment::After(parent), before),
            _ => (Attachment::Aside(parent), before),
        };
        let texts: Vec<_> = (0..count).map(|row| format!("{turn}.{row}")).collect();
        commit(&store, "chat", &Vec::from_iter(texts.iter().map(String::as_str)), at(attachment)).await;
        // Another chat's rows leave gaps in the ids.
        commit(&store, "other", &["x"], ChatChange::default()).await;

        let rows = store.branches("ann", "chat").await.unwrap().rows;
        assert_eq!(rows.len(), branches.len() - 1 + count);
        for (past, text) in rows[rows.len() - count..].iter().zip(texts) {
            assert_eq!(branches.iter().find(|(id, _)| *id == past.parent).unwrap().1, branch);
            branch.push(text);
            branches.push((past.id, branch.clone()));
        }
        if kind != 2 || current.is_empty() {
            current = branch;
        }
        assert_eq!(window(&store, "ann", "chat", 1000).await, current);
    }

    let all = store.branches("ann", "chat").await.unwrap().rows;
    for ((row, branch), every_branch) in branches.iter().zip([false, true].into_iter().cycle()) {
        let rows = store.branch_to("ann", "chat", *row, 2, every_branch).await.unwrap().rows;
        let find = |id| rows.iter().find(|past| past.id == id);
        let found = std::iter::successors(find(*row), |past| find(past.parent));
        let mut texts = Vec::from_iter(found.map(|past| past.row.props["content"].as_str().unwrap().to_owned()));
        texts.reverse();
        assert!(branch.ends_with(&texts) && texts.len() >= branch.len().min(3), "{texts:?} of {branch:?}");
        let later = all.iter().filter(|past| past.id >= rows[0].id && (every_branch || !past.superseded));
        later.for_each(|past| assert_eq!(find(past.id).unwrap().parent, past.parent));
    }
}

async fn refused_rows_take_no_room(place: &Place) {
    let store = place.open().await;
    commit(&store, "chat", &["a", "b", "c", "d", "e"], ChatChange::default()).await;
    let ids: Vec<_> = store.branches("ann", "chat").await.unwrap().rows.iter().map(|past| past.id).collect();
    commit(&store, "chat", &[], ChatChange { refused: vec![ids[0], ids[3]], ..ChatChange::default() }).await;
    assert_eq!(window(&store, "ann", "chat", 2).await, ["c", "d", "e"]);
    commit(&store, "chat", &[], ChatChange { accepted: vec![ids[3]], ..ChatChange::default() }).await;
    assert_eq!(window(&store, "ann", "chat", 2).await, ["d", "e"]);
}

async fn a_commit_of_nothing_moves_nothing(place: &Place) {
    let store = place.open().await;
    commit(&store, "chat", &["a", "b"], ChatChange::default()).await;
    commit(&store, "chat", &[], at(Attachment::After(0))).await;
    assert_eq!(window(&store, "ann", "chat", 9).await, ["a", "b"]);
}
