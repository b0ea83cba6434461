//! MCP, the shell, web search, and the network and files behind grants.
