"""Trying a driver on an MCP server, and drafting one."""
