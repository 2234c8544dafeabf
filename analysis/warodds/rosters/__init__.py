"""Rosters for any game: finding the table in a file, reading its units, and writing it back."""
