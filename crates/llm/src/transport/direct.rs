//! Plain HTTP/1.1, on the caller's own task. `ureq_proto` knows the protocol, and this moves its bytes.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use bytes::{Buf, Bytes};
use futures::future::{Either, select};
use http::header::CONTENT_LENGTH;
use http::{Method, Request};
use hyper_util::client::legacy::connect::HttpConnector;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tower::ServiceExt;
use ureq_proto::client::state::RecvResponse;
use ureq_proto::client::{Call, RecvResponseResult, SendRequestResult};

use super::idle::Idle;
use super::incoming::{Incoming, read_more};
use super::{Body, CONNECT_TIMEOUT, Cause, Response};
use crate::endpoint::Endpoint;

/// Probes find a peer that has vanished, and keep firewalls from forgetting a connection.
const KEEPALIVE: Duration = Duration::from_secs(15);

const OUT_OF_ORDER: &str = "the HTTP exchange is out of order";

pub struct Client {
    connector: HttpConnector,
    idle: Arc<Idle>,
}

impl Client {
    pub fn new() -> Self {
        let mut connector = HttpConnector::new();
        connector.set_nodelay(true);
        connector.set_connect_timeout(Some(CONNECT_TIMEOUT));
        connector.set_keepalive(Some(KEEPALIVE));
        connector.set_keepalive_interval(Some(KEEPALIVE));
        connector.set_keepalive_retries(Some(3));
        #[cfg(target_os = "linux")]
        connector.set_tcp_user_timeout(Some(KEEPALIVE * 2));
        Self { connector, idle: Arc::default() }
    }

    pub async fn send(&self, method: Method, endpoint: &Endpoint, body: Bytes) -> Result<Response, Cause> {
        let origin = endpoint.uri.authority().ok_or("the address has no host")?;
        let mut stream = match self.idle.take(origin) {
            Some(stream) => stream,
            None => self.connector.clone().oneshot(endpoint.uri.clone()).await?.into_inner(),
        };
        let (head, mut call) = request_head(method, endpoint, body.len())?;
        let mut unread = Vec::new();
        let (head, all_sent) = exchange(&mut stream, head.as_slice().chain(body), &mut call, &mut unread).await?;

        let open = match call.proceed() {
            Some(RecvResponseResult::RecvBody(call)) => Some((call, stream)),
            _ => None,
        };
        let body = Incoming { open, unread, home: all_sent.then(|| (self.idle.clone(), origin.clone())) };
        let (head, ()) = head.into_parts();
        Ok(Response { status: head.status, headers: head.headers, body: Body::Direct(Box::new(body)) })
    }
}

/// The bytes before the body, and the call as it stands once they and the body have been sent.
fn request_head(method: Method, endpoint: &Endpoint, length: usize) -> Result<(Vec<u8>, Call<RecvResponse>), Cause> {
    let mut request = Request::builder().method(method).uri(&endpoint.uri).body(())?;
    *request.headers_mut() = endpoint.headers.clone();
    if request.method() == Method::POST {
        request.headers_mut().insert(CONTENT_LENGTH, length.into());
    }
    let room: usize = request.headers().iter().map(|(name, value)| name.as_str().len() + value.len() + 4).sum();
    let mut head = vec![0; room + endpoint.url.as_str().len() + 32];
    let mut call = Call::new(request)?.proceed();
    let written = call.write(&mut head)?;
    head.truncate(written);
    let call = match call.proceed()? {
        Some(SendRequestResult::RecvResponse(call)) => call,
        Some(SendRequestResult::SendBody(mut call)) => {
            call.consume_direct_write(length)?;
            call.proceed().ok_or(OUT_OF_ORDER)?
        }
        Some(SendRequestResult::Await100(_)) | None => return Err(OUT_OF_ORDER.into()),
    };
    Ok((head, call))
}

/// Gives the response's head, and whether all of `request` was sent: a server may refuse one without reading it.
async fn exchange(
    stream: &mut TcpStream,
    request: impl Buf,
    call: &mut Call<RecvResponse>,
    unread: &mut Vec<u8>,
) -> Result<(http::Response<()>, bool), Cause> {
    let (mut reader, mut writer) = stream.split();
    let receiving = async {
        loop {
            let (used, head) = call.try_response(unread, false)?;
            unread.drain(..used);
            match head {
                Some(head) => return Ok::<_, Cause>(head),
                // It was an interim response, and the real one may be here too.
                None if used > 0 => {}
                None if read_more(&mut reader, unread).await? => {}
                None => return Err("the connection was closed before the response".into()),
            }
        }
    };
    // The request is freed as soon as it has gone out.
    let sending = async move {
        let mut request = request;
        writer.write_all_buf(&mut request).await
    };
    match select(pin!(sending), pin!(receiving)).await {
        Either::Left((sent, receiving)) => Ok((receiving.await?, sent.is_ok())),
        Either::Right((head, sending)) => {
            let head = head?;
            let all_sent = head.status().is_success() && sending.await.is_ok();
            Ok((head, all_sent))
        }
    }
}
