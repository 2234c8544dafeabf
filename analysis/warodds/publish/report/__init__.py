"""`warodds report`: sweeps are worked out exactly, checked by simulation, drawn and put on one page."""
