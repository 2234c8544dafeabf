"""How a side plays a firefight."""
