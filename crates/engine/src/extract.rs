//! Finds the data in a model's prose.

use serde_json::Value;

/// The first fenced block that is JSON or YAML, or else the first JSON object or array.
pub fn extract_json(text: &str) -> Option<Value> {
    fenced(text).next().or_else(|| yao_types::json::embedded(text).next())
}

/// The one value in a text, unless that would be a guess: there are two, or it is a piece of something broken.
pub fn only_json(text: &str) -> Option<Value> {
    let in_prose = || serde_json::from_str(text.get(text.find(['{', '['])?..=text.rfind(['}', ']'])?)?).ok();
    serde_json::from_str(text).ok().or_else(|| match &mut Vec::from_iter(fenced(text))[..] {
        [] => in_prose(),
        [only] => Some(only.take()),
        _ => None,
    })
}

fn fenced(text: &str) -> impl Iterator<Item = Value> {
    text.split("```").skip(1).step_by(2).filter_map(|block| {
        let (language, body) = block.split_once('\n')?;
        match language.trim() {
            "yaml" | "yml" => serde_yaml::from_str(body).ok(),
            _ => serde_json::from_str(body).ok(),
        }
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn data_is_found_in_fences_and_in_prose() {
        assert_eq!(extract_json("see [1]:\n```json\n{\"a\": 1}\n```"), Some(json!({"a": 1})));
        assert_eq!(extract_json("```yaml\na: [x]\n```"), Some(json!({"a": ["x"]})));
        assert_eq!(extract_json("{not this} but {\"a\": \"}\"} then"), Some(json!({"a": "}"})));
        assert_eq!(extract_json("nothing"), None);
    }
}
