//! Checks what a model wrote against a JSON Schema: a call's arguments, or a typed answer.

use jsonschema::Validator;
use serde_json::Value;
use yao_journal::Logger;
use yao_types::ToolSpec;

use super::{loose, nullable};

/// Problems with one value that are listed for the model.
const PROBLEMS_SHOWN: usize = 5;

pub struct JsonSchema {
    schema: Value,
    validator: Result<Validator, String>,
}

impl JsonSchema {
    pub fn new(mut schema: Value) -> Self {
        nullable::admit_null(&mut schema);
        Self { validator: jsonschema::validator_for(&schema).map_err(|error| error.to_string()), schema }
    }

    /// Why the schema itself is not valid. Every value then passes.
    pub fn fault(&self) -> Option<&str> {
        self.validator.as_ref().err().map(String::as_str)
    }

    pub fn check(&self, value: &Value) -> Result<(), String> {
        let describe = |error: jsonschema::ValidationError| match error.instance_path().as_str() {
            "" => error.to_string(),
            path => format!("{path}: {error}"),
        };
        let errors = self.validator.iter().flat_map(|validator| validator.iter_errors(value));
        let problems: Vec<_> = errors.take(PROBLEMS_SHOWN).map(describe).collect();
        if problems.is_empty() { Ok(()) } else { Err(problems.join("; ")) }
    }

    /// The value without a model's usual slips, if it has any.
    pub fn corrected(&self, value: &Value) -> Option<Value> {
        loose::corrected(&self.schema, value)
    }
}

pub fn check(log: Logger<'_>, spec: &ToolSpec, args: &Value) -> Result<(), String> {
    let Some(schema) = spec.parameters.clone().map(JsonSchema::new) else { return Ok(()) };
    if let Some(fault) = schema.fault() {
        log.warn(format!("the arguments of {} go unchecked, as its schema is not valid: {fault}", spec.name));
    }
    schema.check(args)
}

pub fn corrected(spec: &ToolSpec, args: &Value) -> Option<Value> {
    JsonSchema::new(spec.parameters.clone()?).corrected(args)
}
