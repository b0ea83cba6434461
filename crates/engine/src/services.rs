//! What outlives a request, wired together. Each part holds the parts that it uses, and no others.

use std::sync::{Arc, Weak};

use yao_models::Providers;
use yao_script::Pool;
use yao_store::Store;
use yao_tools::{McpClients, Net, WebSearch};

use crate::classes::prompt_files::PromptFiles;
use crate::content::vision::Vision;
use crate::helpers::Helpers;
use crate::hooks::session::{MakeHost, Scripts};
use crate::knowledge::Indexes;
use crate::mcp::servers::McpServers;
use crate::order::Assistants;
use crate::search::web::Search;
use crate::tool_loop::ToolLoop;
use crate::usage::UsageBatch;

/// Only the engine and the host of a script have all of these.
pub struct Services {
    pub store: Store,
    pub providers: Arc<Providers>,
    pub usage: Arc<UsageBatch>,
    pub net: Arc<Net>,
    pub prompt_files: PromptFiles,
    pub scripts: Arc<Scripts>,
    pub mcp: Arc<McpServers>,
    pub search: Arc<Search>,
    pub tool_loop: Arc<ToolLoop>,
    pub assistants: Arc<Assistants>,
    pub dev: bool,
}

impl Services {
    pub fn new(store: Store, pool: Pool, hosts: Weak<dyn MakeHost>, dev: bool) -> Self {
        let scripts = Arc::new(Scripts::new(pool, hosts));
        let mcp = Arc::new(McpServers { clients: McpClients::new(), scripts: scripts.clone() });
        let (providers, usage) = (Arc::<Providers>::default(), Arc::new(UsageBatch::new(store.clone())));
        let knowledge = Arc::new(Indexes::new(store.clone(), providers.clone(), usage.clone()));
        let assistants = Arc::new_cyclic(|assistants: &Weak<Assistants>| {
            let helpers = Helpers { assistants: assistants.clone(), mcp: mcp.clone() };
            let search = Search { web: WebSearch::new(), knowledge: knowledge.clone(), helpers: helpers.clone() };
            let tool_loop =
                ToolLoop { scripts: scripts.clone(), mcp: mcp.clone(), knowledge, vision: Vision::new(helpers) };
            Assistants::new(scripts.clone(), Arc::new(search), Arc::new(tool_loop))
        });
        let (search, tool_loop) = (assistants.search.clone(), assistants.tool_loop.clone());
        let (net, prompt_files) = (Arc::new(Net::new()), PromptFiles::default());
        Self { store, providers, usage, net, prompt_files, scripts, mcp, search, tool_loop, assistants, dev }
    }
}
