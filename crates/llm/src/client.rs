//! Sends a request and reads its response, with retries and an idle timeout.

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
use crate::openai::embeddings::Embeddings;
use crate::retry::Attempts;
use crate::transport::{self, Pools};
use crate::wire::MAX_DOCUMENT;
use crate::{anthropic, openai};

/// How long to wait for what follows a finished reply: the usage, and the end of the response.
const TRAILER_TIMEOUT: Duration = Duration::from_secs(5);
const MAX_ERROR_BODY: usize = 64 << 10;
const EMBEDDING_BATCH: usize = 128;

#[derive(Default)]
pub struct Client {
    pools: Pools,
    endpoints: Endpoints,
}

impl Client {
    /// Calls the model and gives its whole reply. Dropping the future hangs up on the provider.
    pub async fn chat(
        &self,
        connector: &Connector,
        request: &ChatRequest<'_>,
        listener: &mut dyn Listener,
    ) -> Result<Completion> {
        let endpoint = self.endpoints.chat(connector)?;
        let pool = self.pools.for_endpoint(&endpoint)?;
        let mut attempts = Attempts::new(connector);
        loop {
            // Written for each try, so that an open stream does not hold a second copy of its prompt.
            let json = || request_body(connector, request);
            let failure = match Box::pin(send(pool, &endpoint, json()?, || json().ok(), connector.idle_timeout)).await {
                Ok(body) => {
                    let decoder = Decoder::new(connector, request.tools, listener);
                    match read_reply(body, decoder, connector.idle_timeout).await {
                        Ok(completion) => return Ok(completion),
                        Err(failure) => failure,
                    }
                }
                Err(failure) => failure,
            };
            attempts.wait_after(failure).await?;
        }
    }

    /// What has been changed in this connector's requests since its provider refused them, in a user's words.
    pub fn mends(&self, _connector: &Connector) -> Vec<String> {
        Vec::new()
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

/// The JSON that [`Client::chat`] sends. It never holds the key.
pub fn request_body(connector: &Connector, request: &ChatRequest<'_>) -> Result<Vec<u8>> {
    let tools = if connector.capabilities.tool_calls && request.may_call_tools { request.tools } else { &[] };
    let request = ChatRequest { tools, ..*request };
    match connector.protocol {
        Protocol::Openai => openai::request_body(connector, &request),
        Protocol::Anthropic => anthropic::request_body(connector, &request),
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
