"""`warodds cards`: an odds sheet for each game and a card for each unit, as one PDF."""
