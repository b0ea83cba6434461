//! A scripted provider on loopback. It writes raw bytes, so that it can misbehave.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex};

use serde_json::Value;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Notify;
use yao_types::{Connector, Protocol};

#[derive(Clone)]
pub enum Response {
    /// Writes this, and keeps the connection for another request.
    Keep(String),
    /// Writes this and hangs up.
    Close(String),
    /// Like `Keep`, a byte at a time.
    Drip(String),
}

pub fn status(code: u16, headers: &[&str], body: &str) -> Response {
    let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
    Response::Keep(format!("HTTP/1.1 {code} X\r\n{headers}content-length: {}\r\n\r\n{body}", body.len()))
}

pub fn ok(body: &str) -> Response {
    Response::Keep(unfinished(body) + "0\r\n\r\n")
}

/// The start of a chunked response.
pub fn unfinished(body: &str) -> String {
    format!("HTTP/1.1 200 OK\r\ntransfer-encoding: chunked\r\n\r\n{:x}\r\n{body}\r\n", body.len())
}

#[derive(Clone)]
pub struct Received {
    pub connection: usize,
    pub method: String,
    pub path: String,
    pub headers: HashMap<String, String>,
    pub body: Value,
}

pub struct Provider {
    pub url: String,
    pub hung_up: Notify,
    script: Mutex<VecDeque<Response>>,
    received: Mutex<Vec<Received>>,
}

impl Provider {
    pub async fn start(script: impl IntoIterator<Item = Response>) -> Arc<Self> {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let script = Mutex::new(script.into_iter().collect());
        let provider = Arc::new(Self { url, script, hung_up: Notify::new(), received: Mutex::default() });
        let shared = provider.clone();
        tokio::spawn(async move {
            for connection in 0.. {
                let (socket, _) = listener.accept().await.unwrap();
                socket.set_nodelay(true).unwrap();
                tokio::spawn(shared.clone().serve(BufReader::new(socket), connection));
            }
        });
        provider
    }

    pub fn connector(&self, protocol: Protocol) -> Connector {
        Connector { base_url: self.url.clone(), ..super::connector(protocol) }
    }

    pub fn received(&self) -> Vec<Received> {
        self.received.lock().unwrap().clone()
    }

    async fn serve(self: Arc<Self>, mut socket: BufReader<TcpStream>, connection: usize) {
        while let Some(request) = read_request(&mut socket, connection).await {
            self.received.lock().unwrap().push(request);
            let response = self.script.lock().unwrap().pop_front().expect("more requests than responses");
            let (Response::Keep(text) | Response::Close(text) | Response::Drip(text)) = &response;
            let at_once = if matches!(response, Response::Drip(_)) { 1 } else { usize::MAX };
            for bytes in text.as_bytes().chunks(at_once) {
                if socket.write_all(bytes).await.is_err() {
                    return;
                }
                tokio::task::yield_now().await;
            }
            if matches!(response, Response::Close(_)) {
                return;
            }
        }
        self.hung_up.notify_one();
    }
}

async fn read_request(socket: &mut BufReader<TcpStream>, connection: usize) -> Option<Received> {
    let mut lines = (&mut *socket).lines();
    let first = lines.next_line().await.ok()??;
    let mut words = first.split(' ').map(str::to_owned);
    let (method, path) = (words.next()?, words.next()?);
    let mut headers = HashMap::new();
    while let Some((name, value)) = lines.next_line().await.ok()??.split_once(": ") {
        headers.insert(name.to_owned(), value.to_owned());
    }
    let mut body = vec![0; headers.get("content-length").map_or(0, |length| length.parse().unwrap())];
    socket.read_exact(&mut body).await.ok()?;
    Some(Received { connection, method, path, headers, body: serde_json::from_slice(&body).unwrap_or_default() })
}
