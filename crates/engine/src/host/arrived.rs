//! A response that came in pieces, as a tape holds it. Its body is kept whole, so that redaction sees across pieces.

use serde::{Deserialize, Serialize};
use yao_journal::{CallPath, Rest};
use yao_redact::Redactor;
use yao_tools::{Body, FetchHead, FetchResponse};
use yao_types::Result;

use crate::recording::answers::redacted;

/// Without its last three fields it is a [`FetchResponse`], so either can be replayed as the other.
#[derive(Serialize, Deserialize)]
pub struct TapedResponse {
    #[serde(flatten)]
    response: FetchResponse,
    /// Where each piece but the first begins.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    cuts: Vec<usize>,
    /// Of the head, of each piece, and of the end.
    #[serde(default)]
    times_us: Vec<u64>,
    #[serde(default, skip_serializing_if = "Rest::is_whole")]
    end: Rest,
}

impl TapedResponse {
    pub fn into_parts(self) -> Result<(FetchHead, Vec<Body>, Vec<u64>, Rest)> {
        let FetchResponse { head, body } = self.response;
        let (body, mut start) = (body.into_bytes()?, 0);
        let pieces = self.cuts.into_iter().chain([body.len()]).filter_map(|cut| {
            // Redaction may have made the body shorter.
            let piece = body.get(start..cut).filter(|piece| !piece.is_empty())?;
            start = cut;
            Some(piece.to_vec().into())
        });
        Ok((head, pieces.collect(), self.times_us, self.end))
    }
}

/// A live response so far.
pub struct Arrived {
    path: CallPath,
    head: Option<FetchHead>,
    body: Vec<u8>,
    cuts: Vec<usize>,
    times_us: Vec<u64>,
    end: Option<Rest>,
}

impl Arrived {
    pub fn new(path: CallPath) -> Self {
        Self { path, head: None, body: Vec::new(), cuts: Vec::new(), times_us: Vec::new(), end: None }
    }

    pub fn begin(&mut self, head: FetchHead) {
        self.times_us.push(self.path.stamp());
        self.head = Some(head);
    }

    pub fn add(&mut self, piece: &[u8]) {
        self.cuts.extend((!self.body.is_empty()).then_some(self.body.len()));
        self.times_us.push(self.path.stamp());
        self.body.extend_from_slice(piece);
    }

    pub fn end(&mut self, result: Result<()>) {
        self.times_us.push(self.path.stamp());
        self.end = Some(result.map_or_else(Rest::Failed, |()| Rest::Whole));
    }

    /// `None` until a live body has ended.
    pub fn result(&self) -> Option<Result<()>> {
        self.end.clone().map(|end| if let Rest::Failed(error) = end { Err(error) } else { Ok(()) })
    }

    pub fn for_tape(&self, rules: &Redactor) -> Option<TapedResponse> {
        let end = self.end.clone().unwrap_or(Rest::Left {});
        let body = match self.unfinished_text().filter(|_| !end.is_whole()) {
            // Without an end that may be the beginning of a match.
            Some(text) => Body::Text(rules.stream().push(text).to_owned()),
            None => self.body.clone().into(),
        };
        let response = FetchResponse { head: self.head.clone()?, body };
        let response = redacted(&self.path, rules, &response).unwrap_or(response);
        Some(TapedResponse { response, cuts: self.cuts.clone(), times_us: self.times_us.clone(), end })
    }

    /// Half a character at the end would make it binary, which no rule reads.
    fn unfinished_text(&self) -> Option<&str> {
        let cut = std::str::from_utf8(&self.body).err().filter(|fault| fault.error_len().is_none());
        std::str::from_utf8(&self.body[..cut.map_or(self.body.len(), |cut| cut.valid_up_to())]).ok()
    }
}

/// A response that was read line by line: its status, its lines, the time of each and of the end, and how it ended.
#[derive(Clone, Serialize, Deserialize)]
pub struct TapedLines(pub u16, pub Vec<String>, #[serde(default)] pub Vec<u64>, #[serde(default)] pub Rest);

impl TapedLines {
    /// With no `line`, the response has ended.
    pub fn add(&mut self, path: &CallPath, line: Option<&str>, rest: Rest) {
        let Self(_, lines, times_us, end) = self;
        if path.is_recorded() {
            lines.extend(line.map(String::from));
            times_us.push(path.stamp());
        }
        *end = rest;
    }
}

/// A tape has no copy of the request's address, whose query may hold a key or a signature.
pub fn without_own_address(head: &FetchHead) -> FetchHead {
    FetchHead { url: if head.redirected { head.url.clone() } else { String::new() }, ..head.clone() }
}

pub fn with_own_address(mut head: FetchHead, asked: &str) -> FetchHead {
    if head.url.is_empty() {
        head.url = url::Url::parse(asked).map(String::from).unwrap_or_default();
    }
    head
}
