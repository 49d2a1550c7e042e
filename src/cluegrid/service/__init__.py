"""What the page and the MCP server share: request bodies, and handlers that pass them to the API."""
