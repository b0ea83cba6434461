//! What a request may use.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Limit {
    CpuMs,
    MemoryMb,
    TimeoutMs,
    Depth,
    ModelCalls,
    Tokens,
    Cost,
    OutputMb,
    Isolates,
    TotalMemoryMb,
}

impl Limit {
    pub fn key(self) -> &'static str {
        match self {
            Self::CpuMs => "cpu_ms",
            Self::MemoryMb => "memory_mb",
            Self::TimeoutMs => "timeout_ms",
            Self::Depth => "depth",
            Self::ModelCalls => "model_calls",
            Self::Tokens => "tokens",
            Self::Cost => "cost",
            Self::OutputMb => "output_mb",
            Self::Isolates => "isolates",
            Self::TotalMemoryMb => "total_memory_mb",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Limits {
    /// CPU time of one hook call, top-level code included and waiting excluded.
    pub cpu_ms: u64,
    /// The heap of one isolate, typed arrays included.
    pub memory_mb: u64,
    /// A request with all its nested runs.
    pub timeout_ms: u64,
    /// How deep delegates and calls may nest.
    pub depth: u64,
    /// Model calls of a request with all its nested runs.
    pub model_calls: u64,
    /// Tokens of a request with all its nested runs. No limit by default.
    pub tokens: Option<u64>,
    /// Dollars that a request may spend on models, with all its nested runs. No limit by default.
    pub cost: Option<f64>,
    /// What one request may send.
    pub output_mb: u64,
    /// How much of one tool result a model reads. Of a longer one it reads the start and the end.
    pub tool_result_kb: u64,
    /// The size of a request's body.
    pub body_mb: u64,
    /// Requests in flight.
    pub requests: u64,
    /// One user's requests in flight. No limit by default.
    pub requests_per_user: Option<u64>,
    /// The memory of the whole server. By default three quarters of the container's limit, or else of the machine's memory.
    pub total_memory_mb: Option<u64>,
    /// The size of the isolate pool.
    pub isolates: u64,
    /// Runs of one user that wait for an approval.
    pub waiting_runs: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            cpu_ms: 2_000,
            memory_mb: 128,
            timeout_ms: 600_000,
            depth: 16,
            model_calls: 100,
            tokens: None,
            cost: None,
            output_mb: 16,
            tool_result_kb: 200,
            body_mb: 32,
            requests: 10_000,
            requests_per_user: None,
            total_memory_mb: None,
            isolates: 512,
            waiting_runs: 100,
        }
    }
}

/// The limits that one assistant may set for itself. See `limits` in agent.yml for their meaning.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct LimitOverrides {
    pub cpu_ms: Option<u64>,
    pub memory_mb: Option<u64>,
    pub timeout_ms: Option<u64>,
    pub depth: Option<u64>,
    pub model_calls: Option<u64>,
    pub tokens: Option<u64>,
    pub cost: Option<f64>,
    pub output_mb: Option<u64>,
    pub tool_result_kb: Option<u64>,
}

impl Limits {
    #[must_use]
    pub fn with(self, own: LimitOverrides) -> Self {
        Self {
            cpu_ms: own.cpu_ms.unwrap_or(self.cpu_ms),
            memory_mb: own.memory_mb.unwrap_or(self.memory_mb),
            timeout_ms: own.timeout_ms.unwrap_or(self.timeout_ms),
            depth: own.depth.unwrap_or(self.depth),
            model_calls: own.model_calls.unwrap_or(self.model_calls),
            tokens: own.tokens.or(self.tokens),
            cost: own.cost.or(self.cost),
            output_mb: own.output_mb.unwrap_or(self.output_mb),
            tool_result_kb: own.tool_result_kb.unwrap_or(self.tool_result_kb),
            ..self
        }
    }
}
