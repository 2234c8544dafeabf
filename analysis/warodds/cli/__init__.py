"""The `warodds` command: parse, call, print."""
