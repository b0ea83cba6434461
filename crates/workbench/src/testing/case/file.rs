//! Reads a JSONL file of cases, however an editor or a shell saved it.

use std::collections::HashMap;
use std::path::Path;

use serde_json::Value;
use yao_types::{Diagnostic, Place};

use super::Case;

/// Each case with its place. Every bad line is added to `problems`.
pub fn read_cases(file: &Path, root: &Path, problems: &mut Vec<Diagnostic>) -> Vec<(Place, Case)> {
    let file = std::path::absolute(file).unwrap_or_else(|_| file.into());
    let shown = file.strip_prefix(root).unwrap_or(&file);
    let place = |line, column| Place::new(shown, line, column);
    let text = match yao_app::read_text(root, shown) {
        Ok(text) => text,
        Err(problem) => {
            problems.push(problem);
            return Vec::new();
        }
    };
    let (mut cases, mut line_of_id) = (Vec::new(), HashMap::new());
    // Files that were joined with `cat` have a byte order mark in the middle.
    let lines = (1..).zip(text.lines().map(|line| line.trim_start_matches('\u{feff}').trim_end()));
    for (number, line) in lines.filter(|(_, line)| !line.is_empty() && !line.trim_start().starts_with("//")) {
        match parse_line(line, file.parent().unwrap_or(root)) {
            Err((column, cause)) => problems.push(Diagnostic::error(place(number, column), cause)),
            Ok(case) => match line_of_id.insert(case.fields.id.clone(), number) {
                None => cases.push((place(number, 1), Case { source: Some((file.clone(), number)), ..case })),
                Some(other) => {
                    let cause = format!("the id {:?} is also used on line {other}", case.fields.id);
                    problems.push(Diagnostic::error(place(number, 1), cause));
                }
            },
        }
        if matches!(line.trim_start(), "{" | "[") {
            // The file is indented JSON, and each further line would only repeat the problem.
            break;
        }
    }
    cases
}

/// Lets `change` edit the case's line, and leaves every other byte of its file as it is.
pub fn rewrite_case(case: &Case, change: impl FnOnce(&mut Value)) -> Result<(), String> {
    let (file, number) = case.source.as_ref().ok_or("it has no file")?;
    let text = std::fs::read(file).map_err(|error| error.to_string())?;
    let text =
        String::from_utf8(text).ok().filter(|text| !text.contains('\0')).ok_or("save its file as UTF-8 first")?;
    let mut lines: Vec<String> = text.split_inclusive('\n').map(String::from).collect();
    let moved = || "its file has changed since the tests began".to_owned();
    let line = lines.get_mut(*number as usize - 1).ok_or_else(moved)?;
    let (start, end) = line.find('{').zip(line.rfind('}')).ok_or_else(moved)?;
    let found = line.get(start..=end).and_then(|json| serde_json::from_str::<Value>(json).ok());
    let mut written = found.filter(|written| written["id"] == case.fields.id).ok_or_else(moved)?;
    change(&mut written);
    line.replace_range(start..=end, &written.to_string());
    std::fs::write(file, lines.concat()).map_err(|error| error.to_string())
}

/// An error comes with its column.
fn parse_line(line: &str, folder: &Path) -> Result<Case, (u32, String)> {
    let written = serde_json::from_str(line).map_err(|error| {
        let message = error.to_string();
        let cause = message.split(" at line ").next().unwrap_or_default();
        let cause = if error.is_eof() { "the line ends too early; write each case on one line" } else { cause };
        (Place::at_offset("", line, error.column().saturating_sub(1)).column, format!("not valid JSON: {cause}"))
    })?;
    Case::parse(written, folder).map_err(|cause| (1, cause))
}
