"""What the report, the cards and the explorer show of this game. Nothing here draws."""
