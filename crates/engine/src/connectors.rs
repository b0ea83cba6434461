//! Finds the connector that a run names.

use std::sync::Arc;

use yao_agent_loop::Plan;
use yao_types::{Connector, Protocol, Result};

use crate::run::Run;

/// `None` is the app's default. A test or a replay needs no key, so there an unusable name gives a stand-in.
pub fn find(run: &Run, name: Option<&str>) -> Result<Arc<Connector>> {
    let request = &run.request;
    request.app.connector(name).or_else(|error| {
        if !(request.models.is_scripted() || request.recorder.as_ref().is_some_and(|recorder| recorder.is_offline())) {
            return Err(error.within(format_args!("{} needs a model", run.assistant.id)));
        }
        let name = name.unwrap_or("default");
        Ok(Arc::new(Connector::new(name, Protocol::Openai, name.rsplit('/').next().unwrap_or(name))))
    })
}

/// The name of the one that the run uses, or `None` for the app's default.
pub fn chosen<'a>(run: &'a Run, plan: &'a Plan) -> Option<&'a str> {
    plan.connector.as_deref().or(run.assistant.connector.as_deref())
}
