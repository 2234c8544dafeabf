"""A position under artillery and aircraft."""
