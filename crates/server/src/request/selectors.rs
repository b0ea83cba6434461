//! Settings that a client may put in the query, a header or the body's `metadata`. The first one found wins.

use std::borrow::Cow;
use std::net::SocketAddr;

use axum::extract::ConnectInfo;
use axum::http::request::Parts;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use yao_engine::Request;
use yao_types::{Accept, Client, Message, Object, Result, RunOptions, Skip};

use super::payload::Payload;
use super::{checked_chat_id, refuse_parts};
use crate::auth::Caller;
use crate::body::{malformed, parse};
use crate::query::Query;

/// The host's own (`agent`, `agent_fork` and `internal`) are left out, so that a hook can trust them.
const CLAIMABLE_REFERERS: [&str; 7] = ["process", "mcp", "jssdk", "tool", "hook", "schedule", "script"];

/// A word in the user agent and the client type that it stands for, in the order they are tried.
const CLIENT_TYPES: [(&str, &str); 10] = [
    ("agent", "agent"),
    ("jssdk", "jssdk"),
    ("android", "android"),
    ("iphone", "ios"),
    ("ipad", "ios"),
    ("ipod", "ios"),
    ("windows", "windows"),
    ("mac os x", "macos"),
    ("macintosh", "macos"),
    ("linux", "linux"),
];

pub struct Selectors<'a> {
    head: &'a Parts,
    query: Query,
    body_metadata: Object,
}

impl<'a> Selectors<'a> {
    pub fn new(head: &'a Parts, body_metadata: Option<Object>) -> Self {
        Self { head, query: Query::of(&head.uri), body_metadata: body_metadata.unwrap_or_default() }
    }

    /// When the body has no messages, the query stands in for it.
    pub fn completing(mut self, payload: &mut Payload) -> Result<Self> {
        if payload.messages.is_empty()
            && let Some(messages) = self.query("messages")
        {
            payload.messages = parse(messages).map_err(|cause| malformed(format!("query `messages`: {cause}")))?;
            refuse_parts(&payload.messages, messages)?;
            payload.model = self.query("model").map(String::from);
            if let Some(metadata) = self.query_metadata() {
                self.body_metadata = metadata;
            }
        }
        if payload.messages.is_empty() {
            return Err(malformed("field `messages` must hold at least one message"));
        }
        Ok(self)
    }

    /// With all that any protocol's client may set this way.
    pub fn into_request(self, caller: Caller, assistant: String, messages: Vec<Message>) -> Result<Request> {
        Ok(Request {
            assistant,
            messages,
            identity: caller.identity,
            client: self.client(),
            chat_id: checked_chat_id(
                self.first("chat_id", "x-yao-chat").map(String::from).or(caller.chat_id),
                "chat_id",
            )?,
            history_owner: caller.history_owner,
            locale: self.locale(),
            theme: self.first("theme", "x-yao-theme").unwrap_or_default().to_lowercase(),
            route: self.route().unwrap_or_default(),
            referer: self.referer().into(),
            options: RunOptions {
                mode: self.first("mode", "x-yao-mode").map(String::from),
                skip: self.skip(),
                ..RunOptions::default()
            },
            metadata: self.into_metadata(),
            ..Request::default()
        })
    }

    pub fn assistant(&self) -> Option<String> {
        self.query_or_header("assistant_id", "x-yao-assistant").map(String::from)
    }

    pub fn route(&self) -> Option<String> {
        self.query_or_header("route", "x-yao-route").map(String::from)
    }

    pub fn locale(&self) -> String {
        let languages = self.header("accept-language").unwrap_or_default();
        // Node's fetch sends `*`, which names no language.
        let preferred = languages.split([',', ';']).next().map(str::trim).filter(|first| !matches!(*first, "" | "*"));
        self.query("locale").or(preferred).or_else(|| self.metadata("locale")).unwrap_or_default().to_lowercase()
    }

    fn referer(&self) -> &'static str {
        let claimed = self.first("referer", "x-yao-referer");
        claimed.and_then(|claimed| CLAIMABLE_REFERERS.into_iter().find(|known| *known == claimed)).unwrap_or("api")
    }

    pub fn accept(&self) -> Accept {
        match self.first("accept", "x-yao-accept").as_deref() {
            Some("cui-web") => Accept::CuiWeb,
            Some("cui-native") => Accept::CuiNative,
            Some("cui-desktop") => Accept::CuiDesktop,
            _ => Accept::Standard,
        }
    }

    pub fn skip(&self) -> Option<Skip> {
        let [history, trace] =
            ["skip_history", "skip_trace"].map(|name| matches!(self.query(name), Some("true" | "1")));
        (history || trace).then(|| Skip { history, trace, ..Skip::default() })
    }

    fn client(&self) -> Client {
        let user_agent = self.header("user-agent").unwrap_or_default().into_owned();
        let lower_case = user_agent.to_ascii_lowercase();
        let kind = CLIENT_TYPES.into_iter().find(|(word, _)| lower_case.contains(word)).map_or("web", |(_, kind)| kind);
        let peer = self.head.extensions.get::<ConnectInfo<SocketAddr>>();
        Client {
            kind: kind.into(),
            user_agent,
            ip: peer.map(|peer| peer.ip().to_canonical().to_string()).unwrap_or_default(),
        }
    }

    /// `ctx.metadata`, without the `__` switches that belong to hooks.
    fn into_metadata(self) -> Object {
        let mut metadata = self.query_metadata().or_else(|| self.header_metadata()).unwrap_or(self.body_metadata);
        metadata.retain(|key, _| !key.starts_with("__"));
        metadata
    }

    pub fn query(&self, name: &str) -> Option<&str> {
        self.query.text(name)
    }

    fn query_metadata(&self) -> Option<Object> {
        parse(self.query("metadata")?).ok()
    }

    fn header_metadata(&self) -> Option<Object> {
        let header = self.header("x-yao-metadata")?;
        let decoded = BASE64_STANDARD.decode(header.as_bytes());
        parse(std::str::from_utf8(decoded.as_deref().unwrap_or(header.as_bytes())).ok()?).ok()
    }

    fn first(&self, name: &str, header: &str) -> Option<Cow<'_, str>> {
        self.query_or_header(name, header).or_else(|| self.metadata(name).map(Cow::from))
    }

    fn query_or_header(&self, name: &str, header: &str) -> Option<Cow<'_, str>> {
        self.query(name).map(Cow::from).or_else(|| self.header(header))
    }

    /// UTF-8 if it is that, and otherwise Latin-1, which browsers and Python send.
    fn header(&self, name: &str) -> Option<Cow<'a, str>> {
        let bytes = self.head.headers.get(name).filter(|value| !value.is_empty())?.as_bytes();
        Some(std::str::from_utf8(bytes).map_or_else(|_| encoding_rs::mem::decode_latin1(bytes), Cow::from))
    }

    fn metadata(&self, name: &str) -> Option<&str> {
        self.body_metadata.get(name)?.as_str().filter(|value| !value.is_empty())
    }
}
