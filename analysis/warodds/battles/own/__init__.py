"""`Battle`, for a designer who has a turn sequence of their own."""
