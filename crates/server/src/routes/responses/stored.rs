//! A response that is read from the store. It is a kept run as far as its first pause, or the rest after some
//! approvals.
//!
//! The first has the id `resp_<run>`, and a later one `resp_<run>_<its first event>`.

use std::collections::HashSet;

use axum::Json;
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use yao_engine::{Following, Head, Request};
use yao_store::Sought;
use yao_types::{Error, ErrorKind, Message, Object, Result, RunStatus};

use crate::auth::Caller;
use crate::error::{ApiError, ApiResult};
use crate::routes::kept_runs;
use crate::routes::start::id_headers;
use crate::state::Shared;
use crate::wire::kept::{self, Extent};
use crate::wire::responses::{Heading, ID_PREFIX, Streamed, Whole, input_items};

pub struct StoredResponse {
    pub run: Following,
    /// `None` for a run's first.
    later: Option<Later>,
}

/// What the store holds of a later response. Later releases must be able to read it.
#[derive(Serialize, Deserialize)]
struct Later {
    from_event: u64,
    approval_ids: Vec<String>,
    /// In place of the first response's.
    fields: Object,
}

impl StoredResponse {
    pub fn first(run: Following) -> Result<Self> {
        let is_stored = run.head.response.as_ref().is_some_and(|response| response.is_stored);
        if is_stored { Ok(Self { run, later: None }) } else { Err(missing(&[ID_PREFIX, &run.head.id].concat())) }
    }

    pub fn later(run: Following, from_event: u64, approval_ids: Vec<String>, fields: Object) -> Self {
        Self { run, later: Some(Later { from_event, approval_ids, fields }) }
    }

    pub async fn find(state: &Shared, caller: &Caller, id: &str) -> Result<Self> {
        let own = id.strip_prefix(ID_PREFIX).ok_or_else(|| missing(id))?;
        let run_id = own.split_once('_').map_or(own, |(run_id, _)| run_id);
        let mut run = kept_runs::find(state, caller, run_id).await;
        if run.as_ref().is_err_and(|error| error.kind == ErrorKind::NotFound) {
            state.engine.have_kept(caller.owner(), Sought::Run(run_id.into())).await?;
            run = kept_runs::find(state, caller, run_id).await;
        }
        let run = run.map_err(|error| if error.kind == ErrorKind::NotFound { missing(id) } else { error })?;
        if run_id == own {
            return Self::first(run);
        }
        let later = state.engine.store().later_response(id).await?.ok_or_else(|| missing(id))?;
        let later =
            yao_types::json::parse_own(&later).map_err(|_| Error::internal("the stored response cannot be read"))?;
        Ok(Self { run, later: Some(later) })
    }

    pub async fn save(&self, state: &Shared) -> Result<()> {
        state.engine.store().save_later_response(&self.id(), &self.run.head.id, json!(self.later).to_string()).await
    }

    /// A first response takes its run with it, and so the later ones.
    pub async fn delete(mut self, state: &Shared) -> Result<()> {
        if self.later.is_none() || self.object().await?["status"] == "in_progress" {
            self.run.cancel().await?;
        }
        if self.later.is_some() {
            return state.engine.store().delete_later_response(&self.id()).await;
        }
        // The chat must stay for a response that is still only in memory.
        let Head { identity, chat_id, .. } = &self.run.head;
        state.engine.have_kept(&identity.user_id, Sought::Chat(chat_id.clone())).await?;
        state.engine.store().delete_run(&self.run.head.id).await
    }

    /// Puts the request in this response's chat, right after it.
    pub async fn precede(&self, state: &Shared, request: &mut Request) -> Result<()> {
        let (head, is_later) = (&self.run.head, self.later.is_some());
        let refuse =
            |why: &str| Err(Error::bad_request(format!("`previous_response_id`: the response `{}` {why}", self.id())));
        if !self.run.has_replied() || (is_later && self.run.status() == RunStatus::InProgress) {
            return refuse("is still in progress");
        } else if !head.is_stored_chat {
            return refuse("is of a conversation that was not stored");
        } else if request.chat_id.as_ref().is_some_and(|named| *named != head.chat_id) {
            return refuse("is not of the chat that this request names");
        }
        let last = state.engine.store().last_row(&head.identity.user_id, &head.chat_id, &head.id, is_later).await?;
        let began_chat = head.response.as_ref().is_some_and(|response| !response.names_chat);
        request.after_row = last.or(head.after_row).or(began_chat.then_some(0));
        request.chat_id = Some(head.chat_id.clone());
        if let (Some(earlier), Some(own)) = (&head.response, &mut request.response) {
            let repeated: HashSet<_> = own.inherited.iter().map(Message::text).collect();
            let earlier =
                Vec::from_iter(earlier.inherited.iter().filter(|message| !repeated.contains(&message.text())).cloned());
            let at = usize::from(own.instructions.is_some());
            request.messages.splice(at..at, earlier.clone());
            own.inherited.splice(..0, earlier);
        }
        Ok(())
    }

