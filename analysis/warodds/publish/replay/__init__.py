"""A narrated fight, an activation at a time."""
