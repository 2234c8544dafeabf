"""An army list's weapons and special rules: their tables, their words, and what a profile carries of them."""
