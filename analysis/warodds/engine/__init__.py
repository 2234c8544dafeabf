"""Dice, tracing, exact odds and simulation. It knows no game, and no question's inputs."""
