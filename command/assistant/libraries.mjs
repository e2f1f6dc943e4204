// All that `jounce mcp` takes from the protocol's SDK. In a package, sdk/protocol.mjs replaces this with a bundle.
export { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
export { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
export { z } from "zod";
