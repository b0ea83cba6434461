//! Reads as much of a chat as its next request needs.

use yao_journal::{Continuation, Held, Window};
use yao_store::{PastRows, Store};
use yao_types::{Error, HistoryOwner, Result, Role};

use crate::request::Request;
use crate::request_state::Chat;
use crate::rules::incoming;
use crate::run::Run;

pub async fn load(store: &Store, run: &Run, request: &Request) -> Result<Continuation> {
    let state = &run.request;
    let redacted = |mut past: PastRows| {
        incoming::rows(&run.redaction, &mut past.rows);
        if let Some(times) = past.times {
            state.chat_times.get_or_init(|| times);
        }
        past
    };
    let (owner, chat_id, input) = (&state.identity.user_id, &state.chat_id, &request.messages);
    let window = state.app.settings.store.max_size.map_or(Window::InSteps, Window::Exactly);
    if let Some(played) = state.recorder.as_ref().and_then(|recorder| recorder.played_history()) {
        return Ok(played.clone().into());
    }
    // A question that is not the input's last message is compared with all that the chat has refused.
    let repeats_questions = input.iter().rev().skip(1).any(|message| message.role == Role::User);
    let branch_to = |row: i64, every_branch: bool| async move {
        if repeats_questions {
            store.branches(owner, chat_id).await
        } else {
            store.branch_to(owner, chat_id, row, window.reach(), every_branch).await
        }
    };
    if let Some(row) = request.after_row {
        let mut past = store.window(owner, chat_id, window.reach()).await?;
        if past.end != row || past.rows.last().is_some_and(|last| last.id > row) {
            past = branch_to(row, request.is_regenerate).await?;
        }
        let past = redacted(past);
        let again = request.is_regenerate.then(|| Continuation::asked_again(held(&past, window), row, input)).flatten();
        return Ok(again.unwrap_or_else(|| Continuation::following(held(&past, window), row, input)));
    }
    match (state.chat, request.replace_from, request.history_owner) {
        (Chat::Stateless | Chat::New, None, _) => Ok(Continuation::default()),
        (Chat::Stateless | Chat::New, Some(_), _) => Err(Error::not_found("`replace_from`: the request names no chat")),
        (Chat::Skipped, None, _) => store.window(owner, chat_id, 0).await.map(|_| Continuation::default()),
        (Chat::Skipped, Some(_), _) => Err(Error::bad_request("`replace_from` cannot go with `skip.history`")),
        (Chat::Named | Chat::ReadOnly, Some(id), _) => {
            Continuation::replacing(held(&redacted(branch_to(id, true).await?), window), id, input)
        }
        (Chat::Named | Chat::ReadOnly, None, HistoryOwner::Client) => Ok(Continuation::of_client(
            &redacted(store.branches(owner, chat_id).await?).rows,
            input,
            request.is_streamed,
        )),
        (Chat::Named | Chat::ReadOnly, None, HistoryOwner::Server) => {
            let at_end = Continuation::at_end(
                held(&redacted(store.window(owner, chat_id, window.reach()).await?), window),
                input,
            );
            if !at_end.may_be_resent(input) {
                return Ok(at_end);
            }
            Ok(Continuation::resent(held(&redacted(store.branches(owner, chat_id).await?), window), input)
                .unwrap_or(at_end))
        }
    }
}

fn held(past: &PastRows, window: Window) -> Held<'_> {
    Held { rows: &past.rows, window, window_start: past.window_start }
}
