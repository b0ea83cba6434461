//! A server that is reached over streamable HTTP.
//!
//! The SDK runs the sessions. The POST is sent from here, because the SDK's client gives no access to the JSON text,
//! in which long numbers and half emojis need work.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use futures::stream::BoxStream;
use futures::{StreamExt, TryStreamExt};
use http::header::{ACCEPT, CONTENT_TYPE};
use http::{HeaderName, HeaderValue, StatusCode};
use reqwest::Response;
use rmcp::model::{ClientJsonRpcMessage, ErrorData, RequestId, ServerJsonRpcMessage};
use rmcp::transport::StreamableHttpClientTransport;
use rmcp::transport::common::client_side_sse::FixedInterval;
use rmcp::transport::common::http_header::{EVENT_STREAM_MIME_TYPE, HEADER_SESSION_ID, JSON_MIME_TYPE};
use rmcp::transport::streamable_http_client::{
    SseError, StreamableHttpClient, StreamableHttpClientTransportConfig, StreamableHttpError,
    StreamableHttpPostResponse as Posted,
};
use serde_json::json;
use sse_stream::{Sse, SseStream};
use yao_types::json::well_formed;
use yao_types::{Error, Result, Secret, long_numbers};

use crate::body::{MAX_BYTES, too_large};
use crate::client::{ServiceClient, parse_url, read_body};

const MAX_CONCURRENT_POSTS: usize = 1024;
const RESUME_AFTER: Duration = Duration::from_millis(250);

type Failure = StreamableHttpError<reqwest::Error>;
type Headers = HashMap<HeaderName, HeaderValue>;
type Events = BoxStream<'static, Result<Sse, SseError>>;

pub(super) async fn transport(
    clients: &ServiceClient,
    url: &str,
    headers: &BTreeMap<String, Secret>,
) -> Result<StreamableHttpClientTransport<Client>> {
    let mut config = StreamableHttpClientTransportConfig::with_uri(url).max_concurrent_requests(MAX_CONCURRENT_POSTS);
    // By default a broken stream is retried for ever, and a call to a dead server would wait for its timeout.
    let mut resuming = FixedInterval::default();
    (resuming.max_times, resuming.duration) = (Some(2), RESUME_AFTER);
    config.retry_config = Arc::new(resuming);
    for (name, value) in headers {
        let header = HeaderName::try_from(name).ok().zip(HeaderValue::from_str(value.expose()).ok());
        let (name, mut value) = header.ok_or_else(|| Error::config(format!("the header {name} cannot be sent")))?;
        value.set_sensitive(true);
        config.custom_headers.insert(name, value);
    }
    let client = Client(clients.for_url(&parse_url(url)?).await?.clone());
    Ok(StreamableHttpClientTransport::with_client(client, config))
}

/// The SDK's own token is never set, as it would put "Bearer" in front.
#[derive(Clone)]
pub(super) struct Client(reqwest::Client);

impl StreamableHttpClient for Client {
    type Error = reqwest::Error;

    async fn post_message(
        &self,
        uri: Arc<str>,
        message: ClientJsonRpcMessage,
        session: Option<Arc<str>>,
        _token: Option<String>,
        headers: Headers,
    ) -> Result<Posted, Failure> {
        let body = long_numbers::unmark(&serde_json::to_string(&message)?).into_owned();
        let mut request = self.0.post(&*uri).headers(headers.into_iter().collect()).body(body);
        request = request.header(ACCEPT, format!("{EVENT_STREAM_MIME_TYPE}, {JSON_MIME_TYPE}"));
        if let Some(session) = &session {
            request = request.header(HEADER_SESSION_ID, &**session);
        }
        let response =
            request.header(CONTENT_TYPE, JSON_MIME_TYPE).send().await.map_err(reqwest::Error::without_url)?;
        match response.status() {
            StatusCode::ACCEPTED | StatusCode::NO_CONTENT => Ok(Posted::Accepted),
            StatusCode::NOT_FOUND if session.is_some() => Err(Failure::SessionExpired),
            _ => read_answer(message, response).await,
        }
    }

    async fn get_stream(
        &self,
        uri: Arc<str>,
        session: Option<Arc<str>>,
        last_event: Option<String>,
        token: Option<String>,
        headers: Headers,
    ) -> Result<Events, Failure> {
        Ok(self.0.get_stream(uri, session, last_event, token, headers).await?.map_ok(well_formed_event).boxed())
    }

    async fn delete_session(
        &self,
        uri: Arc<str>,
        session: Arc<str>,
        token: Option<String>,
        headers: Headers,
    ) -> Result<(), Failure> {
        self.0.delete_session(uri, session, token, headers).await
    }
}

async fn read_answer(sent: ClientJsonRpcMessage, response: Response) -> Result<Posted, Failure> {
    let header = |name: &str| response.headers().get(name).and_then(|value| value.to_str().ok());
    let (status, session) = (response.status(), header(HEADER_SESSION_ID).map(String::from));
    let is_stream = header("content-type").is_some_and(|kind| kind.to_lowercase().starts_with(EVENT_STREAM_MIME_TYPE));
    let id = if let ClientJsonRpcMessage::Request(request) = sent { Some(request.id) } else { None };
    if status.is_success() && id.is_none() {
        return Ok(Posted::Accepted);
    }
    if status.is_success() && is_stream {
        return Ok(Posted::Sse(events(response, id), session));
    }

    let unexpected = |what: &str| Failure::UnexpectedServerResponse(format!("HTTP {status}: {what}").into());
    let body = read_body(response).await.map_err(|error| unexpected(&error.message))?;
    let body = String::from_utf8_lossy(&body);
    let status_says_more = matches!(status.as_u16(), 401 | 403 | 429);
    match serde_json::from_str(&well_formed(&body)) {
        // A refusal that comes before the request is read does not have its id.
        Ok(ServerJsonRpcMessage::Error(refusal)) if !status_says_more => {
            Ok(Posted::Json(ServerJsonRpcMessage::error(refusal.error, id), session))
        }
        Ok(message) if status.is_success() => Ok(Posted::Json(message, session)),
        _ => Err(unexpected(&body)),
    }
}

/// The stream that answers the request `id`.
fn events(response: Response, id: Option<RequestId>) -> Events {
    let since_event = Arc::new(AtomicUsize::new(0));
    let counted = since_event.clone();
    let bytes = response.bytes_stream().map(move |chunk| {
        let chunk = chunk.map_err(|error| std::io::Error::other(error.without_url()))?;
        let is_within_limit = counted.fetch_add(chunk.len(), Ordering::Relaxed) + chunk.len() <= MAX_BYTES;
        if is_within_limit { Ok(chunk) } else { Err(std::io::Error::from(std::io::ErrorKind::FileTooLarge)) }
    });
    let events = SseStream::from_bytes_stream(bytes).map(move |event| {
        if since_event.swap(0, Ordering::Relaxed) <= MAX_BYTES {
            return event.map(well_formed_event);
        }
        // As the request's own error, since the SDK would try to resume a stream that failed.
        let error = ErrorData::internal_error(too_large("the answer").message, None);
        Ok(Sse::default().data(json!(ServerJsonRpcMessage::error(error, id.clone())).to_string()))
    });
    events.boxed()
}

fn well_formed_event(mut event: Sse) -> Sse {
    event.data = event.data.map(|json| well_formed(&json).into_owned());
    event
}
