"""Questions: their inputs and outcomes, and the results and sweeps that answer them."""
