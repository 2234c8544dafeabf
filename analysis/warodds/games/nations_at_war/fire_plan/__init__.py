"""One side's artillery and aircraft against a position, over a whole scenario."""
