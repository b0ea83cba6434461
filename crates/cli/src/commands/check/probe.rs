//! The tiny requests that show whether one connector works.

use std::time::{Duration, Instant};

use serde_json::json;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use yao_llm::Client;
use yao_types::{ChatRequest, Completion, Connector, Delta, Error, Listener, Message, Result, Sampling, ToolSpec};

use super::cause;

/// For each request. A local server may have to load its model first.
const LONGEST_WAIT: Duration = Duration::from_secs(60);
/// A reply of this many pieces is hung up on. A token limit would do, but some models refuse one or spend it thinking.
const MOST_PIECES: usize = 300;

/// What the app does with a connector.
#[derive(Default)]
pub struct Usage {
    pub chats: bool,
    pub embeds: bool,
    pub sampling: Sampling,
}

pub struct Finding {
    pub verdict: Verdict,
    pub text: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Worked,
    Mended,
    Noted,
    Failed,
    /// The provider's own words for the failure before it.
    Detail,
}

pub async fn run(client: &Client, connector: &Connector, has_file: bool, usage: &Usage) -> Vec<Finding> {
    let mut probe =
        Probe { client, connector: &Connector { attempts: 1, ..connector.clone() }, has_file, findings: Vec::new() };
    // Of one that nothing uses yet, only its model's name says what it is for.
    let embeds = usage.embeds || (!usage.chats && connector.model.to_lowercase().contains("embed"));
    if embeds {
        probe.embedding().await;
    }
    if (usage.chats || !embeds) && probe.answer(&usage.sampling).await {
        probe.tool_call(&usage.sampling).await;
    }
    for mend in client.mends(probe.connector) {
        probe.found(Verdict::Mended, mend);
    }
    probe.findings
}

struct Probe<'a> {
    client: &'a Client,
    connector: &'a Connector,
    has_file: bool,
    findings: Vec<Finding>,
}

impl Probe<'_> {
    async fn embedding(&mut self) {
        let (client, connector) = (self.client, self.connector);
        if let Some((_, took)) = self.attempt("an embedding", client.embed(connector, &["tea".into()])).await {
            self.found(Verdict::Worked, format!("an embedding, in {took}"));
        }
    }

    /// Gives whether it worked.
    async fn answer(&mut self, sampling: &Sampling) -> bool {
        let asked = ask(self.client, self.connector, "Reply with the one word: ok", &[], sampling);
        let Some((_, took)) = self.attempt("a request", asked).await else { return false };
        self.found(Verdict::Worked, format!("a request, in {took}"));
        true
    }

    async fn tool_call(&mut self, sampling: &Sampling) {
        if !self.connector.capabilities.tool_calls {
            return self.found(Verdict::Noted, "no tool was tried, since its `capabilities` lack `tool_calls`".into());
        }
        let tools = [ToolSpec {
            name: "get_weather".into(),
            description: Some("Gives the weather in a city".into()),
            parameters: Some(
                json!({ "type": "object", "properties": { "city": { "type": "string" } }, "required": ["city"] }),
            ),
            strict: None,
        }];
        let asked = ask(self.client, self.connector, "Call get_weather for Oslo.", &tools, sampling);
        let Some((reply, took)) = self.attempt("a request with a tool", asked).await else { return };
        self.found(Verdict::Worked, format!("a request with a tool, in {took}"));
        if reply.is_none_or(|reply| reply.tool_calls.is_empty()) {
            self.found(Verdict::Noted, "the model did not call the tool, so it may be poor at using tools".into());
        }
    }

    /// Gives the result and how long it took, or records why there is none.
    async fn attempt<T>(&mut self, what: &str, request: impl Future<Output = Result<T>>) -> Option<(T, String)> {
        let began = Instant::now();
        let too_slow = |_| Err(Error::provider(format!("timeout: no whole reply in {} s", LONGEST_WAIT.as_secs())));
        let error = match timeout(LONGEST_WAIT, request).await.unwrap_or_else(too_slow) {
            Ok(value) => return Some((value, format!("{:.1} s", began.elapsed().as_secs_f64()))),
            Err(error) => error,
        };
        let said =
            error.message.strip_prefix(&format!("connector {:?}: ", self.connector.id)).unwrap_or(&error.message);
        match cause::explain(self.connector, self.has_file, error.provider_status, said) {
            Some(cause) => {
                self.found(Verdict::Failed, format!("{what}: {cause}"));
                self.found(Verdict::Detail, said.into());
            }
            None => self.found(Verdict::Failed, format!("{what}: {said}")),
        }
        None
    }

    fn found(&mut self, verdict: Verdict, text: String) {
        self.findings.push(Finding { verdict, text });
    }
}

/// `None` for a reply that went on and on.
async fn ask(
    client: &Client,
    connector: &Connector,
    text: &str,
    tools: &[ToolSpec],
    sampling: &Sampling,
) -> Result<Option<Completion>> {
    struct Counter(usize, CancellationToken);

    impl Listener for Counter {
        fn delta(&mut self, _: Delta<'_>) {
            self.0 += 1;
            if self.0 == MOST_PIECES {
                self.1.cancel();
            }
        }
    }

    let (messages, enough) = ([Message::user(text)], CancellationToken::new());
    let (request, mut counter) = (ChatRequest::new(&messages, tools, sampling), Counter(0, enough.clone()));
    enough.run_until_cancelled(client.chat(connector, &request, &mut counter)).await.transpose()
}
