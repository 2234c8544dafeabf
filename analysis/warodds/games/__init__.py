"""The games, and what they share: rosters, and units by name."""