    /// Oldest first.
    pub async fn input_items(&self, state: &Shared) -> Result<Vec<Value>> {
        let mut items = Vec::new();
        match &self.later {
            None => items.extend(self.run.input().await?.iter().flat_map(input_items::of_message)),
            Some(Later { approval_ids, .. }) => {
                for id in approval_ids {
                    let decided = state.engine.store().approval(id).await?.and_then(|stored| stored.decided);
                    items.extend(decided.map(|decided| input_items::of_decision(id, &decided)));
                }
            }
        }
        let id = self.id();
        for (at, item) in items.iter_mut().enumerate() {
            item["id"] = format!("in_{}_{at}", id.trim_start_matches(ID_PREFIX)).into();
        }
        Ok(items)
    }

    pub async fn object(&mut self) -> Result<Value> {
        let (mut whole, extent) = (Whole::new(self.heading()), self.extent());
        kept::read_stored(&mut self.run, &extent, |event| whole.read(event, &extent)).await?;
        Ok(whole.json())
    }

    pub async fn snapshot(mut self) -> Result<Response> {
        let object = self.object().await?;
        Ok(self.with_ids(Json(object)))
    }

    /// If this server stops first, it is still in progress.
    pub async fn once_over(mut self, with_stack: bool) -> ApiResult<Response> {
        let (mut whole, extent) = (Whole::new(self.heading()), self.extent());
        let end = kept::read_to_end(&mut self.run, &extent, |event| whole.read(event, &extent)).await?;
        Ok(match end.and_then(|end| end.error).filter(|error| error.kind != ErrorKind::Cancelled) {
            Some(error) => self.with_ids(ApiError::of_run(&error, true, with_stack)),
            None => self.with_ids(Json(whole.json())),
        })
    }

    /// Its events from the `sequence_number` `first` on.
    pub fn stream(self, first: u64) -> Response {
        let (ids, extent) = (id_headers(&self.run.head.id, &self.run.head.chat_id), self.extent());
        let writer = Streamed::from_number(self.heading(), first);
        (ids, kept::stream(self.run, extent, writer)).into_response()
    }

    fn with_ids(&self, body: impl IntoResponse) -> Response {
        (id_headers(&self.run.head.id, &self.run.head.chat_id), body).into_response()
    }

    fn id(&self) -> String {
        let run_id = &self.run.head.id;
        self.later.as_ref().map_or_else(|| [ID_PREFIX, run_id].concat(), |later| later_id(run_id, later.from_event))
    }

    fn extent(&self) -> Extent {
        let (from_event, approval_ids) =
            self.later.as_ref().map(|later| (later.from_event, later.approval_ids.clone())).unwrap_or_default();
        Extent::Reply { from_event, approval_ids }
    }

    fn heading(&self) -> Heading {
        let head = &self.run.head;
        let mut first = head.response.clone().unwrap_or_default();
        first.fields.extend(self.later.iter().flat_map(|later| later.fields.clone()));
        Heading {
            id: self.id(),
            model: head.model.clone(),
            chat_id: head.is_stored_chat.then(|| head.chat_id.clone()),
            instructions: first.instructions,
            fields: first.fields,
        }
    }
}

pub fn later_id(run_id: &str, from_event: u64) -> String {
    format!("{ID_PREFIX}{run_id}_{from_event}")
}

fn missing(id: &str) -> Error {
    Error::not_found(format!(
        "there is no response `{id}`; one is kept unless it had `store: false`, until it is deleted or \
         `store.keep_responses` has passed"
    ))
}
