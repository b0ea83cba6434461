//! Input items that stand for those of stored responses.

use std::collections::HashMap;

use serde_json::{Value, json};
use yao_types::{Error, ErrorKind, Result};

use super::stored::StoredResponse;
use crate::auth::Caller;
use crate::state::Shared;
use crate::wire::responses::{APPROVAL_PREFIX, response_of_item};

/// Each is read from the store.
const MOST_RESPONSES: usize = 1000;

/// Puts the stored item in the place of each `item_reference`, and of each call that has come back without its result,
/// as the Agents SDK sends them. Only a reference has to be found.
pub async fn resolve(state: &Shared, caller: &Caller, items: &mut [Value]) -> Result<()> {
    let mut outputs = HashMap::<String, HashMap<String, Value>>::new();
    let (limit_mb, mut bytes) = (state.engine.app().settings.limits.body_mb, 0);
    for (at, item) in items.iter_mut().enumerate() {
        let is_reference = item["type"].as_str().map_or(item["role"].is_null(), |kind| kind == "item_reference");
        let lacks_result = item["type"] == "mcp_call" && item["output"].is_null() && item["error"].is_null();
        let Some(id) = item["id"].as_str().filter(|_| is_reference || lacks_result) else { continue };
        if id.starts_with(APPROVAL_PREFIX) {
            *item = json!({ "type": "mcp_approval_request" });
            continue;
        }
        let response_id = response_of_item(id).unwrap_or_default();
        if !outputs.contains_key(&response_id) {
            if outputs.len() == MOST_RESPONSES {
                return Err(Error::bad_request(format!(
                    "`input` refers to more than {MOST_RESPONSES} responses; use `previous_response_id`"
                )));
            }
            let output = output_of(state, caller, &response_id).await?;
            bytes += output.values().map(|item| item.to_string().len() as u64).sum::<u64>();
            if bytes > limit_mb.saturating_mul(1 << 20) {
                let message = format!("the responses that `input` refers to are over {limit_mb} MB (limits.body_mb)");
                return Err(Error::new(ErrorKind::TooLarge, message));
            }
            outputs.insert(response_id.clone(), output);
        }
        // Taken out, so that many references to one large item cannot multiply it.
        match outputs.get_mut(&response_id).and_then(|output| output.remove(id)) {
            Some(stored) => *item = stored,
            None if is_reference => {
                return Err(Error::not_found(format!(
                    "`input[{at}]`: no stored response has the item `{id}`, or it is given twice"
                )));
            }
            None => {}
        }
    }
    Ok(())
}

/// By their ids. A response that is not stored has none.
async fn output_of(state: &Shared, caller: &Caller, response_id: &str) -> Result<HashMap<String, Value>> {
    let mut object = match StoredResponse::find(state, caller, response_id).await {
        Err(error) if error.kind == ErrorKind::NotFound => return Ok(HashMap::new()),
        found => found?.object().await?,
    };
    let items = object["output"].as_array_mut().into_iter().flatten();
    Ok(items.filter_map(|item| Some((item["id"].as_str()?.into(), item.take()))).collect())
}
