"""`explorer.html`: one page that looks up answers in tables that the engine computed."""
