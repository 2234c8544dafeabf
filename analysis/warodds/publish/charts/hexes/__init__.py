"""A narrated fight on a hex map, as a picture."""
