//! What a server answered, in the shapes that hooks and models get.

use rmcp::model::{CallToolResult, Tool};
use serde::Serialize;
use serde_json::{Value, json};
use yao_types::{Object, ToolOutput, ToolSpec};

/// Of one result. Any more are only noted in its text.
const IMAGES_SHOWN: usize = 20;

pub(super) fn tool_spec(tool: Tool) -> ToolSpec {
    ToolSpec {
        name: tool.name.into(),
        description: tool.description.map(String::from),
        parameters: Some(Object::clone(&tool.input_schema).into()),
        strict: None,
    }
}

pub(super) fn tool_output(result: CallToolResult) -> ToolOutput {
    let items: Vec<_> = result.content.iter().map(|item| json!(item)).collect();
    let images = items.iter().filter_map(image_url).take(IMAGES_SHOWN).collect();
    let (mut texts, mut values): (Vec<_>, Vec<_>) = items.iter().cloned().filter_map(decode).unzip();
    let value = match result.structured_content.filter(|structured| !repeats(structured, &texts, &values)) {
        Some(structured) => {
            texts.push(without_binary_data(&structured, &items));
            structured
        }
        None if values.len() > 1 => values.into(),
        None => values.pop().unwrap_or_default(),
    };
    ToolOutput { text: texts.join("\n"), value, is_error: result.is_error.unwrap_or(false), images }
}

fn image_url(item: &Value) -> Option<String> {
    let data = item["data"].as_str().filter(|data| item["type"] == "image" && !data.is_empty())?;
    Some(format!("data:{};base64,{data}", item["mimeType"].as_str()?))
}

/// Whether `structured` is one of the content's items, or the list of them. Python's SDK wraps it in `result`.
fn repeats(structured: &Value, texts: &[String], values: &[Value]) -> bool {
    let is_item = |candidate: &Value, (text, value): (&String, &Value)| {
        // The SDK lists content items themselves when a tool returns those.
        let decoded = || decode(candidate.clone()).is_some_and(|(other, _)| other == *text);
        candidate == text || is_same(candidate, value) || decoded()
    };
    let items = || texts.iter().zip(values);
    let is_content = |candidate: &Value| {
        let is_list = |list: &Vec<Value>| {
            list.len() == texts.len() && list.iter().zip(items()).all(|(candidate, item)| is_item(candidate, item))
        };
        items().any(|item| is_item(candidate, item)) || candidate.as_array().is_some_and(is_list)
    };
    let wrapped = structured.as_object().filter(|fields| fields.len() == 1).and_then(|fields| fields.get("result"));
    !texts.is_empty() && (structured.is_null() || is_content(structured) || wrapped.is_some_and(is_content))
}

/// Equal, with `1` and `1.0` as one number.
fn is_same(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Number(one), Value::Number(other)) => one.as_f64() == other.as_f64(),
        (Value::Array(one), Value::Array(other)) => {
            one.len() == other.len() && one.iter().zip(other).all(|(one, other)| is_same(one, other))
        }
        (Value::Object(one), Value::Object(other)) => {
            let is_in_other = |(key, one)| other.get::<String>(key).is_some_and(|other| is_same(one, other));
            one.len() == other.len() && one.iter().all(is_in_other)
        }
        _ => one == other,
    }
}

/// The JSON of `structured`, which may hold a second copy of an item's base64.
fn without_binary_data(structured: &Value, items: &[Value]) -> String {
    let binary = items.iter().flat_map(|item| [&item["data"], &item["resource"]["blob"]]);
    let quoted = binary.filter(|data| data.as_str().is_some_and(|data| !data.is_empty())).map(Value::to_string);
    quoted.fold(structured.to_string(), |json, data| json.replace(&data, r#""[binary data]""#))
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
