"""Fair points, with their intervals and their ranges."""
