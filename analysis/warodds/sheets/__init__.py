"""Files as people save them, turned into rows with their positions. Knows no game."""
