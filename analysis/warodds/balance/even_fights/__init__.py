"""How many of a unit side B needs for an even fight."""
