"""The parts of `watch`: noticing saves, reading the files again, and the loop."""
