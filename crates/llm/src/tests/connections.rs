//! HTTP itself: framing, redirects and reuse.

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpListener;
use yao_types::Protocol::Openai;

use super::provider::{Provider, Response, ok, status, unfinished};
use super::transport::{ask_with, outcome};
use super::*;
use crate::Client;

/// The ways to mark where a body ends, on a connection that stays open.
fn framings(body: &str) -> [String; 4] {
    let (length, (start, end)) = (body.len(), body.split_at(7));
    [
        format!("HTTP/1.1 200 OK\r\nContent-Length: {length}\r\n\r\n{body}"),
        format!("{}{:X};a=b\r\n{end}\r\n0\r\n\r\n", unfinished(start), end.len()),
        unfinished(body) + "0\r\nx-trailer: 1\r\n\r\n",
        format!("HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 103 Early Hints\r\n\r\n{}0\r\n\r\n", unfinished(body)),
    ]
}

#[tokio::test]
async fn every_framing_is_read_whole_or_a_byte_at_a_time() {
    // Without `[DONE]`, only the framing says that the reply is over.
    let body = say("thé") + &finish("stop");
    let kept = framings(&body).into_iter().flat_map(|wire| [Response::Keep(wire.clone()), Response::Drip(wire)]);
    let closed = ["1.0", "1.1"].map(|version| Response::Close(format!("HTTP/{version} 200 OK\r\n\r\n{body}")));
    for response in kept.chain(closed) {
        assert_eq!(outcome([response]).await, (Ok("thé".into()), 1));
    }
}

#[tokio::test]
async fn a_fault_after_a_whole_reply_loses_nothing() {
    let whole = unfinished(&answer("whole"));
    let unterminated = whole.strip_suffix("\r\n").unwrap();
    for wire in [format!("{whole}no size\r\n"), format!("{unterminated}0\r\n\r\n")] {
        assert_eq!(outcome([Response::Keep(wire)]).await, (Ok("whole".into()), 1));
    }
}

#[tokio::test]
async fn a_reply_of_many_reads_arrives_whole() {
    let text = "tea ".repeat(300_000);
    for wire in framings(&answer(&text)) {
        assert_eq!(outcome([Response::Keep(wire)]).await, (Ok(text.clone()), 1));
    }
}

#[tokio::test]
async fn what_is_not_http_is_a_failed_try() {
    let endless_header = format!("HTTP/1.1 200 OK\r\nx: {}", "y".repeat(1 << 20));
    let failures = [
        Response::Keep("SSH-2.0-OpenSSH\r\n".into()),
        Response::Keep(endless_header),
        Response::Keep(unfinished(": ping\n\n") + "no size\r\n"),
        Response::Keep(unfinished(": ping\n\n") + "1\nx\n"),
        Response::Close("HTTP/1.1 200 OK\r\ncontent-length: 99\r\n\r\n: ping".into()),
    ];
    for result in futures::future::join_all(failures.map(|failure| outcome([failure, ok(&answer("again"))]))).await {
        assert_eq!(result, (Ok("again".into()), 2));
    }
}

#[tokio::test]
async fn a_connection_is_reused_after_any_framing() {
    let client = Client::default();
    let script = framings(&(say("ok") + &finish("stop"))).map(Response::Keep);
    let provider = Provider::start(script.iter().cycle().take(20).cloned()).await;
    for _ in 0..20 {
        ask_with(&client, &provider.connector(Openai), &mut ()).await.unwrap();
    }
    assert!(provider.received().iter().all(|request| request.connection < 5));
}

#[tokio::test]
async fn a_refusal_is_heard_though_the_server_never_reads_the_prompt() {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let connector = Connector { base_url: format!("http://{}", listener.local_addr().unwrap()), ..connector(Openai) };
    let refuse = async {
        let (mut socket, _) = listener.accept().await.unwrap();
        socket.read_exact(&mut [0; 4]).await.unwrap();
        socket.write_all(b"HTTP/1.1 413 X\r\ncontent-length: 8\r\n\r\ntoo long").await.unwrap();
        socket
    };
    let (client, mut listener) = (Client::default(), ());
    let messages = [Message::user("x".repeat(16 << 20))];
    let sampling = Sampling::default();
    let request = ChatRequest::new(&messages, &[], &sampling);
    let (result, _socket) = tokio::join!(client.chat(&connector, &request, &mut listener), refuse);
    assert!(result.unwrap_err().message.ends_with("too long"));
}

#[tokio::test]
async fn a_redirect_within_the_origin_is_followed_as_its_status_says() {
    for (code, method, has_body) in [(307, "POST", true), (308, "POST", true), (303, "GET", false)] {
        let client = Client::default();
        let provider = Provider::start([status(code, &["location: /moved?a=1"], ""), ok(&answer("here"))]).await;
        assert_eq!(ask_with(&client, &provider.connector(Openai), &mut ()).await.unwrap().content, "here");
        let second = &provider.received()[1];
        assert_eq!((&*second.method, &*second.path, second.body.is_object()), (method, "/moved?a=1", has_body));
        assert_eq!(second.headers["authorization"], format!("Bearer {KEY}"));
    }
}

#[tokio::test]
async fn a_redirect_elsewhere_or_in_a_circle_is_not_followed() {
    let other = Provider::start([]).await;
    let (result, _) = outcome([status(307, &[&format!("location: {}", other.url)], "")]).await;
    assert!(result.unwrap_err().message.contains("update options.host"));
    assert!(other.received().is_empty());

    let (result, requests) = outcome(vec![status(307, &["location: /again"], ""); 4]).await;
    assert!(result.unwrap_err().message.contains("update options.host"));
    assert_eq!(requests, 4);
}
