"""A product that is an MCP memory server. Importing its modules needs the `mcp` extra."""
