"""What the command line, the page and the MCP server all call. It joins the packages below."""
