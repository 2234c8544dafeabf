"""What a change of stats is worth."""
