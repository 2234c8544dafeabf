"""What counters can do along one line of hexes."""
