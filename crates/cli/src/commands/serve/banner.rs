//! What `serve` prints once it is listening.

use std::io::Write;
use std::net::{Ipv4Addr, SocketAddr};

use serde_json::json;
use yao_app::{App, Assistant};

use crate::style::OneLine;

const MOST_LISTED: usize = 30;

pub fn print(app: &App, address: SocketAddr, dev: bool) {
    let mode = if dev { ", reloading on save" } else { "" };
    let mut lines = vec![format!("yao-agent {} is listening on http://{address}{mode}", env!("CARGO_PKG_VERSION"))];
    lines.push(String::new());
    lines.extend(assistants(app));

    let reachable = if address.ip().is_unspecified() { (Ipv4Addr::LOCALHOST, address.port()).into() } else { address };
    if let Some(example) = public(app).min_by_key(|assistant| (assistant.id != "hello", assistant.prompts.is_some())) {
        lines.push(format!("\nOpen http://{reachable}/ for the playground, or try:"));
        lines.push(format!("  {}", curl(app, &example.id, reachable)));
    }
    // Nobody may be reading, and that is no reason to stop serving.
    let _ = writeln!(std::io::stdout(), "{}\n", lines.join("\n"));
}

fn public(app: &App) -> impl Iterator<Item = &Assistant> {
    app.assistants.values().map(AsRef::as_ref).filter(|assistant| assistant.is_listed())
}

fn assistants(app: &App) -> Vec<String> {
    let working = public(app).map(|assistant| (&assistant.id, assistant.card("").description.unwrap_or_default()));
    let broken = app.broken.keys().map(|id| (id, "(broken: see the log)".into()));
    let all: Vec<_> = working.chain(broken).collect();
    if all.is_empty() {
        return vec!["There are no assistants yet. Each is a folder under assistants/ with a package.yao.".into()];
    }

    let (listed, more) = all.split_at(all.len().min(MOST_LISTED));
    let width = listed.iter().map(|(id, _)| id.chars().count()).max().unwrap_or(0);
    let mut lines = vec!["Assistants:".into()];
    lines.extend(listed.iter().map(|(id, about)| format!("  {id:width$}  {}", OneLine(about)).trim_end().into()));
    if !more.is_empty() {
        lines.push(format!("  and {} more", more.len()));
    }
    lines
}

fn curl(app: &App, assistant: &str, address: SocketAddr) -> String {
    let key = if app.settings.auth.is_some() { r#" -H "Authorization: Bearer $KEY""# } else { "" };
    let body = json!({"model": assistant, "messages": [{"role": "user", "content": "Hello"}]}).to_string();
    let body = body.replace('\'', r"'\''");
    format!("curl http://{address}/v1/chat/completions{key} -H 'Content-Type: application/json' -d '{body}'")
}
