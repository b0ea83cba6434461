//! What a provider's error says, in whichever shape it came.

use serde_json::Value;
use yao_types::json::well_formed;

/// How servers say that the conversation does not fit. Few of them have a code for it.
const FULL_CONTEXT: &[&str] = &[
    "context length",                     // OpenAI, vLLM, Mistral, OpenRouter, Ollama, LM Studio
    "context size",                       // llama.cpp
    "context window",                     // the Responses API
    "context limit",                      // Anthropic, when the reply's limit no longer fits
    "prompt is too long",                 // Anthropic
    "prompt too long",                    // Ollama
    "input is too long",                  // Bedrock
    "maximum number of tokens allowed",   // Gemini
    "maximum prompt length",              // xAI
    "maximum model length",               // vLLM
    "reduce the length of the messages",  // Groq
    "input tokens exceed the configured", // OpenAI
    "exceeded model token limit",         // Kimi
    "range of input length",              // DashScope
];
const FULL_CONTEXT_CODES: &[&str] =
    &["context_length_exceeded", "exceed_context_size_error", "context_window_exceeded", "request_too_large"];
const RATE_LIMIT: &[&str] = &["rate limit", "per minute", "per min ", "per day"];
const FILTER_CODES: &[&str] =
    &["content_filter", "content_policy_violation", "image_content_policy_violation", "invalid_prompt"];

#[derive(Debug, Default)]
pub struct Complaint {
    /// The response's, or for an error inside a 200 the one that its code stands for.
    pub status: Option<u16>,
    /// The error's `code`, `type` and `status`, where they are words.
    codes: Vec<String>,
    pub param: Option<String>,
    /// The message in lower case and without quotes. Never the whole body, which may repeat the conversation.
    words: String,
}

impl Complaint {
    pub fn in_body(status: u16, body: &str) -> Self {
        let error = serde_json::from_str(&well_formed(body)).unwrap_or_else(|_| Value::from(body));
        Self { status: Some(status), ..Self::in_stream(&error) }
    }

    pub fn in_stream(error: &Value) -> Self {
        let error = error.get(0).unwrap_or(error);
        let error = error.get("error").filter(|inner| inner.is_object()).unwrap_or(error);
        // OpenRouter has a message of its own, and the provider's error beside it.
        if let Some(raw) = error["metadata"]["raw"].as_str() {
            let inner = Self::in_stream(&serde_json::from_str(raw).unwrap_or_else(|_| Value::from(raw)));
            return Self { status: equivalent_status(&error["code"]).or(inner.status), ..inner };
        }
        let codes = || ["code", "status", "type"].into_iter().map(|key| &error[key]);
        Self {
            status: codes().find_map(equivalent_status),
            codes: codes().filter_map(|code| Some(code.as_str()?.to_owned())).collect(),
            param: error["param"].as_str().filter(|param| !param.is_empty()).map(str::to_owned),
            words: message(error).unwrap_or_default().to_lowercase().replace(['`', '"', '\''], ""),
        }
    }

    pub fn has_code(&self, code: &str) -> bool {
        self.codes.iter().any(|own| own == code)
    }

    /// Whether the message has `phrase`, and not as a part of longer names.
    pub fn says(&self, phrase: &str) -> bool {
        let in_name = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
        self.words.match_indices(phrase).any(|(at, _)| {
            !self.words[..at].ends_with(in_name) && !self.words[at + phrase.len()..].starts_with(in_name)
        })
    }

    /// Groq's limit on tokens in a minute is a 413.
    pub fn is_rate_limit(&self) -> bool {
        self.status == Some(429)
            || self.has_code("rate_limit_exceeded")
            || RATE_LIMIT.iter().any(|phrase| self.words.contains(phrase))
    }

    pub fn is_full_context(&self) -> bool {
        let says_so = self.status == Some(413)
            || FULL_CONTEXT_CODES.iter().any(|code| self.has_code(code))
            || FULL_CONTEXT.iter().any(|phrase| self.says(phrase));
        says_so && !self.is_rate_limit()
    }

    pub fn is_refusal(&self) -> bool {
        matches!(self.status, Some(400 | 422)) || FILTER_CODES.iter().any(|code| self.has_code(code))
    }
}

/// Servers nest their message in `error`, `message` or `detail`, and some wrap it in a list.
pub fn message(value: &Value) -> Option<String> {
    match (value, value["loc"].as_array(), value["msg"].as_str()) {
        (Value::String(message), ..) => Some(message.clone()),
        (Value::Array(items), ..) => message(items.first()?),
        // A server that checks its requests with Pydantic.
        (_, Some(path), Some(problem)) => {
            let steps = path.iter().map(|step| step.as_str().map_or_else(|| step.to_string(), str::to_owned));
            Some(format!("{}: {problem}", Vec::from_iter(steps).join(".")))
        }
        _ => ["message", "error", "detail"].iter().find_map(|key| message(value.get(key)?)),
    }
}

fn equivalent_status(code: &Value) -> Option<u16> {
    match code.as_str() {
        None => code.as_u64()?.try_into().ok(),
        Some("rate_limit_error" | "rate_limit_exceeded") => Some(429),
        Some("overloaded_error" | "api_error" | "timeout_error" | "server_error") => Some(503),
        Some("invalid_request_error" | "invalid_image" | "invalid_image_format" | "unsupported_image_media_type") => {
            Some(400)
        }
        Some(other) => other.parse().ok(),
    }
}
