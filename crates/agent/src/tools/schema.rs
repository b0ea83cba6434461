//! Checks a call's arguments against its tool's JSON Schema.

use serde_json::Value;
use yao_journal::Logger;
use yao_types::ToolSpec;

use super::{loose, nullable};

/// Problems with one call's arguments that are listed for the model.
const PROBLEMS_SHOWN: usize = 5;

pub fn check(log: Logger<'_>, spec: &ToolSpec, args: &Value) -> Result<(), String> {
    let Some(schema) = schema_of(spec) else { return Ok(()) };
    let validator = match jsonschema::validator_for(&schema) {
        Ok(validator) => validator,
        Err(error) => {
            log.warn(format!("the arguments of {} go unchecked, as its schema is not valid: {error}", spec.name));
            return Ok(());
        }
    };
    let describe = |error: jsonschema::ValidationError| match error.instance_path().as_str() {
        "" => error.to_string(),
        path => format!("{path}: {error}"),
    };
    let problems: Vec<_> = validator.iter_errors(args).take(PROBLEMS_SHOWN).map(describe).collect();
    if problems.is_empty() { Ok(()) } else { Err(problems.join("; ")) }
}

/// The arguments without a model's usual slips, if they have any.
pub fn corrected(spec: &ToolSpec, args: &Value) -> Option<Value> {
    loose::corrected(&schema_of(spec)?, args)
}

fn schema_of(spec: &ToolSpec) -> Option<Value> {
    let mut schema = spec.parameters.clone()?;
    nullable::admit_null(&mut schema);
    Some(schema)
}
