"""Two groups of counters exchange fire along one line of hexes."""
