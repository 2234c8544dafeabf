"""Scripted, random, learned and searching play. A player sees choices and their forecasts, and knows no game."""
