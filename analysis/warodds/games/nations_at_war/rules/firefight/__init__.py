"""What counters can do on a map. A set of a side's counters or formations is held as the bits of a number."""
