//! Logs, on stderr: one line for each event, whatever its text holds.

use std::fmt::{self, Write};
use std::io::stderr;

use tracing::field::Field;
use tracing::level_filters::LevelFilter;
use tracing_subscriber::field::RecordFields;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt::FormatFields;
use tracing_subscriber::fmt::format::Writer;
use tracing_subscriber::prelude::*;
use yao_types::{Diagnostic, Severity};

use crate::style::{OneLine, in_colour};

#[derive(clap::Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Logs {
    /// The least important logs to show: off, error, warn, info, debug or trace
    #[arg(long, global = true, env = "YAO_AGENT_LOG_LEVEL", value_name = "LEVEL", default_value = "info")]
    log_level: LevelFilter,

    /// The form of each log line
    #[arg(long, global = true, env = "YAO_AGENT_LOG_FORMAT", value_name = "FORMAT", default_value = "text")]
    log_format: LogFormat,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum LogFormat {
    Text,
    Json,
}

pub fn start(logs: &Logs) {
    // Libraries log headers and queries at their lower levels, and those may hold keys.
    let filter = Targets::new()
        .with_default(logs.log_level.min(LevelFilter::WARN))
        .with_targets([("yao", logs.log_level), ("hook", logs.log_level)])
        // It quotes what MCP servers answer, which may echo a header. We report its failures ourselves.
        .with_target("rmcp", LevelFilter::OFF);
    let lines = tracing_subscriber::fmt::layer().with_writer(stderr).log_internal_errors(false);
    let lines = match logs.log_format {
        LogFormat::Text => lines.with_target(false).with_ansi(in_colour(&stderr())).fmt_fields(TextFields).boxed(),
        LogFormat::Json => lines.json().flatten_event(true).with_span_list(false).boxed(),
    };
    tracing_subscriber::registry().with(lines).with(filter).init();
    std::panic::set_hook(Box::new(|panic| tracing::error!("this is a bug in yao-agent: {panic}")));
}

pub fn report(diagnostics: &[Diagnostic]) {
    for diagnostic in diagnostics {
        match diagnostic.severity {
            Severity::Warning => tracing::warn!("{diagnostic}"),
            Severity::Error => tracing::error!("{diagnostic}"),
        }
    }
}

/// The message, then `name=value` pairs, then the frames of a `stack` field on indented lines.
struct TextFields;

impl<'writer> FormatFields<'writer> for TextFields {
    fn format_fields<R: RecordFields>(&self, mut writer: Writer<'writer>, fields: R) -> fmt::Result {
        let mut line = Line::default();
        fields.record(&mut line);
        write!(writer, "{}{}{}", line.message, line.pairs, line.frames)
    }
}

#[derive(Default)]
struct Line {
    message: String,
    pairs: String,
    frames: String,
}

impl tracing::field::Visit for Line {
    fn record_str(&mut self, field: &Field, value: &str) {
        let _ = match field.name() {
            "message" => write!(self.message, "{}", OneLine(value)),
            "stack" => (value.lines().map(str::trim).filter(|line| line.starts_with("at ")))
                .try_for_each(|frame| write!(self.frames, "\n    {}", OneLine(frame))),
            name if value.contains([' ', '"', '=']) => write!(self.pairs, " {name}={value:?}"),
            name => write!(self.pairs, " {name}={}", OneLine(value)),
        };
    }

    fn record_debug(&mut self, field: &Field, value: &dyn fmt::Debug) {
        self.record_str(field, &format!("{value:?}"));
    }
}
