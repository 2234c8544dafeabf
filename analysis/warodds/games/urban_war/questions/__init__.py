"""The questions about Urban War: their inputs, and how the rules combine to answer them."""
