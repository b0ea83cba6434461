//! What `/metrics` reports.

use std::sync::atomic::AtomicU64;
use std::time::Duration;

use prometheus_client::encoding::{EncodeLabelSet, text};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::Registry;
use yao_budget::MEMORY;
use yao_engine::Stats;
use yao_types::StreamEnd;

const SECONDS: [f64; 14] = [0.001, 0.005, 0.025, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0, 30.0, 60.0, 180.0, 600.0];

#[derive(Debug, Clone, PartialEq, Eq, Hash, EncodeLabelSet)]
struct ByAssistant {
    assistant: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, EncodeLabelSet)]
struct ByOutcome {
    assistant: String,
    /// `completed`, or an error's code.
    outcome: &'static str,
}

type Timings = Family<ByAssistant, Histogram>;

pub struct Metrics {
    registry: Registry,
    requests: Family<ByOutcome, Counter>,
    pauses: Family<ByAssistant, Counter>,
    duration: Timings,
    first_output: Timings,
    input_tokens: Family<ByAssistant, Counter>,
    output_tokens: Family<ByAssistant, Counter>,
    cached_tokens: Family<ByAssistant, Counter>,
    reasoning_tokens: Family<ByAssistant, Counter>,
    cost: Family<ByAssistant, Counter<f64, AtomicU64>>,
    unpriced: Family<ByAssistant, Counter>,
    in_flight: Gauge,
    isolates: Gauge,
    queued: Gauge,
    abandoned_threads: Gauge,
    memory: Gauge,
    memory_limit: Gauge,
}

impl Metrics {
    pub fn new() -> Self {
        let mut registry = Registry::with_prefix("yao_agent");
        let timings = || Timings::new_with_constructor(|| Histogram::new(SECONDS));
        let mut gauge = |name, help| add(&mut registry, name, help, Gauge::default());
        Self {
            in_flight: gauge("requests_in_flight", "Requests that are running"),
            isolates: gauge("isolates", "Isolates in the pool"),
            queued: gauge("hooks_queued", "Hook calls that wait for an isolate"),
            abandoned_threads: gauge("abandoned_threads", "Isolate threads that ignored a stop"),
            memory: gauge("memory_bytes", "Memory that counts against limits.total_memory_mb"),
            memory_limit: gauge("memory_limit_bytes", "That limit"),
            requests: add(&mut registry, "requests", "Completions that ended", Family::default()),
            pauses: add(&mut registry, "pauses", "Replies that ended to wait for an approval", Family::default()),
            duration: add(&mut registry, "request_duration_seconds", "Time to a completion's end", timings()),
            first_output: add(&mut registry, "first_output_seconds", "Time to a completion's first output", timings()),
            input_tokens: add(&mut registry, "input_tokens", "Tokens that models read", Family::default()),
            output_tokens: add(&mut registry, "output_tokens", "Tokens that models wrote", Family::default()),
            cached_tokens: add(&mut registry, "cached_tokens", "Input tokens from a cache", Family::default()),
            reasoning_tokens: add(&mut registry, "reasoning_tokens", "Tokens of reasoning", Family::default()),
            cost: add(&mut registry, "cost_dollars", "What completions cost", Family::default()),
            unpriced: add(&mut registry, "unpriced_requests", "Completions of unknown cost", Family::default()),
            registry,
        }
    }

    /// `assistant` must be one of the app's, never a client's own text: each name is kept for good.
    pub fn count(&self, assistant: &str, outcome: &'static str) {
        self.requests.get_or_create(&ByOutcome { assistant: assistant.into(), outcome }).inc();
    }

    pub fn record(&self, assistant: &str, end: &StreamEnd, first_output: Option<Duration>, duration: Duration) {
        let labels = ByAssistant { assistant: assistant.into() };
        if let Some(wait) = first_output {
            self.first_output.get_or_create(&labels).observe(wait.as_secs_f64());
        }
        // The run's end will have its whole time and usage.
        if end.is_pause() {
            self.pauses.get_or_create(&labels).inc();
            return;
        }
        self.count(assistant, end.error.as_ref().map_or("completed", |error| error.kind.code()));
        self.duration.get_or_create(&labels).observe(duration.as_secs_f64());
        if let Some(usage) = &end.usage {
            self.input_tokens.get_or_create(&labels).inc_by(usage.prompt_tokens);
            self.output_tokens.get_or_create(&labels).inc_by(usage.completion_tokens);
            self.cached_tokens.get_or_create(&labels).inc_by(usage.cached_tokens());
            self.reasoning_tokens.get_or_create(&labels).inc_by(usage.reasoning_tokens());
            match usage.cost {
                Some(cost) => _ = self.cost.get_or_create(&labels).inc_by(cost),
                None => _ = self.unpriced.get_or_create(&labels).inc(),
            }
        }
    }

    pub fn render(&self, stats: &Stats) -> Result<String, std::fmt::Error> {
        self.in_flight.set(stats.requests as i64);
        self.isolates.set(stats.isolates as i64);
        self.queued.set(stats.queued as i64);
        self.abandoned_threads.set(stats.abandoned_threads as i64);
        let memory = MEMORY.usage();
        self.memory.set(memory.used as i64);
        self.memory_limit.set(i64::try_from(memory.total).unwrap_or(i64::MAX));
        let mut page = String::new();
        text::encode(&mut page, &self.registry).map(|()| page)
    }
}

fn add<M: prometheus_client::registry::Metric + Clone>(
    registry: &mut Registry,
    name: &str,
    help: &str,
    metric: M,
) -> M {
    registry.register(name, help, metric.clone());
    metric
}
