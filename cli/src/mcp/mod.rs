//! The MCP gateway: one tool, whose calls are the requests of the operations.

mod arguments;
mod call;
mod definition;
mod pages;
mod progress;
mod refusal;
mod transport;
mod tuples;

use std::fmt::Display;
use std::path::{Path, PathBuf};

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation,
    ListToolsResult, PaginatedRequestParams, ServerCapabilities, ServerConfig,
};
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};

use self::arguments::Arguments;
use self::progress::Reporter;
use crate::error::{CliError, CliResult};

/// Serves one client on stdio, until it closes the input.
pub(crate) fn serve(root: &Path) -> CliResult<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build();
    runtime.map_err(broken)?.block_on(async {
        match (Gateway { root: root.to_owned() }).serve(transport::Stdio::start()).await {
            Ok(service) => service.waiting().await.map(drop).map_err(broken),
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(error) => Err(broken(error)),
        }
    })
}

/// It keeps no state: each call reads the repository as it is then.
struct Gateway {
    root: PathBuf,
}

impl ServerHandler for Gateway {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new(definition::NAME, env!("CARGO_PKG_VERSION")))
            .with_instructions(definition::INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _page: Option<PaginatedRequestParams>,
        _context: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(vec![definition::tool()]))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        if request.name != definition::NAME {
            let message = format!("the only tool is `{}`", definition::NAME);
            return Err(ErrorData::invalid_params(message, None));
        }
        let arguments = Arguments::new(request.arguments.unwrap_or_default());
        let root = self.root.clone();
        let (reporter, updates) = Reporter::new(&context);
        // The work has a thread of its own, so that this one still hears a cancellation.
        let work = tokio::task::spawn_blocking(move || call::run(arguments, &root, &reporter));
        progress::forward(updates, &context).await;
        let outcome = work.await.unwrap_or_else(|panic| {
            Err(CliError::new(
                "internal",
                panic,
                "This is a bug in reckon. Other calls still work.",
            ))
        });
        let result = match outcome {
            Ok(reply) => CallToolResult::success(vec![ContentBlock::text(reply)]),
            Err(error) => CallToolResult::error(vec![ContentBlock::text(refusal::reply(error))]),
        };
        Ok(result.into())
    }
}

fn broken(cause: impl Display) -> CliError {
    let hint = "Let an MCP client start this command: see `reckon mcp --help`.";
    CliError::new("mcp", format!("cannot serve: {cause}"), hint)
}
