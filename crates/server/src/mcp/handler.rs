//! What rmcp asks of a server, for one caller.

use axum::http::request::Parts;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, Implementation, ListToolsResult, PaginatedRequestParams,
    ServerCapabilities, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};
use serde_json::Value;
use yao_engine::Request;
use yao_types::{Error, Message, Object, Result, json};

use super::call;
use super::tools::{self, Arguments};
use crate::auth::Caller;
use crate::request::{Selectors, checked_chat_id};
use crate::state::Shared;

#[derive(Clone)]
pub struct Handler {
    pub state: Shared,
    pub caller: Caller,
}

impl ServerHandler for Handler {
    fn get_info(&self) -> ServerConfig {
        let server = Implementation::new("yao-agent", env!("CARGO_PKG_VERSION"));
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build()).with_server_info(server)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        context: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let locale =
            context.extensions.get::<Parts>().map(|head| Selectors::new(head, None).locale()).unwrap_or_default();
        let app = self.state.engine.app();
        Ok(ListToolsResult::with_all_items(
            self.caller.visible(&app).map(|assistant| tools::describe(assistant, &locale)).collect(),
        ))
    }

    /// Only a name that is unknown is an error of the protocol. Any other failure is a result, which a model can read.
    async fn call_tool(
        &self,
        asked: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let app = self.state.engine.app();
        let listed = self.caller.visible(&app).map(|assistant| &assistant.id);
        let broken = app.broken.keys().filter(|id| self.caller.may_use(id));
        let Some(id) = listed.chain(broken).find(|id| tools::name(id) == asked.name).cloned() else {
            return Err(ErrorData::invalid_params(
                format!("there is no tool `{}`; tools/list has them", asked.name),
                None,
            ));
        };
        drop(app);
        let result = match self.request(id, asked.arguments.unwrap_or_default(), context.extensions.get()) {
            Ok(request) => call::run(&self.state, request, &context).await,
            Err(error) => Err(error),
        };
        Ok(result.unwrap_or_else(call::failure).into())
    }
}

impl Handler {
    fn request(&self, assistant: String, arguments: Object, head: Option<&Parts>) -> Result<Request> {
        let Arguments { message, chat_id } = json::convert(&Value::from(arguments)).map_err(Error::bad_request)?;
        if message.trim().is_empty() {
            return Err(Error::bad_request("`message` is empty"));
        }
        let messages = vec![Message::user(message)];
        let request = match head {
            Some(head) => Selectors::new(head, None).into_request(self.caller.clone(), assistant, messages)?,
            None => Request::new(assistant, messages),
        };
        // A call is always a new message, whoever the key says owns the history.
        let (chat_id, history_owner) =
            (checked_chat_id(chat_id, "chat_id")?.or(request.chat_id), yao_types::HistoryOwner::Server);
        Ok(Request { chat_id, history_owner, referer: "mcp".into(), ..request })
    }
}
