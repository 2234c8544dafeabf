"""Games played at the table, against what the model expects of them."""
