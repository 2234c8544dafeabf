"""Pictures of a narrated fight on a table."""
