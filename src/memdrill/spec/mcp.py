"""The parts of a driver and of a plan that describe an MCP memory server."""

from memdrill.spec.model import Model


class Mcp(Model):
    """How a driver maps memory operations onto a server's tools."""
