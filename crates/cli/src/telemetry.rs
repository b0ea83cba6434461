//! Exports each run's trace as OpenTelemetry spans, in the GenAI conventions. No message's text is sent.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context as _, Result};
use opentelemetry::trace::{self, Span as _, SpanBuilder, Status, TraceContextExt, TracerProvider};
use opentelemetry::{Context, KeyValue};
use opentelemetry_otlp::{Protocol, SpanExporter, WithExportConfig};
use opentelemetry_sdk::Resource;
use opentelemetry_sdk::trace::{SdkTracer, SdkTracerProvider};
use serde_json::Value;
use tokio::task::spawn_blocking;
use yao_engine::{Observer, Outcome};
use yao_types::{Span, SpanKind};

const SERVICE: &str = "yao-agent";

pub struct Telemetry(Option<SdkTracerProvider>);

impl Telemetry {
    /// Does nothing unless the standard `OTEL_*` variables name an endpoint.
    pub async fn start() -> Result<Self> {
        let disabled = variable("OTEL_SDK_DISABLED").is_some_and(|value| value.eq_ignore_ascii_case("true"));
        if disabled || exporter_setting("ENDPOINT").is_none() {
            return Ok(Self(None));
        }
        // The exporter's HTTP client blocks, so it cannot be made on one of tokio's workers.
        Ok(Self(Some(spawn_blocking(provider).await??)))
    }

    pub fn observer(&self) -> Option<Observer> {
        let tracer = self.0.as_ref()?.tracer(SERVICE);
        Some(Arc::new(move |outcome| export(&tracer, outcome)))
    }

    /// Sends the spans that are still waiting.
    pub async fn finish(self) {
        let Some(provider) = self.0 else { return };
        if let Ok(Err(error)) = spawn_blocking(move || provider.shutdown()).await {
            tracing::warn!("the last OpenTelemetry spans were not sent: {error}");
        }
    }
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

fn exporter_setting(name: &str) -> Option<String> {
    variable(&format!("OTEL_EXPORTER_OTLP_TRACES_{name}")).or_else(|| variable(&format!("OTEL_EXPORTER_OTLP_{name}")))
}

fn provider() -> Result<SdkTracerProvider> {
    let protocol = match exporter_setting("PROTOCOL").as_deref() {
        None | Some("http/protobuf") => Protocol::HttpBinary,
        Some("http/json") => Protocol::HttpJson,
        Some(other) => anyhow::bail!("the OTLP protocol `{other}` is not supported; use http/protobuf or http/json"),
    };
    let exporter = SpanExporter::builder().with_http().with_protocol(protocol).build();
    let mut resource = Resource::builder().with_attribute(KeyValue::new("service.version", env!("CARGO_PKG_VERSION")));
    let in_attributes = variable("OTEL_RESOURCE_ATTRIBUTES").is_some_and(|list| list.contains("service.name="));
    if variable("OTEL_SERVICE_NAME").is_none() && !in_attributes {
        resource = resource.with_service_name(SERVICE);
    }
    let exporter = exporter.context("cannot set up the OpenTelemetry exporter")?;
    Ok(SdkTracerProvider::builder().with_resource(resource.build()).with_batch_exporter(exporter).build())
}

fn export(tracer: &SdkTracer, outcome: &Outcome) {
    let root = Context::new();
    let mut contexts: Vec<Context> = Vec::with_capacity(outcome.spans.len());
    for span in &outcome.spans {
        let start = outcome.started_at + Duration::from_micros(span.start_us);
        let parent = span.parent.and_then(|parent| contexts.get(parent)).unwrap_or(&root);
        let mut exported = describe(span, outcome).with_start_time(start).start_with_context(tracer, parent);
        if let Some(message) = &span.error {
            let ended_the_run = outcome.result.as_ref().err().filter(|error| error.message.contains(message));
            exported
                .set_attribute(KeyValue::new("error.type", ended_the_run.map_or("_OTHER", |error| error.kind.code())));
            exported.set_status(Status::error(failure(span.kind)));
        }
        contexts.push(root.with_remote_span_context(exported.span_context().clone()));
        exported.end_with_timestamp(start + Duration::from_micros(span.duration_us));
    }
}

/// An error's own text may quote a prompt, a query, an address or a tool's arguments, and it rises to the spans above.
fn failure(kind: SpanKind) -> &'static str {
    match kind {
        SpanKind::Run => "the run failed",
        SpanKind::Step | SpanKind::Node => "the step failed",
        SpanKind::Model | SpanKind::Embedding => "the model call failed",
        SpanKind::Tool => "the tool call failed",
        SpanKind::Hook => "the hook failed",
        SpanKind::Search => "the search failed",
        SpanKind::Fetch => "the fetch failed",
    }
}

fn describe(span: &Span, outcome: &Outcome) -> SpanBuilder {
    let (operation, subject) = match span.kind {
        SpanKind::Run | SpanKind::Step => ("invoke_agent", Some("gen_ai.agent.name")),
        SpanKind::Model => ("chat", Some("gen_ai.request.model")),
        SpanKind::Embedding => ("embeddings", Some("gen_ai.request.model")),
        SpanKind::Tool => ("execute_tool", Some("gen_ai.tool.name")),
        SpanKind::Hook => ("hook", None),
        SpanKind::Search => ("search", None),
        SpanKind::Fetch => ("fetch", None),
        SpanKind::Node => ("node", None),
    };
    let mut attributes = vec![KeyValue::new("yao_agent.run.id", outcome.request_id.clone())];
    if let Some(subject) = subject {
        attributes.extend([
            KeyValue::new("gen_ai.operation.name", operation),
            KeyValue::new(subject, span.name.clone()),
            KeyValue::new("gen_ai.conversation.id", outcome.chat_id.clone()),
        ]);
    }
    let renamed = [
        ("protocol", "gen_ai.provider.name"),
        ("call_id", "gen_ai.tool.call.id"),
        ("connector", "yao_agent.connector"),
        ("server", "yao_agent.mcp.server"),
    ];
    for (ours, theirs) in renamed {
        let value = span.attributes.get(ours).and_then(Value::as_str);
        attributes.extend(value.map(|value| KeyValue::new(theirs, value.to_owned())));
    }
    if let Some(usage) = &span.usage {
        attributes.push(KeyValue::new("gen_ai.usage.input_tokens", usage.prompt_tokens as i64));
        attributes.push(KeyValue::new("gen_ai.usage.output_tokens", usage.completion_tokens as i64));
        attributes.extend(usage.cost.map(|cost| KeyValue::new("yao_agent.usage.cost", cost)));
    }

    let leaves_the_process =
        matches!(span.kind, SpanKind::Model | SpanKind::Embedding | SpanKind::Search | SpanKind::Fetch);
    // A search is named by its query and a fetch by its address, and either may hold a user's words.
    let name = match span.kind {
        SpanKind::Search | SpanKind::Fetch => operation.into(),
        _ => format!("{operation} {}", span.name),
    };
    SpanBuilder::from_name(name)
        .with_kind(if leaves_the_process { trace::SpanKind::Client } else { trace::SpanKind::Internal })
        .with_attributes(attributes)
}
