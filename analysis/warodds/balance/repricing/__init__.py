"""Prices that follow a roster from one save to the next."""
