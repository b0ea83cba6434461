//! Words a connection's failures without the server's secrets, which its own messages may echo.

use std::error::Error as StdError;

use rmcp::transport::streamable_http_client::StreamableHttpError;
use yao_types::{Error, McpServer, McpTransport, Secret, root_cause};

use super::stdio::StderrTail;
use crate::client::excerpt;

pub(super) struct ErrorFormatter {
    secrets: Vec<Secret>,
    pub stderr_tail: StderrTail,
}

impl ErrorFormatter {
    pub fn new(server: &McpServer) -> Self {
        let secrets = match &server.transport {
            McpTransport::Stdio { env, .. } => env.values().cloned().collect(),
            McpTransport::Http { url, .. } => vec![Secret::new(url)],
            McpTransport::Process(_) => Vec::new(),
        };
        Self { secrets: [secrets, server.secrets.clone()].concat(), stderr_tail: StderrTail::default() }
    }

    pub fn redact(&self, text: &str) -> String {
        self.secrets.iter().fold(text.to_owned(), |text, secret| secret.redact(&text))
    }

    pub fn lost(&self, error: &(dyn StdError + 'static)) -> Error {
        let error: &(dyn StdError + 'static) = match error.downcast_ref::<StreamableHttpError<reqwest::Error>>() {
            Some(StreamableHttpError::Client(network)) => root_cause(network),
            _ => error,
        };
        let mut message = format!("the connection failed: {}", excerpt(&self.redact(&error.to_string())));
        let stderr = self.redact(&self.stderr_tail.text());
        let stderr = stderr.trim();
        if !stderr.is_empty() {
            let start = stderr.ceil_char_boundary(stderr.len().saturating_sub(1000));
            message += &format!("; its stderr ends with {:?}", &stderr[start..]);
        }
        Error::tool(message)
    }
}
