"""Unit against unit, and the patterns in that."""
