//! The results as a table for people to read. A model's text never becomes markup.

use super::Report;
use crate::as_text;
use crate::testing::TestResult;

const HEADINGS: [&str; 6] = ["Assistant", "Test", "Status", "Time (ms)", "Output", "Error"];
const PAGE_HEAD: &str = "<!doctype html>
<meta charset=\"utf-8\">
<title>Test report</title>
<style>
  body { font-family: system-ui, sans-serif; }
  th, td { padding: 0.3em 0.8em; text-align: left; vertical-align: top; white-space: pre-wrap; }
  .failed, .error, .timeout { color: #b3261e; }
</style>
<h1>Test report</h1>";

pub fn markdown(report: &Report) -> String {
    let escape = |cell: String| entities(&cell, "&<>|\\`*_[]!").replace(['\r', '\n'], " ");
    let rows = report.results.iter().map(|result| format!("| {} |\n", cells(result).map(escape).join(" | ")));
    let rule = "|---".repeat(HEADINGS.len());
    format!("# Test report\n\n{}\n\n| {} |\n{rule}|\n{}", report.summary, HEADINGS.join(" | "), String::from_iter(rows))
}

pub fn html(report: &Report) -> String {
    let row = |result: &TestResult| {
        let cells = cells(result).map(|cell| format!("<td>{}</td>", entities(&cell, "&<>\"'")));
        format!("<tr class=\"{}\">{}</tr>\n", result.status.as_str(), cells.concat())
    };
    let headings = HEADINGS.map(|heading| format!("<th>{heading}</th>")).concat();
    let rows: String = report.results.iter().map(row).collect();
    format!("{PAGE_HEAD}\n<p>{}</p>\n<table>\n<tr>{headings}</tr>\n{rows}</table>\n", report.summary)
}

fn cells(result: &TestResult) -> [String; HEADINGS.len()] {
    [
        result.assistant.clone(),
        result.id.clone(),
        result.status.as_str().into(),
        result.duration_ms.to_string(),
        if result.output.is_null() { String::new() } else { as_text(&result.output).into() },
        result.error.clone().unwrap_or_default(),
    ]
}

/// Writes each `special` character as a numeric entity, which Markdown and HTML both take as text.
fn entities(text: &str, special: &str) -> String {
    text.chars().map(|c| if special.contains(c) { format!("&#{};", u32::from(c)) } else { c.into() }).collect()
}
