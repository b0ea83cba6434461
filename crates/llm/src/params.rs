//! A body's keys other than the conversation: the call's own, then the connector's.

use serde_json::Value;
use yao_types::{Connector, Object, ParamRule, Protocol, Sampling};

const TOKEN_LIMITS: [&str; 3] = ["max_completion_tokens", "max_tokens", "max_output_tokens"];

/// The call's parameters, under OpenAI's names.
pub fn of_call(connector: &Connector, sampling: &Sampling) -> Object {
    let Ok(Value::Object(mut params)) = serde_json::to_value(sampling) else { return Object::new() };
    if !connector.capabilities.reasoning {
        params.shift_remove("reasoning_effort");
    }
    params
}

/// Adds the connector's defaults to `params`, then holds the result to what the model can do.
pub fn merge_defaults(params: &mut Object, connector: &Connector, offers_tools: bool) {
    let has_limit = TOKEN_LIMITS.iter().any(|name| params.contains_key(*name));
    for (name, value) in &connector.defaults {
        if params.contains_key(name) || (has_limit && TOKEN_LIMITS.contains(&name.as_str())) {
            continue;
        }
        let allowed = match &connector.supported_params {
            None => Some(value.clone()),
            Some(rules) => {
                rules.get(name).map(|rule| rule.as_ref().map_or_else(|| value.clone(), |rule| clamp(value, rule)))
            }
        };
        params.extend(allowed.map(|value| (name.clone(), value)));
    }
    if params.contains_key("max_completion_tokens") {
        params.shift_remove("max_tokens");
    }
    fit_capabilities(params, connector, offers_tools);
}

fn fit_capabilities(params: &mut Object, connector: &Connector, offers_tools: bool) {
    let capabilities = &connector.capabilities;
    for name in TOKEN_LIMITS {
        if let (Some(limit), Some(most)) = (params.get_mut(name), capabilities.max_output_tokens)
            && limit.as_u64().is_some_and(|limit| limit > most)
        {
            *limit = most.into();
        }
    }
    // Among OpenAI's models only those that reason have a fixed temperature.
    let may_be_fixed = capabilities.reasoning || connector.protocol == Protocol::Anthropic;
    if let Some(temperature) = params.get_mut("temperature")
        && may_be_fixed
        && !capabilities.temperature_adjustable
    {
        *temperature = 1.into();
    }
    if offers_tools || !capabilities.tool_calls {
        params.shift_remove("tools");
    }
    // Providers refuse a choice among no tools.
    if !offers_tools && !params.contains_key("tools") {
        params.shift_remove("tool_choice");
    }
}

/// Adds what every request has, and last the connector's unchecked keys.
pub fn finish(params: &mut Object, connector: &Connector) {
    params.insert("model".into(), connector.model.as_str().into());
    params.insert("stream".into(), true.into());
    params.extend(connector.raw.clone());
}

/// Moves the token limit, under whichever name it has, to `name`.
pub fn rename_limit(params: &mut Object, name: &str) {
    let others = TOKEN_LIMITS.iter().filter(|other| **other != name);
    let limits: Vec<_> = others.filter_map(|other| params.shift_remove(*other)).collect();
    params.extend(limits.into_iter().next().map(|limit| (name.to_owned(), limit)));
}

/// Sets one key of a parameter that is an object, and keeps the others that the connector gave it.
pub fn set_within(params: &mut Object, outer: &str, inner: &str, value: Value) {
    let group = params.entry(outer).or_insert(Value::Null);
    if !group.is_object() {
        *group = Value::Null;
    }
    group[inner] = value;
}

fn clamp(value: &Value, rule: &ParamRule) -> Value {
    let same = |other: &Value| other == value || (other.is_number() && other.as_f64() == value.as_f64());
    if let Some(allowed) = &rule.allowed_values
        && let Some(first) = allowed.first()
        && !allowed.iter().any(same)
    {
        return first.clone();
    }
    let Some(number) = value.as_f64() else { return value.clone() };
    match (rule.min.filter(|min| number < *min)).or(rule.max.filter(|max| number > *max)) {
        None => value.clone(),
        // A token limit must stay a whole number.
        Some(bound) if bound.fract() == 0.0 => (bound as i64).into(),
        Some(bound) => bound.into(),
    }
}
