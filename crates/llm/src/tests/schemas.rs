//! The schemas under which tools are offered.

use super::*;

#[test]
fn a_root_becomes_a_plain_object() {
    let (text, number) = (json!({ "type": "string" }), json!({ "type": "number" }));
    let kind = |name: &str| json!({ "const": name });
    let page = json!({ "properties": { "id": text }, "required": ["id"] });
    let circle = json!({ "Loop": { "allOf": [{ "$ref": "#" }, { "$ref": "#" }], "properties": { "id": text } } });
    for (written, offered) in [
        (json!({}), json!({ "properties": {} })),
        (json!(true), json!({ "properties": {} })),
        (
            json!({ "oneOf": [
                { "properties": { "kind": kind("a"), "id": text }, "required": ["kind", "id"] },
                { "properties": { "kind": kind("b") }, "required": ["kind"] },
                { "type": "null" },
            ] }),
            json!({ "properties": { "kind": { "anyOf": [kind("a"), kind("b")] }, "id": text }, "required": ["kind"] }),
        ),
        (
            json!({ "$defs": { "Page": page }, "allOf": [{ "$ref": "#/$defs/Page" }, { "properties": { "n": number }, "required": ["n"] }] }),
            json!({ "$defs": { "Page": page }, "properties": { "id": text, "n": number }, "required": ["id", "n"] }),
        ),
        (json!({ "$defs": circle, "$ref": "#/$defs/Loop" }), json!({ "$defs": circle, "properties": { "id": text } })),
        (
            json!({ "anyOf": [page, { "properties": { "parent": { "$ref": "#/anyOf/0" } } }] }),
            json!({ "$defs": { "_anyOf_0": page }, "properties": { "id": text, "parent": { "$ref": "#/$defs/_anyOf_0" } } }),
        ),
        (
            json!({ "type": "object", "properties": { "tags": { "type": "array" } } }),
            json!({ "properties": { "tags": { "type": "array", "items": {} } } }),
        ),
    ] {
        let (tool, mut offered) = (from(json!({ "function": { "name": "find", "parameters": written } })), offered);
        offered["type"] = "object".into();
        let sent = body(&connector(Protocol::Openai), &[], &[tool], json!({})).unwrap();
        assert_eq!(sent["tools"][0]["function"]["parameters"], offered, "{written}");
    }
}
