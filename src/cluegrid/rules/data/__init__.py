"""Tables in DuckDB: loading them, running terms over them, and writing the results."""
