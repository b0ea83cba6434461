//! Sends a request and reads its response, with a connection pool and an idle timeout.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use bytes::Bytes;
use futures::FutureExt;
use reqwest::{Response, redirect};
use tokio::time::timeout;
use yao_types::{Completion, Connector, Error, Protocol, Result};

use crate::decoder::{Decoder, MAX_DOCUMENT};
use crate::endpoint::Endpoint;
use crate::failure::Failure;
use crate::retry::Attempts;
use crate::{ChatRequest, Listener, openai, request_body};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// How long to wait for what follows a finished reply: the usage, and the end of the response.
const TRAILER_TIMEOUT: Duration = Duration::from_secs(5);
const MAX_ERROR_BODY: usize = 64 << 10;
const MAX_REDIRECTS: usize = 3;
const EMBEDDING_BATCH: usize = 128;

/// Clones share their connections.
#[derive(Clone)]
pub struct Client {
    plain: reqwest::Client,
    /// Made on first use, because loading the system's certificates would slow every start.
    secure: Arc<OnceLock<Result<reqwest::Client>>>,
}

impl Client {
    pub fn new() -> Result<Self> {
        Ok(Self { plain: build(reqwest::Client::builder().tls_certs_only([]))?, secure: Arc::default() })
    }

    /// Calls the model and gives its whole reply. Dropping the future hangs up on the provider.
    pub async fn chat(
        &self,
        connector: &Connector,
        request: &ChatRequest<'_>,
        listener: &mut dyn Listener,
    ) -> Result<Completion> {
        let endpoint = Endpoint::chat(connector)?;
        let http = self.http(&endpoint)?;
        let body = Bytes::from(request_body(connector, request)?);
        let mut attempts = Attempts::new(connector);
        loop {
            let failure = match Box::pin(send(http, &endpoint, body.clone(), connector.idle_timeout)).await {
                Ok(response) => {
                    let decoder = Decoder::new(connector, request.tools, listener);
                    match read_reply(response, decoder, connector.idle_timeout).await {
                        Ok(completion) => return Ok(completion),
                        Err(failure) => failure,
                    }
                }
                Err(failure) => failure,
            };
            attempts.wait_after(failure).await?;
        }
    }

    /// One vector for each text, in order.
    pub async fn embed(&self, connector: &Connector, texts: &[String]) -> Result<Vec<Vec<f32>>> {
        if connector.protocol == Protocol::Anthropic {
            let id = &connector.id;
            return Err(Error::config(format!("connector {id:?} cannot embed: use one of type \"openai\"")));
        }
        let endpoint = Endpoint::embeddings(connector)?;
        let mut vectors = Vec::with_capacity(texts.len());
        for batch in texts.chunks(EMBEDDING_BATCH) {
            vectors.extend(self.embed_batch(connector, &endpoint, batch).await?);
        }
        Ok(vectors)
    }

    async fn embed_batch(&self, connector: &Connector, endpoint: &Endpoint, texts: &[String]) -> Result<Vec<Vec<f32>>> {
        let http = self.http(endpoint)?;
        let body = Bytes::from(openai::embeddings::request_body(connector, texts));
        let attempt = || async {
            let response = send(http, endpoint, body.clone(), connector.idle_timeout).await?;
            let document = read_whole(response, MAX_DOCUMENT, connector.idle_timeout).await?;
            openai::embeddings::vectors(&String::from_utf8_lossy(&document), texts.len())
        };
        let mut attempts = Attempts::new(connector);
        loop {
            match attempt().await {
                Ok(vectors) => return Ok(vectors),
                Err(failure) => attempts.wait_after(failure).await?,
            }
        }
    }

    fn http(&self, endpoint: &Endpoint) -> Result<&reqwest::Client> {
        match endpoint.url.scheme() {
            "https" => self.secure.get_or_init(|| build(reqwest::Client::builder())).as_ref().map_err(Error::clone),
            _ => Ok(&self.plain),
        }
    }
}

fn build(builder: reqwest::ClientBuilder) -> Result<reqwest::Client> {
    // A redirect to another origin would carry the key there.
    let same_origin = redirect::Policy::custom(|attempt| match attempt.previous() {
        [first, rest @ ..] if rest.len() < MAX_REDIRECTS && first.origin() == attempt.url().origin() => {
            attempt.follow()
        }
        _ => attempt.stop(),
    });
    builder
        .user_agent(concat!("yao-agent/", env!("CARGO_PKG_VERSION")))
        .connect_timeout(CONNECT_TIMEOUT)
        .redirect(same_origin)
        .build()
        .map_err(|error| Error::internal(format!("cannot set up HTTP: {}", crate::failure::root_cause(&error))))
}

/// Gives a response whose status is a success.
async fn send(http: &reqwest::Client, endpoint: &Endpoint, body: Bytes, idle: Duration) -> Result<Response, Failure> {
    let mut request = reqwest::Request::new(reqwest::Method::POST, endpoint.url.clone());
    *request.headers_mut() = endpoint.headers.clone();
    *request.body_mut() = Some(body.into());
    let response = timeout(idle, http.execute(request))
        .await
        .map_err(|_| Failure::silence(idle))?
        .map_err(|error| Failure::unreachable(&endpoint.url, &error))?;
    if response.status().is_success() {
        return Ok(response);
    }
    let (status, headers) = (response.status(), response.headers().clone());
    let body = read_whole(response, MAX_ERROR_BODY, idle.min(TRAILER_TIMEOUT)).await.unwrap_or_default();
    Err(Failure::status(status, &headers, &String::from_utf8_lossy(&body)))
}

async fn read_reply(mut response: Response, mut decoder: Decoder<'_>, idle: Duration) -> Result<Completion, Failure> {
    // They share the buffer of the first read, and would keep it for as long as the stream lasts.
    drop(std::mem::take(response.headers_mut()));
    while !decoder.has_ended() {
        let patience = if decoder.has_finish_reason() { idle.min(TRAILER_TIMEOUT) } else { idle };
        match read(&mut response, patience).await {
            Ok(Some(bytes)) => decoder.feed(&bytes)?,
            Ok(None) => return decoder.finish(),
            Err(failure) => return decoder.interrupted(failure),
        }
        if let Some(pause) = decoder.pause() {
            pause.await;
        }
    }
    // Only a response that is read to its end gives its connection back. The reply need not wait for that.
    if !matches!(response.chunk().now_or_never(), Some(Ok(None))) {
        tokio::spawn(timeout(TRAILER_TIMEOUT, async move { while let Ok(Some(_)) = response.chunk().await {} }));
    }
    decoder.finish()
}

async fn read_whole(mut response: Response, limit: usize, idle: Duration) -> Result<Vec<u8>, Failure> {
    let mut body = Vec::new();
    while let Some(bytes) = read(&mut response, idle).await? {
        body.extend_from_slice(&bytes);
        if body.len() > limit {
            return Err(Failure::too_large());
        }
    }
    Ok(body)
}

async fn read(response: &mut Response, idle: Duration) -> Result<Option<Bytes>, Failure> {
    timeout(idle, response.chunk()).await.map_err(|_| Failure::silence(idle))?.map_err(|error| Failure::broken(&error))
}
