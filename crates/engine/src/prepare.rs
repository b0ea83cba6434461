//! Loads the libraries that scripts import ahead of any request, so that no first call waits for them.

use std::sync::Arc;

use yao_app::App;
use yao_compile::Script;
use yao_types::McpTransport;

use crate::hooks::session::Session;
use crate::inspect::idle_run;
use crate::run::{Owner, Run};
use crate::services::Services;

/// One script at a time, which leaves the other cores to requests.
pub async fn prepare_scripts(services: &Services, app: &Arc<App>) {
    let (wanted, scripts) = (scripts_with_libraries(services, app), &services.scripts);
    scripts.keep_only(&Vec::from_iter(wanted.iter().filter_map(|(session, script)| session.packages(script))));
    for (session, script) in wanted {
        scripts.prepare(&session, &script, session.packages(&script)).await;
        scripts.pool.warm();
    }
}

/// Each with a session like those that will run it.
fn scripts_with_libraries(services: &Services, app: &Arc<App>) -> Vec<(Session, Script)> {
    let session = |run: &Run| Session::new(run, &run.site, "load");
    let mut scripts = Vec::new();
    if let Some((hooks, any)) = app.hooks.as_ref().zip(app.assistants.values().next()) {
        scripts.push((session(&Run { owner: Owner::App, ..idle_run(services, app, any) }), hooks.script.clone()));
    }
    for assistant in app.assistants.values() {
        let run = idle_run(services, app, assistant);
        scripts.extend(assistant.hooks.iter().map(|hooks| (session(&run), hooks.script.clone())));
        let servers = assistant.mcp.iter().flat_map(|mcp| &mcp.servers);
        let tools = servers.filter_map(|selection| match &app.mcp_servers.get(&selection.server_id)?.transport {
            McpTransport::Process(server) => Some(&server.tools),
            _ => None,
        });
        for (script, _) in tools.flatten().flat_map(|tool| app.library.process(&tool.process)) {
            scripts.push((Session { library: app.library.clone(), ..session(&run) }, script));
        }
    }
    scripts.retain(|(session, script)| session.packages(script).is_some() || !script.libraries().builtins.is_empty());
    scripts
}
