"""`warodds report`: sweeps are simulated, checked against the exact answers, drawn and put on one page."""
