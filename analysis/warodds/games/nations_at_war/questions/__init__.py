"""The questions about Nations at War: their inputs, and how the rules combine to answer them."""
