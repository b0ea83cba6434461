//! Sends a request and reads its response, with mends, retries and an idle timeout.

use std::pin::pin;
use std::time::Duration;

use bytes::Bytes;
use futures::{FutureExt, TryStreamExt};
use http::response::Parts;
use http_body_util::BodyExt;
use reqwest::Body;
use tokio::time::{Instant, sleep, timeout};
use yao_types::{ChatRequest, Completion, Connector, Error, Listener, Protocol, Result};

use crate::decoder::Decoder;
use crate::endpoint::{Endpoint, Endpoints};
use crate::failure::Failure;
use crate::mend::memory::Memory;
use crate::mend::{Mend, Mends};
use crate::openai::embeddings::Embeddings;
use crate::retry::Attempts;
use crate::route::Route;
use crate::transport::{self, Pools};
use crate::wire::MAX_DOCUMENT;
use crate::{body, openai, responses};

/// How long to wait for what follows a finished reply: the usage, and the end of the response.
const TRAILER_TIMEOUT: Duration = Duration::from_secs(5);
const MAX_ERROR_BODY: usize = 64 << 10;
/// Gemini takes no more.
const EMBEDDING_BATCH: usize = 100;

#[derive(Default)]
pub struct Client {
    pools: Pools,
    endpoints: Endpoints,
    memory: Memory,
}

impl Client {
    /// Calls the model and gives its whole reply. Dropping the future hangs up on the provider.
    pub async fn chat(
        &self,
        connector: &Connector,
        request: &ChatRequest<'_>,
        listener: &mut dyn Listener,
    ) -> Result<Completion> {
        let (mut attempts, mut mends) = (Attempts::new(connector), self.memory.recall(connector));
        let mut tried = Vec::new();
        loop {
            let route = mends.route(connector);
            if route == Route::Responses {
                self.warn_of_lacking_params(connector, request, &mends);
            }
            let endpoint = self.endpoints.chat(connector, route)?;
            let pool = self.pools.for_endpoint(&endpoint)?;
            // Written for each try, so that an open stream does not hold a second copy of its prompt.
            let json = || body::mended(connector, request, &mends);
            let failure = match Box::pin(send(pool, &endpoint, json()?, || json().ok(), connector.idle_timeout)).await {
                Ok(body) => {
                    let decoder = Decoder::new(route, connector, request.tools, listener);
                    match read_reply(body, decoder, connector.idle_timeout).await {
                        Ok(completion) => return Ok(self.conclude(connector, &mends, &tried, completion)),
                        Err(failure) => failure,
                    }
                }
                Err(failure) => failure,
            };
            // Judged by this request's own mends, since one that ran beside it may have learned the cure already.
            match failure.complaint.as_ref().and_then(|complaint| body::cure(complaint, connector, request, &mends)) {
                Some(mend) => {
                    tracing::debug!("connector {:?}: trying again, and {mend}", connector.id);
                    mends = mends.with(mend.clone());
                    tried.push(mend);
                }
                None => attempts.wait_after(failure).await?,
            }
        }
    }

    /// What has been changed in this connector's requests since its provider refused them, in a user's words.
    pub fn mends(&self, connector: &Connector) -> Vec<String> {
        self.memory.recall(connector).list.iter().map(Mend::to_string).collect()
    }

    /// For a reload, after which a connector's name may stand for another model.
    pub fn forget_mends(&self) {
        self.memory.clear();
    }

    fn warn_of_lacking_params(&self, connector: &Connector, request: &ChatRequest<'_>, mends: &Mends) {
        let notes = responses::params_it_lacks(connector, request).into_iter().map(Mend::NotInResponses);
        notes.filter(|note| !mends.has(note)).for_each(|note| self.memory.learn(connector, &note));
    }

    /// Keeps the mends that were `tried`, and what the server calls its reasoning. Only a tool loop needs the blocks.
    fn conclude(&self, connector: &Connector, mends: &Mends, tried: &[Mend], mut completion: Completion) -> Completion {
        // Only now, since an error may just have quoted a client's words, and then no mend cures it.
        for mend in tried.iter().filter(|mend| **mend != Mend::DropSignedReasoning) {
            self.memory.learn(connector, mend);
        }
        let is_short = completion.reasoning_blocks.iter().any(|block| block["type"] == openai::REASONING_FIELD);
        if completion.reasoning_content.is_some() && is_short != mends.short_reasoning_field {
            self.memory.note_reasoning_field(connector, is_short);
        }
        if completion.tool_calls.is_empty() {
            completion.reasoning_blocks.clear();
        }
        completion
    }

