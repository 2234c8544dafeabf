"""Balance results as sentences, tables and charts."""
