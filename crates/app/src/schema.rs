//! JSON Schemas, generated from the types that read the files, so the two cannot drift.

use schemars::generate::SchemaSettings;
use serde_json::{Value, json};
use yao_types::{
    Chunk, Client, Completion, CreateResult, Identity, Message, NextResult, Response, RunOptions, Sampling, ToolResult,
};

use crate::{assistant, connector, mcp, settings};

pub const SCHEMA_NAMES: [&str; 5] = ["package", "connector", "mcp", "agent", "hooks"];

/// The schema with one of [`SCHEMA_NAMES`].
pub fn schema(name: &str) -> Option<Value> {
    let shape = match name {
        "package" => &assistant::SHAPE,
        "connector" => &connector::SHAPE,
        "mcp" => &mcp::SHAPE,
        "agent" => &settings::SHAPE,
        "hooks" => return Some(hooks()),
        _ => return None,
    };
    let mut schema = shape.schema().clone();
    // VS Code's extensions to JSON Schema, without which it underlines both.
    schema["allowComments"] = true.into();
    schema["allowTrailingCommas"] = true.into();
    Some(schema)
}

/// What crosses between hooks and the host, all in `$defs`.
fn hooks() -> Value {
    let mut generator = SchemaSettings::draft2020_12().into_generator();
    generator.subschema_for::<(CreateResult, NextResult, Message, Chunk, Completion, ToolResult)>();
    generator.subschema_for::<(Response, RunOptions, Identity, Client, Sampling)>();
    json!({ "$schema": generator.settings().meta_schema, "title": "hooks", "$defs": generator.definitions() })
}
