//! What a server answered, in the shapes that hooks and models get.

use rmcp::model::{CallToolResult, Tool};
use serde::Serialize;
use serde_json::{Value, json};
use yao_types::{Object, ToolOutput, ToolSpec};

pub(super) fn tool_spec(tool: Tool) -> ToolSpec {
    ToolSpec {
        name: tool.name.into(),
        description: tool.description.map(String::from),
        parameters: Some(Object::clone(&tool.input_schema).into()),
        strict: None,
    }
}

pub(super) fn tool_output(result: CallToolResult) -> ToolOutput {
    let items = result.content.iter().filter_map(|item| decode(json!(item)));
    let (texts, mut values): (Vec<_>, Vec<_>) = items.unzip();
    let (text, value) = match (values.len(), result.structured_content) {
        (0, Some(structured)) => (structured.to_string(), structured),
        (0 | 1, _) => (texts.concat(), values.pop().unwrap_or_default()),
        _ => (texts.join("\n"), values.into()),
    };
    ToolOutput { text, value, is_error: result.is_error.unwrap_or(false) }
}

/// One content item, as the model's text and the hook's value. The model is spared base64, which it cannot read.
fn decode(mut item: Value) -> Option<(String, Value)> {
    let label = |item: &Value, kind: &str| format!("[{kind}: {}]", item["mimeType"].as_str().unwrap_or("binary data"));
    match item["type"].as_str()? {
        "text" => {
            let text = item["text"].as_str().filter(|text| !text.is_empty())?;
            let ToolOutput { text, value, .. } = ToolOutput::from_text(text.to_owned(), false);
            Some((text, value))
        }
        kind @ ("image" | "audio") => {
            Some((label(&item, kind), json!({ "type": kind, "data": item["data"], "mimeType": item["mimeType"] })))
        }
        "resource" => {
            let resource = item["resource"].take();
            let text = if resource["text"].is_string() { resource.to_string() } else { label(&resource, "resource") };
            Some((text, resource))
        }
        _ => Some((item.to_string(), item)),
    }
}

/// One page of a list. Each item gets the `defaults` that it lacks, so that a hook need not test for them.
pub(super) fn page(key: &str, items: &[impl Serialize], cursor: Option<String>, defaults: Value) -> Value {
    let complete = |item| {
        let mut complete = json!(item);
        for (name, default) in defaults.as_object().into_iter().flatten() {
            if complete[name].is_null() {
                complete[name] = default.clone();
            }
        }
        complete
    };
    let mut page = json!({ key: items.iter().map(complete).collect::<Value>() });
    if let Some(cursor) = cursor.filter(|cursor| !cursor.is_empty()) {
        page["nextCursor"] = cursor.into();
    }
    page
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(result: Value) -> (String, Value) {
        let ToolOutput { text, value, .. } = tool_output(serde_json::from_value(result).unwrap());
        (text, value)
    }

    #[test]
    fn several_items_make_a_list_and_the_model_reads_no_base64() {
        let image = json!({ "type": "image", "data": "AAAA", "mimeType": "image/png" });
        let content = json!([{ "type": "text", "text": "[1]" }, { "type": "text", "text": "" }, image]);
        assert_eq!(check(json!({ "content": content })), ("[1]\n[image: image/png]".into(), json!([[1], image])));
    }

    #[test]
    fn structured_content_stands_in_for_missing_content() {
        assert_eq!(check(json!({ "content": [] })), (String::new(), Value::Null));
        let structured = json!({ "content": [], "structuredContent": { "n": 1 } });
        assert_eq!(check(structured), (r#"{"n":1}"#.into(), json!({ "n": 1 })));
    }
}
