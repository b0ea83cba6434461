//! Finds the connector that a run names. A test or a replay needs no key, so there a stand-in may do.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::json;
use yao_agent_loop::Plan;
use yao_types::{Capabilities, Connector, Object, Price, Protocol, Result, Secret};

use crate::run::Run;

/// As much of a connector as decides what a run does.
#[derive(Serialize, Deserialize)]
struct TapedConnector {
    id: String,
    protocol: Protocol,
    model: String,
    defaults: Object,
    headers: Vec<(String, String)>,
    capabilities: Capabilities,
    price: Option<Price>,
    fallbacks: Vec<Self>,
}

/// `None` is the app's default.
pub fn find(run: &Run, name: Option<&str>) -> Result<Arc<Connector>> {
    let request = &run.request;
    usable(run, name).or_else(|error| {
        let has_no_connectors = request.recorder.as_ref().is_some_and(|it| it.is_offline() && !it.is_complete());
        if !(request.models.is_scripted() || has_no_connectors) {
            return Err(error.within(format_args!("{} needs a model", run.assistant.id)));
        }
        let name = name.unwrap_or("default");
        Ok(Arc::new(Connector::new(name, Protocol::Openai, name.rsplit('/').next().unwrap_or(name))))
    })
}

/// The app's. If that cannot be used, a replay takes the one of that name from its tape.
pub fn usable(run: &Run, name: Option<&str>) -> Result<Arc<Connector>> {
    let (app, found) = (&run.request.app, run.request.app.connector(name));
    let Some(recorder) = run.request.recorder.as_ref().filter(|recorder| recorder.is_complete()) else { return found };
    let on_tape = format!("the connector {}", name.unwrap_or("by default"));
    let found = found.or_else(|error| {
        let played = recorder.played(&on_tape).filter(|_| recorder.is_offline());
        let meant = app.connector_name(name).ok().filter(|meant| !meant.starts_with("$ENV"));
        match played.and_then(|played| TapedConnector::deserialize(played).ok()) {
            Some(taped) if meant.is_none_or(|meant| meant == taped.id) => {
                recorder.caution(format!("The connector {:?} is as it was recorded, since here {error}", taped.id));
                Ok(Arc::new(taped.into()))
            }
            _ => Err(error),
        }
    })?;
    recorder.keep(on_tape, json!(TapedConnector::from(&*found)));
    Ok(found)
}

/// The name of the one that the run uses, or `None` for the app's default.
pub fn chosen<'a>(run: &'a Run, plan: &'a Plan) -> Option<&'a str> {
    plan.connector.as_deref().or(run.assistant.connector.as_deref())
}

impl From<&Connector> for TapedConnector {
    fn from(connector: &Connector) -> Self {
        let Connector { id, protocol, model, defaults, capabilities, price, fallbacks, .. } = connector.clone();
        let fallbacks = fallbacks.iter().map(|fallback| Self::from(&**fallback)).collect();
        Self {
            id,
            protocol,
            model,
            defaults,
            headers: connector.headers_without_keys(),
            capabilities,
            price,
            fallbacks,
        }
    }
}

impl From<TapedConnector> for Connector {
    fn from(taped: TapedConnector) -> Self {
        let TapedConnector { id, protocol, model, defaults, headers, capabilities, price, fallbacks } = taped;
        let headers = headers.into_iter().map(|(name, value)| (name, Secret::new(value))).collect();
        let fallbacks = fallbacks.into_iter().map(|fallback| Arc::new(fallback.into())).collect();
        Self { defaults, headers, capabilities, price, fallbacks, ..Self::new(id, protocol, model) }
    }
}
