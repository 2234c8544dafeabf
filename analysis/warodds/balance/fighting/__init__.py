"""Which fights are played, with which dice, and on which workers."""