    /// Sends the texts in batches, and sums their usage.
    pub async fn embed(&self, connector: &Connector, texts: &[String]) -> Result<Embeddings> {
        if connector.protocol == Protocol::Anthropic {
            let id = &connector.id;
            return Err(Error::config(format!("connector {id:?} cannot embed: use one of type \"openai\"")));
        }
        let endpoint = Endpoint::embeddings(connector)?;
        let mut all = Embeddings::default();
        for batch in texts.chunks(EMBEDDING_BATCH) {
            all.append(self.embed_batch(connector, &endpoint, batch).await?);
        }
        Ok(all)
    }

    async fn embed_batch(&self, connector: &Connector, endpoint: &Endpoint, texts: &[String]) -> Result<Embeddings> {
        let pool = self.pools.for_endpoint(endpoint)?;
        let attempt = || async {
            let json = || Vec::from(openai::embeddings::request_body(connector, texts));
            let body = send(pool, endpoint, json(), || Some(json()), connector.idle_timeout).await?;
            let document = read_whole(body, MAX_DOCUMENT, connector.idle_timeout).await?;
            openai::embeddings::read(&String::from_utf8_lossy(&document), texts.len())
        };
        let mut attempts = Attempts::new(connector);
        loop {
            match attempt().await {
                Ok(batch) => return Ok(batch),
                Err(failure) => attempts.wait_after(failure).await?,
            }
        }
    }
}

/// Gives the body of a response whose status is a success.
async fn send(
    pool: &reqwest::Client,
    endpoint: &Endpoint,
    json: Vec<u8>,
    again: impl Fn() -> Option<Vec<u8>>,
    idle: Duration,
) -> Result<Body, Failure> {
    let response =
        timeout(idle, transport::post(pool, endpoint, json, again)).await.map_err(|_| Failure::silence(idle))??;
    // An open stream keeps only the body.
    let (Parts { status, headers, .. }, body) = http::Response::from(response).into_parts();
    if status.is_success() {
        return Ok(body);
    }
    let text = read_whole(body, MAX_ERROR_BODY, idle.min(TRAILER_TIMEOUT)).await.unwrap_or_default();
    Err(Failure::status(status, &headers, &String::from_utf8_lossy(&text)))
}

async fn read_reply(mut body: Body, mut decoder: Decoder<'_>, idle: Duration) -> Result<Completion, Failure> {
    // One timer that is put off costs far less than a new one for each token.
    let mut silence = pin!(sleep(idle));
    while !decoder.has_ended() {
        let allowed = if decoder.has_finish_reason() { idle.min(TRAILER_TIMEOUT) } else { idle };
        let read = tokio::select! {
            biased;
            read = next_bytes(&mut body) => read,
            () = async {
                if let Some(deadline) = Instant::now().checked_add(allowed) {
                    silence.as_mut().reset(deadline);
                }
                silence.as_mut().await;
            } => Err(Failure::silence(allowed)),
        };
        match read {
            Ok(Some(bytes)) => decoder.feed(&bytes)?,
            Ok(None) => return decoder.finish(),
            Err(failure) => return decoder.interrupted(failure),
        }
        if let Some(pause) = decoder.pause() {
            pause.await;
        }
    }
    // Only a response that is read to its end gives its connection back. The reply need not wait for that.
    if !matches!(next_bytes(&mut body).now_or_never(), Some(Ok(None))) {
        tokio::spawn(timeout(TRAILER_TIMEOUT, async move { while let Ok(Some(_)) = next_bytes(&mut body).await {} }));
    }
    decoder.finish()
}

async fn read_whole(mut body: Body, limit: usize, idle: Duration) -> Result<Vec<u8>, Failure> {
    let mut whole = Vec::new();
    while let Some(bytes) = timeout(idle, next_bytes(&mut body)).await.map_err(|_| Failure::silence(idle))?? {
        whole.extend_from_slice(&bytes);
        if whole.len() > limit {
            return Err(Failure::too_large());
        }
    }
    Ok(whole)
}

/// The bytes that have arrived, or `None` at the end.
async fn next_bytes(body: &mut Body) -> Result<Option<Bytes>, Failure> {
    body.into_data_stream().try_next().await.map_err(|error| Failure::broken(&error))
}
