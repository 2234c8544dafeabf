"""Special rules as data: their one vocabulary, the reader of their table, and what they change."""
