"""A firefight: its scenario, and the sequence of play, which asks the tactics and applies the rules."""
