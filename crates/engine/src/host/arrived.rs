//! A response that came in pieces, as a tape holds it. Its body is kept whole, so that redaction sees across pieces.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use yao_redact::Redactor;
use yao_tools::{Body, FetchHead, FetchResponse};
use yao_types::{Error, Result};

use super::outside::redacted;

/// How much longer than the original run a replay waits for the script to give up on a body.
const LEFT_WAIT: Duration = Duration::from_secs(2);

/// Without its last two fields it is a [`FetchResponse`], so either can be replayed as the other.
#[derive(Serialize, Deserialize)]
pub struct TapedResponse {
    #[serde(flatten)]
    response: FetchResponse,
    /// Where each piece but the first begins.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    cuts: Vec<usize>,
    #[serde(default, skip_serializing_if = "End::is_whole")]
    end: End,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum End {
    #[default]
    Whole,
    /// The run did not wait for the rest.
    Left {
        after_ms: u64,
    },
    Failed(Error),
}

impl End {
    fn is_whole(&self) -> bool {
        matches!(self, Self::Whole)
    }

    /// Only a script that reads on sees the error.
    pub async fn replay(self) -> Result<()> {
        match self {
            Self::Whole => Ok(()),
            Self::Failed(error) => Err(error),
            Self::Left { after_ms } => {
                tokio::time::sleep(Duration::from_millis(after_ms).saturating_add(LEFT_WAIT)).await;
                Err(Error::tool("the rest of this response was not recorded, since the original run did not read it"))
            }
        }
    }
}

impl TapedResponse {
    pub fn into_parts(self) -> Result<(FetchHead, Vec<Body>, End)> {
        let FetchResponse { head, body } = self.response;
        let (body, mut start) = (body.into_bytes()?, 0);
        let pieces = self.cuts.into_iter().chain([body.len()]).filter_map(|cut| {
            // Redaction may have made the body shorter.
            let piece = body.get(start..cut).filter(|piece| !piece.is_empty())?;
            start = cut;
            Some(piece.to_vec().into())
        });
        Ok((head, pieces.collect(), self.end))
    }
}

/// A live response so far.
pub struct Arrived {
    began: Instant,
    head: Option<FetchHead>,
    body: Vec<u8>,
    cuts: Vec<usize>,
    end: Option<End>,
}

impl Arrived {
    pub fn new() -> Self {
        Self { began: Instant::now(), head: None, body: Vec::new(), cuts: Vec::new(), end: None }
    }

    pub fn begin(&mut self, head: FetchHead) {
        self.head = Some(head);
    }

    pub fn add(&mut self, piece: &[u8]) {
        self.cuts.extend((!self.body.is_empty()).then_some(self.body.len()));
        self.body.extend_from_slice(piece);
    }

    pub fn end(&mut self, result: Result<()>) {
        self.end = Some(result.map_or_else(End::Failed, |()| End::Whole));
    }

    /// `None` until a live body has ended.
    pub fn result(&self) -> Option<Result<()>> {
        self.end.clone().map(|end| if let End::Failed(error) = end { Err(error) } else { Ok(()) })
    }

    pub fn for_tape(&self, rules: &Redactor) -> Option<TapedResponse> {
        let end = self.end.clone().unwrap_or(End::Left { after_ms: self.began.elapsed().as_millis() as u64 });
        let body = match self.unfinished_text().filter(|_| !end.is_whole()) {
            // Without an end that may be the beginning of a match.
            Some(text) => Body::Text(rules.stream().push(text).to_owned()),
            None => self.body.clone().into(),
        };
        let response = FetchResponse { head: self.head.clone()?, body };
        Some(TapedResponse { response: redacted(rules, &response).unwrap_or(response), cuts: self.cuts.clone(), end })
    }

    /// Half a character at the end would make it binary, which no rule reads.
    fn unfinished_text(&self) -> Option<&str> {
        let cut = std::str::from_utf8(&self.body).err().filter(|fault| fault.error_len().is_none());
        std::str::from_utf8(&self.body[..cut.map_or(self.body.len(), |cut| cut.valid_up_to())]).ok()
    }
}
