"""How a game says what to show of itself: which sweeps, and which columns on a card. Nothing here draws."""
