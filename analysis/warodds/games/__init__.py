"""All that is particular to each game. A game is one folder with a `game.py`, and its name here."""

BUNDLED = ("urban_war", "nations_at_war")
