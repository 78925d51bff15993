"""Carries agents to the pet's socket: WebSocket and MCP, each client on a connection of its own."""
